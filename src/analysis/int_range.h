// A non-empty interval of integers, which may wrap around. Every operation gives a superset of the true set.
#pragma once

#include <optional>
#include <utility>

#include "base/wide_int.h"
#include "ir/opcode.h"

namespace theriac {

// The absolute value, also of the least number.
constexpr uint64_t magnitude(int64_t number) {
  return number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
}

class IntRange {
 public:
  IntRange() = default;
  // From `low` upwards to `high`, both included.
  IntRange(WideInt low, WideInt high) : low_(std::move(low)), high_(std::move(high)) {}
  explicit IntRange(const WideInt& number) : low_(number), high_(number) {}

  static IntRange full(uint32_t width) { return {WideInt(width, 0), WideInt::all_ones(width)}; }
  // As in `!range`. Equal ends give the full range.
  static IntRange half_open(const WideInt& low, const WideInt& end) {
    return {low, end - WideInt(end.width(), 1)};
  }
  // The x for which `x predicate y` holds with some y of `other`. Nothing if there are none.
  static std::optional<IntRange> satisfying(Predicate predicate, const IntRange& other);
  // The outcome of an `icmp`, if it is the same for all members.
  static std::optional<bool> compare(Predicate predicate, const IntRange& a, const IntRange& b);
  // The results of an integer instruction that are not poison.
  static IntRange binary(Opcode op, Flags flags, const IntRange& a, const IntRange& b);
  // The results of a saturating add or sub.
  static IntRange saturating(Opcode op, bool is_signed, const IntRange& a, const IntRange& b);
  // Whether an add, sub, mul or shl of any members could carry the flag, which is `nuw` or `nsw`.
  static bool never_wraps(Opcode op, Flags flag, const IntRange& a, const IntRange& b);

  uint32_t width() const { return low_.width(); }
  const WideInt& low() const { return low_; }
  const WideInt& high() const { return high_; }
  // One less than the number of members.
  WideInt span() const { return high_ - low_; }
  bool is_full() const {
    return is_narrow() ? narrow_offset(high_) == low_mask(width()) : span().is_all_ones();
  }
  bool is_single() const { return low_ == high_; }
  bool contains(const WideInt& number) const {
    return is_narrow() ? narrow_offset(number) <= narrow_offset(high_) : (number - low_).ule(span());
  }
  bool contains(const IntRange& other) const;
  bool overlaps(const IntRange& other) const { return contains(other.low_) || other.contains(low_); }

  WideInt umin() const { return low_.ule(high_) ? low_ : WideInt(width(), 0); }
  WideInt umax() const { return low_.ule(high_) ? high_ : WideInt::all_ones(width()); }
  WideInt smin() const { return low_.sle(high_) ? low_ : WideInt::signed_min(width()); }
  WideInt smax() const { return low_.sle(high_) ? high_ : WideInt::signed_max(width()); }
  bool is_non_negative() const { return low_.ule(high_) && !high_.is_negative(); }
  // How many top bits equal the sign bit in every member.
  uint32_t sign_bits() const;

  // If the two do not overlap, this range: any answer is a superset of nothing.
  IntRange intersect(const IntRange& other) const;
  IntRange unite(const IntRange& other) const;

  IntRange add(const IntRange& other) const;
  IntRange sub(const IntRange& other) const { return add({-other.high_, -other.low_}); }
  IntRange zext(uint32_t width) const { return {umin().zext(width), umax().zext(width)}; }
  IntRange sext(uint32_t width) const { return {smin().sext(width), smax().sext(width)}; }
  IntRange trunc(uint32_t width) const;

 private:
  // The most frequent queries spare themselves the temporary numbers.
  bool is_narrow() const { return width() <= 64; }
  uint64_t narrow_offset(const WideInt& number) const {
    return (number.low_word() - low_.low_word()) & low_mask(width());
  }

  WideInt low_;
  WideInt high_;
};

}  // namespace theriac
