// One instance of a rule as a pair of functions, so that rules and IR have one prover.
#pragma once

#include <string>
#include <vector>

#include "rules/typing.h"

namespace theriac::refine {

struct RuleFunctions {
  std::string text;  // defines @src and then @tgt, which return the registers that the rule replaces
  // Each function takes the inputs, and the constants that are not literals.
  std::array<std::vector<rules::NodeIndex>, 2> parameters;
};

// Throws Unsupported.
RuleFunctions functions_of(const rules::Rule& rule, const rules::Instance& instance);

// Looks through copies, and resizings that change nothing.
rules::NodeIndex original_of(const rules::Rule& rule, const rules::Instance& instance, rules::NodeIndex node);

}  // namespace theriac::refine
