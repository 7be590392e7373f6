#include "refine/simulation/presburger/sum.h"

#include <numeric>
#include <utility>

namespace theriac::presburger {
namespace {

constexpr Number kLargest = Number{1} << 125;

bool is_word(Number a) { return magnitude(a) <= INT64_MAX; }

}  // namespace

Number plus(Number a, Number b) {
  if (magnitude(a + b) > kLargest) throw GiveUp();
  return a + b;
}

Number times(Number a, Number b) {
  if (magnitude(a) <= 1 || magnitude(b) <= 1) return a * b;
  if (!(is_word(a) && is_word(b)) && magnitude(a) > kLargest / magnitude(b)) throw GiveUp();
  return plus(a * b, 0);
}

Number floor_div(Number a, Number divisor) {
  if (divisor == 1) return a;
  return a >= 0 ? a / divisor : -((divisor - 1 - a) / divisor);
}

Number gcd(Number a, Number b) {
  while (b != 0 && !(is_word(a) && is_word(b))) a = std::exchange(b, a % b);
  return b == 0 ? magnitude(a) : std::gcd(static_cast<int64_t>(a), static_cast<int64_t>(b));
}

Number Sum::factor_of(uint32_t variable) const {
  for (const Addend& addend : addends) {
    if (addend.variable == variable) return addend.factor;
  }
  return 0;
}

Sum combined(Number a, const Sum& x, Number b, const Sum& y) {
  Sum result = Sum::number(plus(times(a, x.constant), times(b, y.constant)));
  auto left = x.addends.begin();
  auto right = y.addends.begin();
  while (left != x.addends.end() || right != y.addends.end()) {
    const uint32_t in_left = left != x.addends.end() ? left->variable : UINT32_MAX;
    const uint32_t in_right = right != y.addends.end() ? right->variable : UINT32_MAX;
    Number factor = 0;
    if (in_left <= in_right) factor = times(a, (left++)->factor);
    if (in_right <= in_left) factor = plus(factor, times(b, (right++)->factor));
    if (factor != 0) result.addends.push_back({std::min(in_left, in_right), factor});
  }
  return result;
}

Sum operator+(Sum x, Number constant) {
  x.constant = plus(x.constant, constant);
  return x;
}

Limit Limit::where_not_negative(Sum sum) {
  Number divisor = 0;
  for (const Addend& addend : sum.addends) divisor = divisor == 1 ? 1 : gcd(addend.factor, divisor);
  const bool is_upper = sum.addends[0].factor < 0;
  for (Addend& addend : sum.addends)
    addend.factor = floor_div(is_upper ? -addend.factor : addend.factor, divisor);
  const Number slack = floor_div(sum.constant, divisor);
  return {std::move(sum.addends), is_upper ? slack : -slack, is_upper};
}

Sum Limit::as_sum() const { return (is_upper ? -1 : 1) * Sum{form, -value}; }

}  // namespace theriac::presburger
