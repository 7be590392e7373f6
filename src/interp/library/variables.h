// The variables of the C library, such as `stdout` and `optind`.
#pragma once

#include "interp/library/library.h"

namespace theriac::interp {

struct Variable {
  std::string_view name;
  uint32_t size;
  Cell (*initial_value)(Library& library);
};

// Null if there is no model of it.
const Variable* find_variable(std::string_view name);
// The variable must have a model. It is created when it is first needed.
Cell address_of_variable(Library& library, std::string_view name);

}  // namespace theriac::interp
