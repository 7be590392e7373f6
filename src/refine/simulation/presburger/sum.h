// Sums of multiples of integer variables, in exact arithmetic.
#pragma once

#include <compare>
#include <cstdint>
#include <exception>

#include "base/small_vector.h"

namespace theriac::presburger {

using Number = __int128;

// A number has grown too large, or the work has reached its limit. Nothing has been decided.
class GiveUp : public std::exception {};

// These two throw GiveUp long before a `Number` would overflow, so that each result can be negated.
Number plus(Number a, Number b);
Number times(Number a, Number b);
// Rounds down. The divisor is positive.
Number floor_div(Number a, Number divisor);
Number gcd(Number a, Number b);
inline Number magnitude(Number a) { return a < 0 ? -a : a; }

struct Addend {
  auto operator<=>(const Addend&) const = default;

  uint32_t variable;
  Number factor;  // not zero
};
using Addends = SmallVector<Addend, 3>;  // in the order of the variables

struct Sum {
  static Sum of(uint32_t variable) { return {{{variable, 1}}}; }
  static Sum number(Number constant) { return {{}, constant}; }
  Number factor_of(uint32_t variable) const;

  Addends addends;
  Number constant = 0;
};

// `a * x + b * y`
Sum combined(Number a, const Sum& x, Number b, const Sum& y);
inline Sum operator+(const Sum& x, const Sum& y) { return combined(1, x, 1, y); }
inline Sum operator-(const Sum& x, const Sum& y) { return combined(1, x, -1, y); }
inline Sum operator*(Number a, const Sum& x) { return combined(a, x, 0, {}); }
Sum operator+(Sum x, Number constant);

// A limit on a sum without a constant, whose factors have no common divisor and of which the first is
// positive.
struct Limit {
  // The limit that holds of just the integers at which the sum is not negative. The sum has a variable.
  static Limit where_not_negative(Sum sum);
  Sum as_sum() const;

  Addends form;
  Number value;
  bool is_upper;
};

}  // namespace theriac::presburger
