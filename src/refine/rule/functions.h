// One instance of a rule as a pair of functions, so that rules and IR have one prover.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "rules/typing.h"

namespace theriac::refine {

struct RuleFunctions {
  std::string text;  // defines @src and then @tgt, which return the results
  // The registers that the rule replaces, and then the shared ones.
  std::vector<rules::Replacement> results;
  // Each function takes the inputs, and the constants that are not literals.
  std::array<std::vector<rules::NodeIndex>, 2> parameters;
};

// The registers of the source that may have other users, and whose value rests on a choice made once and for
// all: that of a freeze, of the bits of a NaN, or of the sign of a zero. Such a register stays when the rule
// is applied, and chooses by itself, so the new result must agree with whatever it chooses. Undef is no such
// choice, since each use picks anew.
std::vector<rules::NodeIndex> shared_choices(const rules::Rule& rule, const rules::Instance& instance);

// Both functions also return the `shared` registers of the source. Throws Unsupported.
RuleFunctions functions_of(const rules::Rule& rule, const rules::Instance& instance,
                           std::span<const rules::NodeIndex> shared = {});

// Looks through copies, and resizings that change nothing.
rules::NodeIndex original_of(const rules::Rule& rule, const rules::Instance& instance, rules::NodeIndex node);

}  // namespace theriac::refine
