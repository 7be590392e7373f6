// Two tests of one value against invariant bounds become one, against the bound that decides.
//
//   i < n && i < m      =>      i < min(n, m), with the minimum computed before the loop
#pragma once

#include "cfg/loops.h"
#include "ir/editor.h"

namespace theriac {

// Returns whether the instruction was such a pair of tests, and has been replaced.
bool hoist_common_bound(Editor& edit, const LoopInfo& loops, LoopId loop, InstId id);

}  // namespace theriac
