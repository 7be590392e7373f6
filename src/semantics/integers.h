// The integer instructions and intrinsics, on operands that are not poison. See semantics/evaluate.h.
#pragma once

#include <span>
#include <vector>

#include "semantics/domain.h"
#include "semantics/operation.h"

namespace theriac::semantics {

template <Domain D>
typename D::Bits wrapping(D& d, Opcode op, const typename D::Bits& a, const typename D::Bits& b) {
  switch (op) {
    case Opcode::kAdd: return d.add(a, b);
    case Opcode::kSub: return d.sub(a, b);
    case Opcode::kMul: return d.mul(a, b);
    case Opcode::kUDiv: return d.udiv(a, b);
    case Opcode::kSDiv: return d.sdiv(a, b);
    case Opcode::kURem: return d.urem(a, b);
    case Opcode::kSRem: return d.srem(a, b);
    case Opcode::kShl: return d.shl(a, b);
    case Opcode::kLShr: return d.lshr(a, b);
    case Opcode::kAShr: return d.ashr(a, b);
    case Opcode::kAnd: return d.bit_and(a, b);
    case Opcode::kOr: return d.bit_or(a, b);
    default: return d.bit_xor(a, b);
  }
}

template <Domain D>
typename D::Bool shifts_too_far(D& d, const typename D::Bits& amount) {
  return d.negate(d.ult(amount, number(d, amount, d.width(amount))));
}

// Whether the true result of an add, sub, mul or shl is out of range.
template <Domain D>
typename D::Bool overflows(D& d, Opcode op, bool is_signed, const typename D::Bits& a,
                           const typename D::Bits& b) {
  const auto result = wrapping(d, op, a, b);
  if (op == Opcode::kShl) return differ(d, a, is_signed ? d.ashr(result, b) : d.lshr(result, b));
  if (op == Opcode::kMul) return d.product_overflows(a, b, is_signed);
  if (!is_signed) return op == Opcode::kAdd ? d.ult(result, a) : d.ult(a, b);
  return is_negative(d, d.bit_and(d.bit_xor(a, result), d.bit_xor(b, op == Opcode::kAdd ? result : a)));
}

// Whether a binary operation yields poison.
template <Domain D>
typename D::Bool violates(D& d, Opcode op, Flags flags, const typename D::Bits& a,
                          const typename D::Bits& b) {
  auto broken = is_shift(op) ? shifts_too_far(d, b) : d.truth(false);
  if (has(flags, Flags::kNuw)) broken = d.either(broken, overflows(d, op, false, a, b));
  if (has(flags, Flags::kNsw)) broken = d.either(broken, overflows(d, op, true, a, b));
  if (has(flags, Flags::kDisjoint)) broken = d.negate(is_zero(d, d.bit_and(a, b)));
  if (!has(flags, Flags::kExact)) return broken;
  if (is_shift(op)) return d.either(broken, differ(d, a, d.shl(d.lshr(a, b), b)));
  return d.negate(is_zero(d, op == Opcode::kUDiv ? d.urem(a, b) : d.srem(a, b)));
}

// Poison could be any number, so it counts as the one that traps.
template <Domain D>
typename D::Bool division_traps(D& d, Opcode op, const Lane<D>& a, const Lane<D>& b) {
  auto by_zero = d.either(b.poison, is_zero(d, b.bits));
  if (op == Opcode::kUDiv || op == Opcode::kURem) return by_zero;
  const auto may_be_least = d.either(a.poison, d.equal(a.bits, sign_bit(d, a.bits)));
  return d.either(by_zero, d.both(may_be_least, d.equal(b.bits, number(d, b.bits, -1))));
}

template <Domain D>
typename D::Bool compare_integers(D& d, Predicate p, const typename D::Bits& a, const typename D::Bits& b) {
  switch (p) {
    case Predicate::kEq: return d.equal(a, b);
    case Predicate::kNe: return differ(d, a, b);
    case Predicate::kUgt: return d.ult(b, a);
    case Predicate::kUge: return d.negate(d.ult(a, b));
    case Predicate::kUlt: return d.ult(a, b);
    case Predicate::kUle: return d.negate(d.ult(b, a));
    case Predicate::kSgt: return d.slt(b, a);
    case Predicate::kSge: return d.negate(d.slt(a, b));
    case Predicate::kSlt: return d.slt(a, b);
    default: return d.negate(d.slt(b, a));
  }
}

template <Domain D>
Lane<D> icmp(D& d, const Operation& op, const typename D::Bits& a, const typename D::Bits& b) {
  return {as_bit(d, compare_integers(d, op.predicate, a, b)),
          has(op.flags, Flags::kSameSign) ? is_negative(d, d.bit_xor(a, b)) : d.truth(false)};
}

// Also the casts that only move bits: those of pointers, as far as their addresses go, and bitcast.
template <Domain D>
Lane<D> integer_cast(D& d, const Operation& op, const typename D::Bits& a) {
  auto result = op.op == Opcode::kSExt ? d.sext(a, op.result.width) : resize(d, a, op.result.width);
  auto broken = has(op.flags, Flags::kNonNeg) ? is_negative(d, a) : d.truth(false);
  if (has(op.flags, Flags::kNuw)) broken = d.either(broken, differ(d, a, d.zext(result, d.width(a))));
  if (has(op.flags, Flags::kNsw)) broken = d.either(broken, differ(d, a, d.sext(result, d.width(a))));
  return {result, broken};
}

template <Domain D>
typename D::Bits saturating(D& d, Opcode op, bool is_signed, const typename D::Bits& a,
                            const typename D::Bits& b) {
  // A signed result can only leave its range on the side of the first operand, where zero counts as positive.
  const auto limit = is_signed ? d.choose(is_negative(d, a), sign_bit(d, a), d.bit_not(sign_bit(d, a)))
                               : number(d, a, op == Opcode::kSub ? 0 : -1);
  return d.choose(overflows(d, op, is_signed, a, b), limit, wrapping(d, op, a, b));
}

template <Domain D>
typename D::Bits funnel_shift(D& d, bool left, std::span<const Lane<D>> in) {
  const auto width = number(d, in[2].bits, d.width(in[2].bits));
  const auto amount = d.urem(in[2].bits, width);
  const auto rest = d.sub(width, amount);
  return d.bit_or(d.shl(in[0].bits, left ? amount : rest), d.lshr(in[1].bits, left ? rest : amount));
}

// Gathering the bits under a mask takes one round for each bit of the distances that they move (Hacker's
// Delight, 7-4). These are the positions that move in each round, where round i moves by 2^i.
template <Domain D>
std::vector<typename D::Bits> gathering_rounds(D& d, typename D::Bits mask) {
  const uint32_t width = d.width(mask);
  std::vector<typename D::Bits> rounds;
  auto gaps = d.add(d.bit_not(mask), d.bit_not(mask));
  for (uint32_t distance = 1; distance < width; distance *= 2) {
    auto odd = gaps;
    for (uint32_t step = 1; step < width; step *= 2) odd = d.bit_xor(odd, d.shl(odd, number(d, mask, step)));
    const auto moving = rounds.emplace_back(d.bit_and(odd, mask));
    mask = d.bit_or(d.bit_xor(mask, moving), d.lshr(moving, number(d, mask, distance)));
    gaps = d.bit_and(gaps, d.bit_not(odd));
  }
  return rounds;
}

template <Domain D>
typename D::Bits extract_bits(D& d, const typename D::Bits& value, const typename D::Bits& mask) {
  auto bits = d.bit_and(value, mask);
  int64_t distance = 1;
  for (const auto& positions : gathering_rounds(d, mask)) {
    const auto moving = d.bit_and(bits, positions);
    bits = d.bit_or(d.bit_xor(bits, moving), d.lshr(moving, number(d, mask, distance)));
    distance *= 2;
  }
  return bits;
}

// Undoes the rounds of a gathering.
template <Domain D>
typename D::Bits deposit_bits(D& d, typename D::Bits bits, const typename D::Bits& mask) {
  const auto rounds = gathering_rounds(d, mask);
  for (size_t i = rounds.size(); i-- > 0;) {
    const auto moved = d.shl(bits, number(d, mask, int64_t{1} << i));
    bits = d.bit_or(d.bit_and(bits, d.bit_not(rounds[i])), d.bit_and(moved, rounds[i]));
  }
  return d.bit_and(bits, mask);
}

template <Domain D>
Lane<D> integer_intrinsic(D& d, const Operation& op, std::span<const Lane<D>> in) {
  using enum Intrinsic;
  const auto& a = in.front().bits;
  const auto& b = in.back().bits;
  const auto total = [&](const typename D::Bits& bits) { return Lane<D>{bits, d.truth(false)}; };
  const auto flagged = [&](const typename D::Bool& is_edge) {
    return d.both(d.negate(is_zero(d, b)), is_edge);
  };
  const auto checked = [&](Opcode binary, bool is_signed) {
    return total(op.field == 0 ? wrapping(d, binary, a, b)
                               : as_bit(d, overflows(d, binary, is_signed, a, b)));
  };
  const auto three_way = [&](Predicate less) {
    const auto test = [&](Predicate p) {
      return d.zext(as_bit(d, compare_integers(d, p, a, b)), op.result.width);
    };
    return total(d.sub(test(swapped(less)), test(less)));
  };
  switch (op.intrinsic) {
    case kAbs:
      return {d.choose(is_negative(d, a), d.sub(number(d, a, 0), a), a), flagged(d.equal(a, sign_bit(d, a)))};
    case kCtlz: return {d.leading_zeros(a), flagged(is_zero(d, a))};
    case kCttz: return {d.trailing_zeros(a), flagged(is_zero(d, a))};
    case kCtPop: return total(d.popcount(a));
    case kByteSwap: return total(d.reverse(a, 8));
    case kBitReverse: return total(d.reverse(a, 1));
    case kSMin: return total(d.choose(d.slt(a, b), a, b));
    case kSMax: return total(d.choose(d.slt(a, b), b, a));
    case kUMin: return total(d.choose(d.ult(a, b), a, b));
    case kUMax: return total(d.choose(d.ult(a, b), b, a));
    case kFshl: return total(funnel_shift(d, true, in));
    case kFshr: return total(funnel_shift(d, false, in));
    case kPDep: return total(deposit_bits(d, a, b));
    case kPExt: return total(extract_bits(d, a, b));
    case kSAddSat: return total(saturating(d, Opcode::kAdd, true, a, b));
    case kUAddSat: return total(saturating(d, Opcode::kAdd, false, a, b));
    case kSSubSat: return total(saturating(d, Opcode::kSub, true, a, b));
    case kUSubSat: return total(saturating(d, Opcode::kSub, false, a, b));
    case kSShlSat: return {saturating(d, Opcode::kShl, true, a, b), shifts_too_far(d, b)};
    case kUShlSat: return {saturating(d, Opcode::kShl, false, a, b), shifts_too_far(d, b)};
    case kSAddWithOverflow: return checked(Opcode::kAdd, true);
    case kUAddWithOverflow: return checked(Opcode::kAdd, false);
    case kSSubWithOverflow: return checked(Opcode::kSub, true);
    case kUSubWithOverflow: return checked(Opcode::kSub, false);
    case kSMulWithOverflow: return checked(Opcode::kMul, true);
    case kUMulWithOverflow: return checked(Opcode::kMul, false);
    case kSCmp: return three_way(Predicate::kSlt);
    default: return three_way(Predicate::kUlt);
  }
}

}  // namespace theriac::semantics
