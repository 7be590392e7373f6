// Searches for a shorter form of an expression, in families that are too large to be listed as rules. Each
// returns the replacement of the root, or none.
//
// The searches for floats and vectors are in the folders of those names.
//
// A replacement reads each input at most once. Whatever it makes of an undef input, the original could then
// have made too, by choosing the same value at each of its uses.
#pragma once

#include "analysis/value_facts.h"
#include "ir/editor.h"

namespace theriac::simplify {

// `and`, `or`, `xor` and selects of bits, over up to three values.
Value shorten_by_truth_table(Editor& edit, InstId root);
// Comparisons, selects, minima and maxima, which see only the order of their inputs.
Value shorten_by_order(Editor& edit, ValueFacts& facts, InstId root);
// One or two tests of some bits of one integer.
Value shorten_bit_tests(Editor& edit, InstId root);
// A select on such a test, between values that differ only in what it has tested.
Value shorten_select_on_bits(Editor& edit, InstId root);
// A test of a constant that is shifted by a variable amount.
Value shorten_shift_test(Editor& edit, InstId root);
// Tests of one pair of floats, or of the class of one.
Value shorten_float_tests(Editor& edit, InstId root);
// Operations that change only bits which the root discards.
Value shorten_by_demanded_bits(Editor& edit, ValueFacts& facts, InstId root);
// A select on an equality, whose arms are simpler when that holds.
Value shorten_by_equality(Editor& edit, InstId root);

// An operation whose first two operands are both selects, or both phis.
Value shorten_pair_of_choices(Editor& edit, InstId root);
// A select between two results of one operation.
Value shorten_select_of_twins(Editor& edit, InstId root);

}  // namespace theriac::simplify
