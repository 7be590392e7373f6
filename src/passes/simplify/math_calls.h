#pragma once

#include "ir/function.h"

namespace theriac::simplify {

// The correctly rounded result of `log(2.0)` and the like, as library call or intrinsic. None if the
// arguments are no constants, or the call might set `errno`.
Value fold_math_call(const Function& fn, InstId id);
// The same for a function of one argument that is given by its name, such as "sinh".
Value fold_elementary(const Function& fn, std::string_view name, TypeId type, Value argument);

}  // namespace theriac::simplify
