// The second bit-wise definition of 2016: as `flip`, but the known bits of one operand never hide the poison
// of the other. A bit is poison if two fillings of an operand change it for some value of the other operand.
#pragma once

#include "semantics/poison/flip.h"

namespace theriac::semantics {

// A run that traps or shifts too far is left out when the other operand ranges over all numbers.
template <Domain D>
typename D::Bool has_no_result(D& d, Opcode op, const typename D::Bits& a, const typename D::Bits& b) {
  if (is_shift(op)) return shifts_too_far(d, b);
  return is_integer_division(op) ? division_traps<D>(d, op, {a, d.truth(false)}, {b, d.truth(false)})
                                 : d.truth(false);
}

// The bits in which `a op b` and `x op y` differ.
template <Domain D>
typename D::Bits difference(D& d, Opcode op, const typename D::Bits& a, const typename D::Bits& b,
                            const typename D::Bits& x, const typename D::Bits& y) {
  return only_if(d, d.negate(d.either(has_no_result(d, op, a, b), has_no_result(d, op, x, y))),
                 d.bit_xor(wrapping(d, op, a, b), wrapping(d, op, x, y)));
}

// For `sdiv`, `urem` and `srem`, which have no closed form.
template <Domain D>
typename D::Bits searched_anyop_mask(Context<D>& c, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  using Bits = typename D::Bits;
  D& d = c.d;
  const Masked<D> any{number(d, a.bits, 0), number(d, a.bits, -1)};
  const Bits top = greatest(d, a);
  const auto by_dividend = [&](const Bits& x, const Bits& u) {
    // At most one filling overflows, so one of the two extremes has a result to compare with.
    return difference(d, op, x, u, d.choose(has_no_result(d, op, a.bits, u), top, a.bits), u);
  };
  const auto dividend_ceiling = [&] {
    return only_if(d, has_poison(d, a), op == Opcode::kSDiv ? any.mask : smear_down(d, top));
  };
  const auto by_divisor = [&](const Bits& u, const Bits& y) { return difference(d, op, u, y, u, b.bits); };
  const auto divisor_ceiling = [&] {
    const Bits y = greatest(d, b);
    const Bits range = op == Opcode::kURem ? smear_down(d, d.sub(y, number(d, y, 1))) : any.mask;
    return only_if(d, has_poison(d, b), op == Opcode::kSDiv ? range : d.bit_and(range, smear_up(d, y)));
  };
  const Bits first = c.unite({"dividend", op, a, any, by_dividend, dividend_ceiling});
  return d.bit_or(first, c.unite({"divisor", op, any, b, by_divisor, divisor_ceiling}));
}

template <Domain D>
typename D::Bits anyop_mask(Context<D>& c, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  D& d = c.d;
  const auto ones = number(d, a.bits, -1);
  // The least filling of the second operand lets the most bits through.
  const auto with_second = [&](const typename D::Bits& first, const typename D::Bits& second) {
    return d.bit_or(first, only_if(d, has_poison(d, b), second));
  };
  if (is_bitwise(op)) return d.bit_or(a.mask, b.mask);
  switch (op) {
    case Opcode::kAdd:
    case Opcode::kSub:
    case Opcode::kMul: return smear_up(d, d.bit_or(a.mask, b.mask));
    case Opcode::kShl: return with_second(smear_up(d, a.mask), d.shl(ones, b.bits));
    case Opcode::kLShr: return with_second(smear_down(d, a.mask), d.lshr(ones, b.bits));
    case Opcode::kAShr:
      return with_second(smear_down(d, a.mask), d.lshr(d.bit_not(sign_bit(d, ones)), b.bits));
    case Opcode::kUDiv: return with_second(smear_down(d, a.mask), smear_down(d, d.udiv(ones, b.bits)));
    default: return searched_anyop_mask(c, op, a, b);
  }
}

template <Domain D>
Masked<D> anyop_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  if (!is_integer_binary(op.op)) return flip_result(c, op, a, b);
  return masked(c.d, wrapping(c.d, op.op, a.bits, b.bits), anyop_mask(c, op.op, a, b));
}

}  // namespace theriac::semantics
