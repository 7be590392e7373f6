// The functions of the library from integers to integers: `abs`, `ffs`, `isdigit` and their kin.
#pragma once

#include "refine/encode/callee.h"

namespace theriac::refine {

// Whether a view can ask for a model of this function.
bool has_optional_integer_model(std::string_view name);

// Both are about the current call.
bool has_integer_model(const Context& context, const Callee& callee);
Lane run_integer_function(Context& context, const Callee& callee, const State& state);

}  // namespace theriac::refine
