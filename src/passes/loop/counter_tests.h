#pragma once

#include "cfg/loops.h"
#include "passes/pass.h"

namespace theriac {

// Decides comparisons of a counter inside its loop by the values that it can reach in the iterations that the
// loop can have. That needs no flag on the increment, which Numba's `range` lacks:
//
//   for (i = 0, left = n; left > 0; ++i, --left)        =>    a[i] = 0;
//     a[i < 0 ? i + n : i] = 0;
void decide_counter_tests(PassContext& context, const LoopInfo& loops, LoopId loop);

}  // namespace theriac
