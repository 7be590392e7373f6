// Integers that are wide enough for sums and multiples of 64-bit values, and intervals of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace theriac::symbolic {

using Number = __int128;

// A bound of this size stands for no bound. A constant or a factor stays below it.
inline constexpr Number kInfinity = Number{1} << 120;

constexpr Number absolute(Number number) { return number < 0 ? -number : number; }
constexpr bool is_finite(Number number) { return absolute(number) < kInfinity; }

constexpr uint32_t bit_length(Number number) {
  const Number size = absolute(number);
  const auto high = static_cast<uint64_t>(size >> 64);
  return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(size));
}

constexpr Number floor_quotient(Number dividend, Number positive) {
  return dividend / positive - (dividend % positive < 0 ? 1 : 0);
}

constexpr Number floor_remainder(Number dividend, Number positive) {
  return dividend - floor_quotient(dividend, positive) * positive;
}

constexpr Number common_divisor(Number a, Number b) {
  while (b != 0) a = std::exchange(b, a % b);
  return absolute(a);
}

// Infinite if the product has about as many bits as `kInfinity`, or more.
constexpr Number saturated_product(Number a, Number b) {
  if (a == 0 || b == 0 || bit_length(a) + bit_length(b) < bit_length(kInfinity)) return a * b;
  return (a < 0) == (b < 0) ? kInfinity : -kInfinity;
}

// From `low` to `high`, both included.
struct Interval {
  // The values of an integer type.
  static constexpr Interval of_type(uint32_t width, bool is_signed) {
    const Number low = is_signed ? -(Number{1} << (width - 1)) : 0;
    return {low, low + (Number{1} << width) - 1};
  }
  // Widens the bounds that have saturated, so that only a low one can be -kInfinity and only a high one
  // kInfinity.
  static constexpr Interval saturated(Number low, Number high) {
    return {std::clamp(low, -kInfinity, kInfinity / 4), std::clamp(high, -kInfinity / 4, kInfinity)};
  }

  constexpr Number size() const { return high - low + 1; }
  constexpr bool contains(Interval other) const { return low <= other.low && other.high <= high; }

  friend constexpr bool operator==(Interval, Interval) = default;
  friend constexpr Interval operator+(Interval a, Interval b) {
    return saturated(is_finite(a.low) && is_finite(b.low) ? a.low + b.low : -kInfinity,
                     is_finite(a.high) && is_finite(b.high) ? a.high + b.high : kInfinity);
  }
  friend constexpr Interval operator*(Interval a, Number factor) {
    if (factor < 0) a = {-a.high, -a.low};
    const Number size = absolute(factor);
    return size == 1 ? a : saturated(saturated_product(a.low, size), saturated_product(a.high, size));
  }
  friend constexpr Interval operator*(Interval a, Interval b) {
    const auto [low, high] =
        std::minmax({saturated_product(a.low, b.low), saturated_product(a.low, b.high),
                     saturated_product(a.high, b.low), saturated_product(a.high, b.high)});
    return saturated(low, high);
  }

  Number low = -kInfinity;
  Number high = kInfinity;
};

}  // namespace theriac::symbolic
