// The definitions of src/semantics/poison on terms.
#pragma once

#include <vector>

#include "refine/encode/world.h"

namespace theriac::refine {

// What the operations of one instruction have run into.
struct Consequences {
  Term ub;
  std::vector<Approximation> approximations;
  std::vector<Value> ranged_addresses;  // the constants with `inrange`
};

// Applies the world's definition of poison on one side.
class PoisonDefinition {
 public:
  PoisonDefinition(World& world, Side side) : world_(world), side_(side) {}

  // For an operation that `is_contested`. A cast takes its operand twice.
  Lane apply(const semantics::Operation& op, const Lane& a, const Lane& b, Consequences& consequences);
  Lane select(const Lane& condition, const Lane& a, const Lane& b);

 private:
  class TermContext;

  World& world_;
  Side side_;
  // The arguments whose bits under the poison have served the target as a filling.
  smt::TermSet filled_arguments_;
};

}  // namespace theriac::refine
