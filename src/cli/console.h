#pragma once

#include <string>
#include <string_view>

namespace theriac {

// Neither is buffered. The first throws SystemError if the text cannot be written.
void print_out(std::string_view text);
void print_err(std::string_view text);

// Whether standard error is a terminal that shows color, and NO_COLOR is not set.
bool stderr_has_color();

std::string version_line();

}  // namespace theriac
