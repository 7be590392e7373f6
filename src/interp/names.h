// The names of functions and variables, as their programmers wrote them.
#pragma once

#include <string>
#include <string_view>

#include "ir/module.h"

namespace theriac::interp {

// "@main", or for a mangled symbol "Shape::area() const".
std::string symbol_text(std::string_view symbol);
// The same, except that a function of Rust's is named by its debug information, if it has any.
std::string function_text(const Module& module, GlobalId id);

}  // namespace theriac::interp
