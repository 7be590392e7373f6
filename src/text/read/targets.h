#pragma once

#include <optional>
#include <string_view>

#include "ir/data_layout.h"
#include "text/version.h"

namespace theriac {

// The sizes and alignments of a target, as a data layout. Empty if the target is unknown.
std::string_view layout_of_target(std::string_view triple);

// The layout that a version of LLVM puts in the place of a module's, unless the alignments are the same.
std::optional<DataLayout> differing_layout(const DataLayout& own, std::string_view triple,
                                           LlvmVersion version);

}  // namespace theriac
