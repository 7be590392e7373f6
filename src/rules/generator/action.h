// What the matcher does once the pattern of a rule has matched: test the rest, then build the target.
#pragma once

#include <string>
#include <vector>

#include "rules/typing.h"

namespace theriac::rules {

// C++ in which `@7;` stands for the value of source node 7, and `$7;` for its number.
struct Snippet {
  std::string code;
  bool is_symmetric = false;  // in the values that it mentions
};

// The matcher tries the tiers in this order.
enum class Tier : uint8_t { kSimplify, kCombine, kAddFlags };

struct Action {
  Tier tier = Tier::kSimplify;
  std::vector<Snippet> conditions;
  // The value of constant i is the variable `k<i>` of the steps.
  std::vector<Snippet> constants;
  std::vector<Snippet> steps;  // statements
  Snippet result;
};

// Throws InputError if the rule says something that the matcher cannot test or build.
Action action_of(const Rule& rule, const Typing& typing);

}  // namespace theriac::rules
