#include "analysis/int_range.h"

#include <algorithm>

#include "semantics/evaluate.h"

namespace theriac {
namespace {

WideInt lesser(const WideInt& a, const WideInt& b) { return a.ult(b) ? a : b; }
WideInt greater(const WideInt& a, const WideInt& b) { return a.ult(b) ? b : a; }

bool overflows(Opcode op, bool is_signed, const WideInt& a, const WideInt& b) {
  semantics::ConcreteDomain domain;
  return semantics::overflows(domain, op, is_signed, a, b);
}

// The sums or differences that do not overflow.
IntRange without_overflow(Opcode op, bool is_signed, const IntRange& a, const IntRange& b) {
  semantics::ConcreteDomain domain;
  const auto end = [&](const IntRange& range, bool is_max) {
    return is_signed ? (is_max ? range.smax() : range.smin()) : (is_max ? range.umax() : range.umin());
  };
  return {saturating(domain, op, is_signed, end(a, false), end(b, op == Opcode::kSub)),
          saturating(domain, op, is_signed, end(a, true), end(b, op == Opcode::kAdd))};
}

// The signed hull of a function that has its extremes at the corners.
template <typename Apply>
IntRange signed_corners(const IntRange& a, const IntRange& b, Apply apply) {
  const auto [low, high] = std::minmax({apply(a.smin(), b.smin()), apply(a.smin(), b.smax()),
                                        apply(a.smax(), b.smin()), apply(a.smax(), b.smax())},
                                       [](const WideInt& x, const WideInt& y) { return x.slt(y); });
  return {low, high};
}

IntRange product(Flags flags, const IntRange& a, const IntRange& b) {
  const uint32_t width = a.width();
  if (a.is_full() && flags == Flags::kNone) return a;
  if (IntRange::never_wraps(Opcode::kMul, Flags::kNuw, a, b))
    return {a.umin() * b.umin(), a.umax() * b.umax()};
  if (IntRange::never_wraps(Opcode::kMul, Flags::kNsw, a, b)) return signed_corners(a, b, std::multiplies());
  const bool stays_positive = has(flags, Flags::kNsw) && a.is_non_negative() && b.is_non_negative();
  if (!stays_positive && !has(flags, Flags::kNuw)) return IntRange::full(width);
  return {greater(a.umin(), b.umin()) * WideInt(width, a.umin().is_zero() || b.umin().is_zero() ? 0 : 1),
          stays_positive ? WideInt::signed_max(width) : WideInt::all_ones(width)};
}

IntRange shift(Opcode op, Flags flags, const IntRange& a, const IntRange& b) {
  const uint32_t width = a.width();
  const uint32_t least = b.umin().clamped(width - 1);
  const uint32_t most = b.umax().clamped(width - 1);
  if (op == Opcode::kLShr) return {a.umin().lshr(most), a.umax().lshr(least)};
  const WideInt low = a.smin();
  const WideInt high = a.smax();
  if (op == Opcode::kAShr)
    return {low.ashr(low.is_negative() ? least : most), high.ashr(high.is_negative() ? most : least)};
  if (most <= a.umax().leading_zeros()) return {a.umin().shl(least), a.umax().shl(most)};
  if (most < a.sign_bits())
    return {low.shl(low.is_negative() ? most : least), high.shl(high.is_negative() ? least : most)};
  if (has(flags, Flags::kNsw) && a.is_non_negative()) return {low, WideInt::signed_max(width)};
  return has(flags, Flags::kNuw) ? IntRange(a.umin(), WideInt::all_ones(width)) : IntRange::full(width);
}

IntRange division(Opcode op, const IntRange& a, const IntRange& b) {
  const uint32_t width = a.width();
  const WideInt zero(width, 0);
  const WideInt one(width, 1);
  if (op == Opcode::kUDiv)
    return {a.umin().udiv(greater(b.umax(), one)), a.umax().udiv(greater(b.umin(), one))};
  if (op == Opcode::kURem) return {zero, lesser(a.umax(), b.umax() - one)};
  if (op == Opcode::kSRem && b.is_single() && b.low().is_negative() && !b.low().is_signed_min())
    return division(op, a, IntRange(-b.low()));
  if (!b.is_non_negative() || b.umin().is_zero()) {
    return op == Opcode::kSRem && a.is_non_negative() ? IntRange(zero, a.umax()) : IntRange::full(width);
  }
  if (op == Opcode::kSDiv)
    return signed_corners(a, b, [](const WideInt& x, const WideInt& y) { return x.sdiv(y); });
  const WideInt limit = b.umax() - one;
  return {a.is_non_negative() ? zero : -limit, limit};
}

IntRange bitwise(Opcode op, const IntRange& a, const IntRange& b) {
  const uint32_t width = a.width();
  if (op == Opcode::kXor && b.is_single() && b.low().is_all_ones()) return {~a.high(), ~a.low()};
  const WideInt least = WideInt::high_ones(width, std::min(a.sign_bits(), b.sign_bits()));
  const IntRange same_signs(least, ~least);
  if (op == Opcode::kAnd)
    return IntRange(WideInt(width, 0), lesser(a.umax(), b.umax())).intersect(same_signs);
  return op == Opcode::kOr
             ? IntRange(greater(a.umin(), b.umin()), WideInt::all_ones(width)).intersect(same_signs)
             : same_signs;
}

}  // namespace

std::optional<IntRange> IntRange::satisfying(Predicate predicate, const IntRange& other) {
  const uint32_t width = other.width();
  const WideInt one(width, 1);
  if (predicate == Predicate::kEq) return other;
  if (predicate == Predicate::kNe)
    return other.is_single() ? IntRange(other.low_ + one, other.low_ - one) : full(width);
  const bool has_sign = is_signed(predicate);
  const WideInt bottom = has_sign ? WideInt::signed_min(width) : WideInt(width, 0);
  const WideInt least = has_sign ? other.smin() : other.umin();
  const WideInt most = has_sign ? other.smax() : other.umax();
  switch (has_sign ? with_other_signedness(predicate) : predicate) {
    case Predicate::kUge: return IntRange(least, ~bottom);
    case Predicate::kUle: return IntRange(bottom, most);
    case Predicate::kUgt:
      return least == ~bottom ? std::nullopt : std::optional(IntRange(least + one, ~bottom));
    default: return most == bottom ? std::nullopt : std::optional(IntRange(bottom, most - one));
  }
}

std::optional<bool> IntRange::compare(Predicate predicate, const IntRange& a, const IntRange& b) {
  if (is_equality(predicate)) {
    if (!a.overlaps(b)) return predicate == Predicate::kNe;
    return a.is_single() && b.is_single() ? std::optional(predicate == Predicate::kEq) : std::nullopt;
  }
  // Whether the first is less than the second for all members, or for none.
  const auto less = [&](const IntRange& x, const IntRange& y) -> std::optional<bool> {
    const bool has_sign = is_signed(predicate);
    if (has_sign ? x.smax().slt(y.smin()) : x.umax().ult(y.umin())) return true;
    if (has_sign ? y.smax().sle(x.smin()) : y.umax().ule(x.umin())) return false;
    return std::nullopt;
  };
  const Predicate order = is_signed(predicate) ? with_other_signedness(predicate) : predicate;
  const bool is_strict = order == Predicate::kUlt || order == Predicate::kUgt;
  const std::optional<bool> answer =
      order == Predicate::kUlt || order == Predicate::kUge ? less(a, b) : less(b, a);
  return answer ? std::optional(*answer == is_strict) : std::nullopt;
}

IntRange IntRange::binary(Opcode op, Flags flags, const IntRange& a, const IntRange& b) {
  if (op == Opcode::kMul) return product(flags, a, b);
  if (is_shift(op)) return shift(op, flags, a, b);
  if (is_integer_division(op)) return division(op, a, b);
  if (has(flags, Flags::kDisjoint)) return binary(Opcode::kAdd, Flags::kNuw | Flags::kNsw, a, b);
  if (is_bitwise(op)) return bitwise(op, a, b);
  IntRange result = op == Opcode::kAdd ? a.add(b) : a.sub(b);
  if (has(flags, Flags::kNuw)) result = result.intersect(without_overflow(op, false, a, b));
  if (has(flags, Flags::kNsw)) result = result.intersect(without_overflow(op, true, a, b));
  return result;
}

IntRange IntRange::saturating(Opcode op, bool is_signed, const IntRange& a, const IntRange& b) {
  return without_overflow(op, is_signed, a, b);
}

bool IntRange::never_wraps(Opcode op, Flags flag, const IntRange& a, const IntRange& b) {
  if (op == Opcode::kShl) {
    const uint32_t most = b.umax().clamped(a.width());
    return most < a.width() &&
           (flag == Flags::kNuw ? most <= a.umax().leading_zeros() : most < a.sign_bits());
  }
  if (op == Opcode::kMul) {
    // The exact test multiplies at twice the width, and counting bits mostly settles it.
    const uint32_t bits = flag == Flags::kNuw ? a.umax().active_bits() + b.umax().active_bits()
                                              : 2 * a.width() + 2 - a.sign_bits() - b.sign_bits();
    if (bits <= a.width() || bits > a.width() + 3) return bits <= a.width();
  }
  if (flag == Flags::kNuw) return !overflows(op, false, op == Opcode::kSub ? a.umin() : a.umax(), b.umax());
  if (op == Opcode::kAdd)
    return !overflows(op, true, a.smax(), b.smax()) && !overflows(op, true, a.smin(), b.smin());
  return !overflows(op, true, a.smax(), b.smax()) && !overflows(op, true, a.smax(), b.smin()) &&
         !overflows(op, true, a.smin(), b.smax()) && !overflows(op, true, a.smin(), b.smin());
}

bool IntRange::contains(const IntRange& other) const {
  const WideInt start = other.low_ - low_;
  return is_full() || (start.ule(span()) && other.span().ule(span() - start));
}

uint32_t IntRange::sign_bits() const {
  return low_.sle(high_) ? std::min(low_.sign_bits(), high_.sign_bits()) : 1;
}

IntRange IntRange::intersect(const IntRange& other) const {
  if (other.is_full()) return *this;
  if (is_full()) return other;
  if (other.contains(*this) || !overlaps(other)) return *this;
  if (contains(other)) return other;
  const bool starts_inside = contains(other.low_);
  // Two pieces, of which either range is a hull.
  if (starts_inside && other.contains(low_)) return span().ule(other.span()) ? *this : other;
  return starts_inside ? IntRange(other.low_, high_) : IntRange(low_, other.high_);
}

IntRange IntRange::unite(const IntRange& other) const {
  if (contains(other)) return *this;
  if (other.contains(*this)) return other;
  IntRange best = full(width());
  for (const IntRange& hull : {IntRange(low_, other.high_), IntRange(other.low_, high_)}) {
    if (hull.span().ult(best.span()) && hull.contains(*this) && hull.contains(other)) best = hull;
  }
  return best;
}

IntRange IntRange::add(const IntRange& other) const {
  if ((~span()).ult(other.span())) return full(width());
  return {low_ + other.low_, high_ + other.high_};
}

IntRange IntRange::trunc(uint32_t width) const {
  return span().active_bits() > width ? full(width) : IntRange(low_.trunc(width), high_.trunc(width));
}

}  // namespace theriac
