// The definitions of src/semantics/poison on terms.
#pragma once

#include <vector>

#include "refine/encode/world.h"

namespace theriac::refine {

// What the operations of one instruction have run into.
struct Consequences {
  Term ub;
  std::vector<Approximation> approximations;
};

// An operation that `is_contested`, under the world's semantics. A cast takes its operand twice.
Lane apply_definition(World& world, Side side, const semantics::Operation& op, const Lane& a, const Lane& b,
                      Consequences& consequences);
Lane select_by_definition(World& world, Side side, const Lane& condition, const Lane& a, const Lane& b);

}  // namespace theriac::refine
