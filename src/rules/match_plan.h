// What it takes to apply a rule to real code, besides finding its shape and testing its precondition. The
// generator of the matcher and the interpreter of a user's rules both follow this plan.
//
// A proof speaks of the instructions as the rule writes them. Real instructions may have more flags, stand in
// several blocks, and have other users.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "rules/typing.h"

namespace theriac::rules {

struct MatchPlan {
  NodeIndex root = 0;
  // The nodes to which a match gives a value.
  std::set<NodeIndex> bound;
  // Whether the target is the root with more flags.
  bool only_adds_flags = false;
  // These instructions must have no flag that the rule does not write. Elsewhere a further flag only makes
  // the source more poisonous.
  std::vector<NodeIndex> exact_flags;
  // These instructions lose `nsz` before the rule is applied. The rule counts on one sign of a zero, and what
  // is left of the source could otherwise show the other.
  std::vector<NodeIndex> signed_zeros;
  // These must stand in one block, which has two predecessors.
  std::vector<NodeIndex> phis;
  // These must exist on entry to that block, and so be the same on both sides of its edges.
  std::vector<NodeIndex> above_phis;
};

// Throws InputError if the rule says something that a matcher cannot find, test or build.
MatchPlan plan_of(const Rule& rule, const Typing& typing);

// The rule as a matcher applies it. That replaces only the root, and leaves the rest of the source to its
// other users.
Rule as_applied(Rule rule);

// The same rule with the two edges of its phis exchanged.
Rule mirrored(Rule rule);

}  // namespace theriac::rules
