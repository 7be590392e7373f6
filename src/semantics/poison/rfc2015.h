// The llvm-dev RFC of 2015. Poison is a whole value, and an operation absorbs it if some bit of the result is
// the same for all fillings. The result is then that of any one filling.
#pragma once

#include "semantics/poison/fillings.h"

namespace theriac::semantics {

// Whether the quotients or remainders of all numbers by this divisor disagree on every bit.
template <Domain D>
typename D::Bool divisor_pins_nothing(D& d, Opcode op, const typename D::Bits& divisor) {
  switch (op) {
    case Opcode::kUDiv: return d.equal(divisor, number(d, divisor, 1));
    case Opcode::kSDiv: return differ(d, divisor, sign_bit(d, divisor));
    case Opcode::kURem: return d.ult(sign_bit(d, divisor), divisor);
    default: return differ(d, divisor, number(d, divisor, 1));
  }
}

template <Domain D>
Masked<D> rfc2015_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  using enum Opcode;
  D& d = c.d;
  if (is_integer_division(op.op)) {
    const auto mask = only_if(d, divisor_pins_nothing(d, op.op, b.bits), a.mask);
    return masked(d, wrapping(d, op.op, c.fill("dividend", {a.bits, d.bit_xor(a.mask, mask)}), b.bits), mask);
  }
  // Elsewhere the results are all the numbers that have the pinned bits.
  const auto free = op.op == kMul
                        ? only_if(d, has_poison(d, a, b), smear_up(d, d.mul(greatest(d, a), greatest(d, b))))
                        : spread(c, op, a, b);
  const auto mask = all_if(d, is_all_ones(d, free), free);
  const Masked<D> results = masked(d, run_on(d, op, a.bits, b.bits).bits, free);
  const bool may_absorb = op.op == kAnd || op.op == kOr || op.op == kMul || op.op == kShl || op.op == kLShr ||
                          (is_cast(op.op) && op.op != kSExt && op.result.width > op.operand.width);
  return {may_absorb ? c.fill("absorbed", {results.bits, d.bit_xor(free, mask)}) : results.bits, mask};
}

template <Domain D>
Selection<D> rfc2015_select(Context<D>& c, const Masked<D>& condition, const Masked<D>& a,
                            const Masked<D>& b) {
  D& d = c.d;
  const auto differ_everywhere = d.either(has_poison(d, a, b), is_all_ones(d, d.bit_xor(a.bits, b.bits)));
  return {d.both(has_poison(d, condition), differ_everywhere),
          is_all_ones(d, c.fill("condition", condition))};
}

}  // namespace theriac::semantics
