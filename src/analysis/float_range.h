// The interval that a floating-point value lies in, and what that leaves possible for a comparison.
//
// A float predicate is the set of the outcomes that make it true: equal, greater, less and unordered. So the
// outcomes that are possible are given as a predicate too.
#pragma once

#include <limits>
#include <optional>

#include "ir/function.h"

namespace theriac {

// The ends belong to the interval, and both zeros count as one number. The interval is empty if `low` is
// above `high`, and then the value can only be a NaN.
struct FloatRange {
  // The range of every lane that is not poison. Looks through a bounded number of instructions.
  // Both factors of a square count as one number, as they may be even if it is undef. That is enough to
  // decide a test.
  static FloatRange of(const Function& fn, Value value);
  // The range whatever each use of an undef gives. A rewrite needs it to put the value in another's place.
  static FloatRange despite_undef(const Function& fn, Value value);

  // What is left of the range, given that comparing its value with one in `other` has one of the outcomes.
  FloatRange narrowed(Predicate outcomes, const FloatRange& other) const;
  // What is left of the range for an operand or the result of an instruction with these flags.
  FloatRange promised(Flags flags, FloatFormat format) const;
  bool is_never_below_zero() const { return low >= 0; }

  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool may_be_nan = true;
};

// The outcomes that comparing values of the two ranges may have.
Predicate possible_outcomes(const FloatRange& a, const FloatRange& b);
// The outcomes that comparing the two values may have, which knows more than their ranges tell.
Predicate possible_outcomes(const Function& fn, Value a, Value b);

constexpr Predicate common_outcomes(Predicate a, Predicate b) {
  return Predicate(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

// The result of a test for `asked`, if only the outcomes of `possible` can occur.
std::optional<bool> decide_float_test(Predicate possible, Predicate asked);

}  // namespace theriac
