#pragma once

#include <string>
#include <string_view>

namespace theriac {

// Without white space at either end.
std::string_view trimmed(std::string_view text);
// As a message shows a word of the input.
inline std::string quoted(std::string_view text) { return "'" + std::string(text) + "'"; }

}  // namespace theriac
