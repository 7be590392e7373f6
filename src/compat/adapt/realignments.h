#pragma once

#include <optional>
#include <string_view>

#include "compat/version.h"
#include "ir/data_layout.h"

namespace theriac {

// The layout that a version of LLVM puts in the place of a module's, unless the alignments are the same.
std::optional<DataLayout> differing_layout(const DataLayout& own, std::string_view triple,
                                           LlvmVersion version);

}  // namespace theriac
