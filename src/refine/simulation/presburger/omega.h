// Solves linear inequalities over the integers by the Omega test (Pugh, 1991): it eliminates one variable
// after the other, and rounds each limit that it derives. Unlike branching and bounding, that takes no longer
// for numbers near 2^64 than for small ones.
#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "refine/simulation/presburger/sum.h"

namespace theriac::presburger {

// A set of the caller's assumptions.
using Reasons = std::bitset<128>;

// That the sum is not negative.
struct Inequality {
  Sum sum;
  Reasons reasons;
};

// Returns the reasons of some inequalities that contradict each other. Otherwise it moves the values of the
// variables to a solution nearby. Each step uses up some of the budget. Throws GiveUp.
std::optional<Reasons> solve(std::span<const Inequality> inequalities, std::vector<Number>& values,
                             int64_t& budget);

}  // namespace theriac::presburger
