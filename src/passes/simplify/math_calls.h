#pragma once

#include "ir/function.h"

namespace theriac::simplify {

// The correctly rounded result of `log(2.0)` and the like, as library call or intrinsic. None if the
// arguments are no constants, or the call might set `errno`.
Value fold_math_call(const Function& fn, InstId id);

}  // namespace theriac::simplify
