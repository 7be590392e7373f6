// `errno`, for the models of the functions that set it.
#pragma once

#include <string_view>

#include "refine/encode/promises.h"

namespace theriac::refine {

// Whether either function of the pair takes the address of `errno`.
bool names_errno(const World& world);

// Stores the error in the runs in which the current call fails. `function` names it in a verdict.
void set_errno(Context& context, PromiseChecker& promises, State& state, Term fails, Term error,
               std::string_view function);

}  // namespace theriac::refine
