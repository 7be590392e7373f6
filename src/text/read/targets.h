#pragma once

#include <string_view>

namespace theriac {

// The sizes and alignments of a target, as a data layout. Empty if the target is unknown.
std::string_view layout_of_target(std::string_view triple);

}  // namespace theriac
