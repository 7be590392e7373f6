// Rough sizes of machine code, for the passes that copy or speculate instructions.
#pragma once

#include "ir/function.h"

namespace theriac {

// In ordinary instructions: zero for what vanishes in the back end, more for calls and switches.
uint32_t code_size(const Function& fn, InstId id);

// What it costs to run an instruction needlessly. Division, say, is small but slow.
uint32_t speculation_cost(const Function& fn, InstId id);

// Whether weights say that the branch or select nearly always goes one way.
bool is_predictable(const Function& fn, InstId id);

// The largest size of a block, with its test and branch, that jump threading copies. simplifycfg leaves a
// branch alone if jump threading is going to remove it.
inline constexpr uint32_t kMaxThreadedBlockCost = 8;

}  // namespace theriac
