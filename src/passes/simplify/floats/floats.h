// The peepholes for floats that the rule language cannot state, since they compute with constants or ask
// what a value may be. Each returns the replacement of the root, the root if it has changed, or none.
#pragma once

#include "analysis/value_facts.h"
#include "ir/editor.h"

namespace theriac::simplify {

// arithmetic.cpp: an arithmetic instruction or fneg, a conversion, a call of an intrinsic, and a select.
Value shorten_float_arithmetic(Editor& edit, ValueFacts& facts, InstId root);
Value shorten_float_call(Editor& edit, InstId root);
Value shorten_float_select(Editor& edit, InstId root);
// conversions.cpp: fptrunc and fpext, and arithmetic on converted integers.
Value shorten_float_conversion(Editor& edit, ValueFacts& facts, InstId root);
Value compute_on_integers(Editor& edit, ValueFacts& facts, InstId root);
// comparisons.cpp: an fcmp, and an icmp of the bits of a float.
Value shorten_float_comparison(Editor& edit, InstId root);
Value shorten_test_of_float_bits(Editor& edit, InstId root);
// subnormals.cpp: an operation on constants that the folder has declined, because it depends on the mode.
Value fold_in_function_mode(const Function& fn, InstId root);

// constrained.cpp: calls of `llvm.experimental.constrained.*`.
Value simplify_constrained_call(Editor& edit, InstId call);
// Whether the call gives the same whenever it runs, and its exceptions need not be kept.
bool is_repeatable_constrained_call(const Function& fn, InstId call);

}  // namespace theriac::simplify
