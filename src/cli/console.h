#pragma once

#include <string_view>

namespace theriac {

// Neither is buffered. The first throws SystemError if the text cannot be written.
void print_out(std::string_view text);
void print_err(std::string_view text);

}  // namespace theriac
