// The floating-point instructions and intrinsics, on operands that are not poison. See semantics/evaluate.h.
#pragma once

#include <span>

#include "semantics/domain.h"
#include "semantics/operation.h"

namespace theriac::semantics {

template <Domain D>
typename D::Bits magnitude(D& d, const typename D::Bits& a) {
  return d.bit_and(a, d.bit_not(sign_bit(d, a)));
}

template <Domain D>
typename D::Bool is_nan(D& d, FloatFormat format, const typename D::Bits& a) {
  return d.ult(d.constant(Float::infinity(format).bits()), magnitude(d, a));
}

// Whether `nnan` or `ninf` forbids this operand or result.
template <Domain D>
typename D::Bool breaks_fast_math(D& d, Flags flags, FloatFormat format, const typename D::Bits& a) {
  auto broken = has(flags, Flags::kNoNans) ? is_nan(d, format, a) : d.truth(false);
  if (!has(flags, Flags::kNoInfs)) return broken;
  return d.either(broken, d.equal(magnitude(d, a), d.constant(Float::infinity(format).bits())));
}

template <Domain D>
typename D::Bool compare_floats(D& d, Predicate p, FloatFormat f, const typename D::Bits& a,
                                const typename D::Bits& b) {
  const auto accepts = [&](FloatOrder order) {
    return (static_cast<unsigned>(p) & static_cast<unsigned>(order)) != 0;
  };
  auto result = accepts(FloatOrder::kEqual) ? d.float_equal(f, a, b) : d.truth(false);
  if (accepts(FloatOrder::kGreater)) result = d.either(result, d.float_less(f, b, a));
  if (accepts(FloatOrder::kLess)) result = d.either(result, d.float_less(f, a, b));
  if (accepts(FloatOrder::kUnordered)) result = d.either(result, d.either(is_nan(d, f, a), is_nan(d, f, b)));
  return result;
}

template <Domain D>
Lane<D> float_instruction(D& d, const Operation& op, std::span<const Lane<D>> in) {
  const FloatFormat f = op.operand.format;
  const auto& a = in.front().bits;
  const auto& b = in.back().bits;
  const auto total = [&](const typename D::Bits& bits) { return Lane<D>{bits, d.truth(false)}; };
  const bool is_signed = op.op == Opcode::kFPToSI || op.op == Opcode::kSIToFP;
  switch (op.op) {
    case Opcode::kFNeg: return total(d.bit_xor(a, sign_bit(d, a)));
    case Opcode::kFAdd: return total(d.fadd(f, a, b));
    case Opcode::kFSub: return total(d.fsub(f, a, b));
    case Opcode::kFMul: return total(d.fmul(f, a, b));
    case Opcode::kFDiv: return total(d.fdiv(f, a, b));
    case Opcode::kFRem: return total(d.frem(f, a, b));
    case Opcode::kFCmp: return total(as_bit(d, compare_floats(d, op.predicate, f, a, b)));
    case Opcode::kFPToUI:
    case Opcode::kFPToSI:
      return {d.to_integer(f, a, op.result.width, is_signed),
              d.negate(d.fits_integer(f, a, op.result.width, is_signed))};
    case Opcode::kUIToFP:
    case Opcode::kSIToFP:
      return {d.from_integer(op.result.format, a, is_signed),
              has(op.flags, Flags::kNonNeg) ? is_negative(d, a) : d.truth(false)};
    default: return total(d.convert(f, a, op.result.format));
  }
}

// Negative zero counts as less than positive zero. `skips_nan` prefers a number to a quiet NaN.
template <Domain D>
typename D::Bits float_extreme(D& d, FloatFormat f, bool is_max, bool skips_nan, const typename D::Bits& a,
                               const typename D::Bits& b) {
  const auto is_less = d.either(d.float_less(f, a, b), d.both(d.float_equal(f, a, b), is_negative(d, a)));
  const auto quiet_bit = d.constant(WideInt::one_bit(float_width(f), float_precision(f) - 2));
  const auto spreads = [&](const auto& x) {
    return d.both(is_nan(d, f, x), skips_nan ? is_zero(d, d.bit_and(x, quiet_bit)) : d.truth(true));
  };
  const auto ordered = d.choose(is_less, is_max ? b : a, is_max ? a : b);
  return d.choose(d.either(spreads(a), spreads(b)), d.fadd(f, a, b),
                  d.choose(is_nan(d, f, a), b, d.choose(is_nan(d, f, b), a, ordered)));
}

template <Domain D>
typename D::Bits saturating_conversion(D& d, const Operation& op, bool is_signed, const typename D::Bits& a) {
  const FloatFormat f = op.operand.format;
  const uint32_t width = op.result.width;
  const WideInt least = is_signed ? WideInt::signed_min(width) : WideInt(width, 0);
  const auto limit = d.choose(is_negative(d, a), d.constant(least), d.constant(~least));
  return d.choose(d.fits_integer(f, a, width, is_signed), d.to_integer(f, a, width, is_signed),
                  d.choose(is_nan(d, f, a), d.constant(WideInt(width, 0)), limit));
}

template <Domain D>
typename D::Bool is_in_class(D& d, FloatFormat f, const typename D::Bits& a, const typename D::Bits& mask) {
  const uint32_t width = float_width(f);
  const auto size = magnitude(d, a);
  const auto infinity = d.constant(Float::infinity(f).bits());
  const auto least_normal = d.constant(WideInt::one_bit(width, float_precision(f) - 1));
  const auto position = [&](int negative, int positive) {
    return d.choose(is_negative(d, a), number(d, mask, negative), number(d, mask, positive));
  };
  const auto is_signaling =
      is_zero(d, d.bit_and(a, d.constant(WideInt::one_bit(width, float_precision(f) - 2))));
  auto bit = d.choose(is_zero(d, size), position(5, 6),
                      d.choose(d.ult(size, least_normal), position(4, 7), position(3, 8)));
  bit = d.choose(d.equal(size, infinity), position(2, 9), bit);
  bit = d.choose(d.ult(infinity, size), d.choose(is_signaling, number(d, mask, 0), number(d, mask, 1)), bit);
  return d.negate(is_zero(d, d.trunc(d.lshr(mask, bit), 1)));
}

// `fmuladd` may also round twice; that choice is left to the caller.
template <Domain D>
typename D::Bits float_intrinsic(D& d, const Operation& op, std::span<const Lane<D>> in) {
  using enum Intrinsic;
  const FloatFormat f = op.operand.format;
  const auto& a = in.front().bits;
  const auto& b = in.back().bits;
  switch (op.intrinsic) {
    case kFAbs: return magnitude(d, a);
    case kCopySign: return d.bit_or(magnitude(d, a), d.bit_and(b, sign_bit(d, b)));
    case kSqrt: return d.sqrt(f, a);
    case kFma:
    case kFMulAdd: return d.fma(f, a, in[1].bits, in[2].bits);
    case kFloor: return d.round(f, a, Rounding::kDown);
    case kCeil: return d.round(f, a, Rounding::kUp);
    case kTrunc: return d.round(f, a, Rounding::kTowardZero);
    case kRound: return d.round(f, a, Rounding::kNearestAway);
    case kMinNum: return float_extreme(d, f, false, true, a, b);
    case kMaxNum: return float_extreme(d, f, true, true, a, b);
    case kMinimumNum:
    case kMaximumNum: {
      const auto other_if_nan = [&](const auto& x, const auto& other) {
        return d.choose(is_nan(d, f, x), other, x);
      };
      return float_extreme(d, f, op.intrinsic == kMaximumNum, false, other_if_nan(a, b), other_if_nan(b, a));
    }
    case kIsFPClass: return as_bit(d, is_in_class(d, f, a, b));
    case kMinimum: return float_extreme(d, f, false, false, a, b);
    case kMaximum: return float_extreme(d, f, true, false, a, b);
    case kFPToSISat: return saturating_conversion(d, op, true, a);
    case kFPToUISat: return saturating_conversion(d, op, false, a);
    default: return d.round(f, a, Rounding::kNearestEven);  // rint, nearbyint and roundeven
  }
}

}  // namespace theriac::semantics
