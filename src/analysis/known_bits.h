// The bits that all values of a set have in common.
#pragma once

#include "analysis/int_range.h"
#include "base/wide_int.h"
#include "ir/opcode.h"

namespace theriac {

struct KnownBits {
  static KnownBits unknown(uint32_t width) { return {WideInt(width, 0), WideInt(width, 0)}; }
  static KnownBits of(const WideInt& number) { return {~number, number}; }
  static KnownBits of(const IntRange& range);
  // The known bits of the results of an integer instruction that are not poison. Ranges know more about the
  // high bits.
  static KnownBits binary(Opcode op, const KnownBits& a, const KnownBits& b);

  uint32_t width() const { return zeros.width(); }
  bool is_constant() const { return (zeros | ones).is_all_ones(); }
  bool is_negative() const { return ones.is_negative(); }
  bool is_non_negative() const { return zeros.is_negative(); }
  uint32_t trailing_zeros() const { return zeros.trailing_ones(); }
  IntRange range() const { return {ones, ~zeros}; }

  // What holds of a value from either set, and of one that is in both.
  KnownBits unite(const KnownBits& other) const { return {zeros & other.zeros, ones & other.ones}; }
  KnownBits intersect(const KnownBits& other) const { return {zeros | other.zeros, ones | other.ones}; }

  WideInt zeros;
  WideInt ones;
};

}  // namespace theriac
