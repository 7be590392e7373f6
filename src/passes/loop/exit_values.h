#pragma once

#include "cfg/loops.h"
#include "passes/pass.h"

namespace theriac {

// Computes before an innermost loop what it leaves behind in counters and in sums of counters. That is
// worth it if the result is a constant, or if the loop may then go.
void replace_exit_values(PassContext& context, const LoopInfo& loops);

}  // namespace theriac
