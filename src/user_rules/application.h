// Interprets one rule at one instruction. It does for a user's rule what the generated matcher does for a
// built-in one, but also says at which types it has matched, so that those can be proved.
#pragma once

#include "base/function_ref.h"
#include "passes/peephole/matcher.h"
#include "user_rules/rule_set.h"

namespace theriac::user_rules {

// The head that a term must have to match the instruction, with its operands in this order or exchanged.
uint32_t head_to_match(const rules::Node& instruction, bool is_swapped);

// Returns what Peephole::rewrite would. `may_apply` has the last word on a match whose precondition holds.
Value apply_rule(const UserRule& rule, peephole::Matcher& matcher, InstId root,
                 FunctionRef<bool(const rules::Instance&)> may_apply);

}  // namespace theriac::user_rules
