// `anyop` as the prototype of 2016 had it. The mask is not the union over all pairs of fillings, but what one
// freely chosen pair for each operand shows. The other bits are those of the first filling of each.
#pragma once

#include "semantics/poison/anyop.h"

namespace theriac::semantics {

template <Domain D>
Masked<D> anyop_pair_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  // Some pair of a sum or of a bitwise operation shows all the bits of the union.
  const bool reaches_union = is_bitwise(op.op) || op.op == Opcode::kAdd || op.op == Opcode::kSub;
  if (!is_integer_binary(op.op) || (reaches_union && c.needs_only_the_worst()))
    return anyop_result(c, op, a, b);
  D& d = c.d;
  // The choices are offset so that all zeros, which are tried first, set the least filling against the
  // greatest beside the real other operand, and so keep poison alive.
  const auto partner = [&](std::string_view role, const Masked<D>& x, const Masked<D>& other) {
    const auto free = c.known(x.mask) == WideInt(d.width(x.mask), 0) ? x.mask : number(d, x.mask, -1);
    return d.bit_xor(c.fill(role, {number(d, x.bits, 0), free}), other.bits);
  };
  const auto a1 = c.fill("left", a);
  // A shift only moves the bits in which the two differ, so the more of them the worse.
  const auto a2 =
      d.bit_xor(is_shift(op.op) && c.needs_only_the_worst() ? a1 : c.fill("other left", a), a.mask);
  const auto u = partner("any right", a, b);
  const auto b1 = c.fill("right", b);
  const auto b2 = d.bit_xor(c.fill("other right", b), b.mask);
  const auto v = partner("any left", b, a);
  const auto mask = d.bit_or(difference(d, op.op, a1, u, a2, u), difference(d, op.op, v, b1, v, b2));
  return masked(d, wrapping(d, op.op, a1, b1), mask);
}

}  // namespace theriac::semantics
