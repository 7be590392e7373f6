// Integers of up to 64 bits in many samples at once, as a domain for the definitions in semantics/.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/wide_int.h"

namespace theriac::superoptimize {

inline constexpr size_t kSampleCount = 32;

// Bit i stands for sample i.
using SampleSet = uint32_t;

struct Column {
  uint64_t operator[](size_t sample) const { return words[sample]; }
  int64_t signed_at(size_t sample) const { return sign_extend(words[sample], width); }

  std::array<uint64_t, kSampleCount> words;  // zero-extended
  uint32_t width;
};

// A division by zero gives zero.
struct ColumnDomain {
  using Bits = Column;
  using Bool = SampleSet;

  template <typename Compute>
  static Column each(uint32_t width, Compute at) {
    Column result;
    result.width = width;
    const uint64_t mask = low_mask(width);
    for (size_t i = 0; i < kSampleCount; ++i) result.words[i] = static_cast<uint64_t>(at(i)) & mask;
    return result;
  }
  template <typename Test>
  static SampleSet where(Test at) {
    SampleSet result = 0;
    for (size_t i = kSampleCount; i-- > 0;) result = 2 * result + (at(i) ? 1 : 0);
    return result;
  }

  static Bool truth(bool value) { return value ? ~SampleSet{0} : 0; }
  static Bool negate(Bool a) { return ~a; }
  static Bool both(Bool a, Bool b) { return a & b; }
  static Bool either(Bool a, Bool b) { return a | b; }

  static Column constant(const WideInt& number) {
    return each(number.width(), [word = number.low_word()](size_t) { return word; });
  }
  static uint32_t width(const Column& a) { return a.width; }
  static Column choose(Bool condition, const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return (condition >> i & 1) != 0 ? a[i] : b[i]; });
  }
  static Bool equal(const Column& a, const Column& b) {
    return where([&](size_t i) { return a[i] == b[i]; });
  }
  static Bool ult(const Column& a, const Column& b) {
    return where([&](size_t i) { return a[i] < b[i]; });
  }
  static Bool slt(const Column& a, const Column& b) {
    const uint64_t sign = uint64_t{1} << (a.width - 1);
    return where([&](size_t i) { return (a[i] ^ sign) < (b[i] ^ sign); });
  }

  static Column bit_not(const Column& a) {
    return each(a.width, [&](size_t i) { return ~a[i]; });
  }
  static Column bit_and(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] & b[i]; });
  }
  static Column bit_or(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] | b[i]; });
  }
  static Column bit_xor(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] ^ b[i]; });
  }
  static Column add(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] + b[i]; });
  }
  static Column sub(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] - b[i]; });
  }
  static Column mul(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a[i] * b[i]; });
  }
  static Bool product_overflows(const Column& a, const Column& b, bool is_signed) {
    return where([&](size_t i) {
      int64_t product = 0;
      uint64_t word = 0;
      if (!is_signed) return __builtin_mul_overflow(a[i], b[i], &word) || word > low_mask(a.width);
      return __builtin_mul_overflow(a.signed_at(i), b.signed_at(i), &product) ||
             product != sign_extend(static_cast<uint64_t>(product), a.width);
    });
  }
  static Column udiv(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return b[i] == 0 ? 0 : a[i] / b[i]; });
  }
  static Column sdiv(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) {
      if (b.signed_at(i) == -1) return 0 - a[i];
      return b[i] == 0 ? 0 : static_cast<uint64_t>(a.signed_at(i) / b.signed_at(i));
    });
  }
  static Column urem(const Column& a, const Column& b) { return sub(a, mul(udiv(a, b), b)); }
  static Column srem(const Column& a, const Column& b) { return sub(a, mul(sdiv(a, b), b)); }
  static Column shl(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return b[i] < 64 ? a[i] << b[i] : 0; });
  }
  static Column lshr(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return b[i] < 64 ? a[i] >> b[i] : 0; });
  }
  static Column ashr(const Column& a, const Column& b) {
    return each(a.width, [&](size_t i) { return a.signed_at(i) >> (b[i] < 64 ? b[i] : 63); });
  }

  static Column zext(const Column& a, uint32_t width) {
    return each(width, [&](size_t i) { return a[i]; });
  }
  static Column sext(const Column& a, uint32_t width) {
    return each(width, [&](size_t i) { return a.signed_at(i); });
  }
  static Column trunc(const Column& a, uint32_t width) { return zext(a, width); }
  static Column reverse(const Column& a, uint32_t group) {
    return each(a.width, [&](size_t i) { return WideInt(a.width, a[i]).reversed(group).low_word(); });
  }
  static Column leading_zeros(const Column& a) {
    return each(a.width, [&](size_t i) { return a.width - std::bit_width(a[i]); });
  }
  static Column trailing_zeros(const Column& a) {
    return each(a.width, [&](size_t i) { return a[i] == 0 ? a.width : std::countr_zero(a[i]); });
  }
  static Column popcount(const Column& a) {
    return each(a.width, [&](size_t i) { return std::popcount(a[i]); });
  }
};

}  // namespace theriac::superoptimize
