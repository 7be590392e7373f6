#pragma once

#include <optional>

#include "cfg/loops.h"

namespace theriac::iterations {

// The first iteration, from zero, in which the condition is not `stays_if`, found by running what it depends
// on. That works for any arithmetic, floats included, if it starts from constants and does not take long. The
// loop must have a preheader and one latch.
std::optional<uint64_t> simulate_test(const Function& fn, const LoopInfo& loops, LoopId loop, Value condition,
                                      bool stays_if);

}  // namespace theriac::iterations
