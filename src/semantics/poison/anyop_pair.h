// `anyop` as the prototype of 2016 had it. The mask is not the union over all pairs of fillings, but what one
// freely chosen pair for each operand shows. The other bits are those of the first filling of each.
#pragma once

#include <string>

#include "semantics/poison/anyop.h"

namespace theriac::semantics {

// A right operand that changes the left one as little as can be.
inline WideInt transparent_operand(Opcode op, uint32_t width) {
  if (op == Opcode::kMul || op == Opcode::kUDiv || op == Opcode::kSDiv) return {width, 1};
  if (op == Opcode::kSRem) return WideInt::signed_min(width);
  return op == Opcode::kAnd || op == Opcode::kURem ? WideInt::all_ones(width) : WideInt(width, 0);
}

template <Domain D>
Masked<D> anyop_pair_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  // Some pair of a sum or of a bitwise operation shows all the bits of the union.
  const bool reaches_union = is_bitwise(op.op) || op.op == Opcode::kAdd || op.op == Opcode::kSub;
  if (!is_integer_binary(op.op) || (reaches_union && c.needs_only_the_worst()))
    return anyop_result(c, op, a, b);
  D& d = c.d;
  // The choices are offset so that all zeros, which are tried first, keep poison alive: the second filling is
  // then the opposite of the first, and the other operand is one that lets differences through.
  const auto second_filling = [&](std::string_view role, const Masked<D>& x, const typename D::Bits& first) {
    return d.bit_xor(c.fill(role, {number(d, first, 0), x.mask}), d.bit_xor(first, x.mask));
  };
  const auto any_number = [&](std::string_view role, const Masked<D>& x, const WideInt& offset) {
    const bool is_needed = c.known(x.mask) != WideInt(d.width(x.mask), 0);
    return d.bit_xor(c.fill(role, {number(d, x.bits, 0), number(d, x.bits, is_needed ? -1 : 0)}),
                     d.constant(offset));
  };
  const std::string name(opcode_name(op.op));
  const auto a1 = c.fill("left", a);
  // A shift only moves the bits in which the two differ, so the more of them the worse.
  const auto a2 = is_shift(op.op) && c.needs_only_the_worst() ? d.bit_xor(a1, a.mask)
                                                              : second_filling("other left", a, a1);
  auto u = any_number("any right of " + name, a, transparent_operand(op.op, d.width(a1)));
  // No new result, but a way for the prover to follow the shift that such an operation often becomes.
  if (c.needs_only_the_worst() && (op.op == Opcode::kMul || op.op == Opcode::kUDiv)) {
    const auto one = number(d, u, 1);
    const auto amount =
        any_number(op.op == Opcode::kMul ? "any right of shl" : "any right of lshr", a, {d.width(u), 0});
    u = d.bit_xor(u, d.bit_xor(d.shl(one, amount), one));
  }
  const auto b1 = c.fill("right", b);
  const auto b2 = second_filling("other right", b, b1);
  const auto v = any_number(
      "any left of " + name, b,
      is_commutative(op.op) ? transparent_operand(op.op, d.width(a1)) : WideInt::signed_max(d.width(a1)));
  const auto mask = d.bit_or(difference(d, op.op, a1, u, a2, u), difference(d, op.op, v, b1, v, b2));
  return masked(d, wrapping(d, op.op, a1, b1), mask);
}

}  // namespace theriac::semantics
