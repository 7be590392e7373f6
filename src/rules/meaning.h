// The exact meaning of each builtin on numbers, for any domain. A condition is one bit.
//
// On a register, a builtin that reaches an analysis speaks of every value that the register can take
// other than poison. A true answer implies the fact; a count or a mask of known bits may fall short.
#pragma once

#include <span>

#include "rules/builtin.h"
#include "semantics/evaluate.h"

namespace theriac::rules {

template <semantics::Domain D>
typename D::Bits count_sign_bits(D& d, const typename D::Bits& a) {
  return d.leading_zeros(d.choose(semantics::is_negative(d, a), d.bit_not(a), a));
}

template <semantics::Domain D>
typename D::Bits function_meaning(D& d, Builtin builtin, const semantics::LaneType& argument, uint32_t width,
                                  const typename D::Bits& a, const typename D::Bits& b) {
  using enum Builtin;
  using namespace semantics;
  switch (builtin) {
    case kNegate: return d.sub(number(d, a, 0), a);
    case kComplement:
    case kKnownZeros: return d.bit_not(a);
    case kMul: return d.mul(a, b);
    case kSDiv: return d.sdiv(a, b);
    case kSRem: return d.srem(a, b);
    case kUDiv: return d.udiv(a, b);
    case kURem: return d.urem(a, b);
    case kAdd: return d.add(a, b);
    case kSub: return d.sub(a, b);
    case kShl: return d.shl(a, b);
    case kAShr: return d.ashr(a, b);
    case kLShr: return d.lshr(a, b);
    case kAnd: return d.bit_and(a, b);
    case kXor: return d.bit_xor(a, b);
    case kOr: return d.bit_or(a, b);
    case kAbs: return d.choose(is_negative(d, a), d.sub(number(d, a, 0), a), a);
    case kSMax: return d.choose(d.slt(a, b), b, a);
    case kSMin: return d.choose(d.slt(a, b), a, b);
    case kUMax: return d.choose(d.ult(a, b), b, a);
    case kUMin: return d.choose(d.ult(a, b), a, b);
    case kSExt: return d.sext(a, width);
    case kWidth: return d.constant(WideInt(width, argument.width));
    case kPrecision: return d.constant(WideInt(width, float_precision(argument.format)));
    case kLog2:  // rounds down, and gives 0 for 0
      return resize(d, d.sub(number(d, a, argument.width - 1), d.leading_zeros(d.bit_or(a, number(d, a, 1)))),
                    width);
    case kLeadingZeros: return resize(d, d.leading_zeros(a), width);
    case kTrailingZeros: return resize(d, d.trailing_zeros(a), width);
    case kPopCount: return resize(d, d.popcount(a), width);
    case kSignBits: return resize(d, count_sign_bits(d, a), width);
    default: return resize(d, a, width);  // zext, trunc and the known ones
  }
}

template <semantics::Domain D>
typename D::Bool is_normal(D& d, FloatFormat format, const typename D::Bits& a) {
  const WideInt least = WideInt::one_bit(float_width(format), float_precision(format) - 1);
  const auto size = semantics::magnitude(d, a);
  return d.both(d.negate(d.ult(size, d.constant(least))),
                d.ult(size, d.constant(Float::infinity(format).bits())));
}

// Whether the float and its reciprocal are both normal powers of two.
template <semantics::Domain D>
typename D::Bool has_exact_inverse(D& d, FloatFormat format, const typename D::Bits& a) {
  const uint32_t width = float_width(format);
  const WideInt least = WideInt::one_bit(width, float_precision(format) - 1);
  const auto size = semantics::magnitude(d, a);
  const auto is_in_range = d.both(d.negate(d.ult(size, d.constant(least))),
                                  d.ult(size, d.constant(Float::infinity(format).bits() - least)));
  return d.both(is_in_range, semantics::is_zero(d, d.bit_and(a, d.constant(least - WideInt(width, 1)))));
}

// Tests of profit have no meaning here, and `isNotPoison` and `isNotUndefOrPoison` are true of
// every number. `hasInvalidNull` and `keepsSubnormals` speak of the environment, which only the caller knows.
template <semantics::Domain D>
typename D::Bool condition_meaning(D& d, Builtin builtin, const semantics::LaneType& argument,
                                   const typename D::Bits& a, const typename D::Bits& b) {
  using enum Builtin;
  using namespace semantics;
  const auto at_most_one_bit = [&](const auto& x) {
    return is_zero(d, d.bit_and(x, d.sub(x, number(d, x, 1))));
  };
  const auto fits = [&](Opcode op, Flags flag) { return d.negate(violates(d, op, flag, a, b)); };
  switch (builtin) {
    case kNot: return is_zero(d, a);
    case kBoth: return d.negate(is_zero(d, d.bit_and(a, b)));
    case kEither: return d.negate(is_zero(d, d.bit_or(a, b)));
    case kEq:
    case kSameAddress: return d.equal(a, b);
    case kNe:
    case kIsKnownNe: return differ(d, a, b);
    case kSlt:
    case kIsKnownSlt: return d.slt(a, b);
    case kSle:
    case kIsKnownSle: return d.negate(d.slt(b, a));
    case kSgt: return d.slt(b, a);
    case kSge: return d.negate(d.slt(a, b));
    case kUlt:
    case kIsKnownUlt: return d.ult(a, b);
    case kUle:
    case kIsKnownUle: return d.negate(d.ult(b, a));
    case kUgt: return d.ult(b, a);
    case kUge: return d.negate(d.ult(a, b));
    case kIsSignBit: return d.equal(a, sign_bit(d, a));
    case kIsShiftedMask:  // one run of ones: adding its lowest bit clears it
      return d.both(d.negate(is_zero(d, a)),
                    is_zero(d, d.bit_and(a, d.add(a, d.bit_and(a, d.sub(number(d, a, 0), a))))));
    case kHasExactInverse: return has_exact_inverse(d, argument.format, a);
    case kIsNormal: return is_normal(d, argument.format, a);
    case kIsPowerOf2: return d.both(d.negate(is_zero(d, a)), at_most_one_bit(a));
    case kIsPowerOf2OrZero: return at_most_one_bit(a);
    case kIsNonZero: return d.negate(is_zero(d, a));
    case kIsNonNegative: return d.negate(is_negative(d, a));
    case kIsNegative: return is_negative(d, a);
    case kMaskedValueIsZero:
    case kHaveNoCommonBits: return is_zero(d, d.bit_and(a, b));
    case kMaskedValueIsOnes: return d.equal(d.bit_and(a, b), b);
    case kHasSignBits: return d.ult(b, count_sign_bits(d, a));
    case kNoSignedAddOverflow: return fits(Opcode::kAdd, Flags::kNsw);
    case kNoSignedSubOverflow: return fits(Opcode::kSub, Flags::kNsw);
    case kNoSignedMulOverflow: return fits(Opcode::kMul, Flags::kNsw);
    case kNoSignedShlOverflow: return fits(Opcode::kShl, Flags::kNsw);
    case kNoUnsignedAddOverflow: return fits(Opcode::kAdd, Flags::kNuw);
    case kNoUnsignedSubOverflow: return fits(Opcode::kSub, Flags::kNuw);
    case kNoUnsignedMulOverflow: return fits(Opcode::kMul, Flags::kNuw);
    case kNoUnsignedShlOverflow: return fits(Opcode::kShl, Flags::kNuw);
    default: return d.truth(true);
  }
}

// `argument` is the type of the first argument, and `width` that of the result.
template <semantics::Domain D>
typename D::Bits meaning(D& d, Builtin builtin, const semantics::LaneType& argument, uint32_t width,
                         std::span<const typename D::Bits> arguments) {
  if (!info(builtin).is_condition())
    return function_meaning(d, builtin, argument, width, arguments.front(), arguments.back());
  return semantics::as_bit(d, condition_meaning(d, builtin, argument, arguments.front(), arguments.back()));
}

}  // namespace theriac::rules
