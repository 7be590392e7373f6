// The first bit-wise definition of the llvm-dev thread "Killing undef and spreading poison" (2016): a bit of
// the result is poison if the poison bits of the operands can change it.
#pragma once

#include "semantics/poison/fillings.h"

namespace theriac::semantics {

template <Domain D>
Masked<D> flip_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  D& d = c.d;
  auto mask = spread(c, op, a, b);
  // The thread's exception, without which `a < a + 1` could not be folded for an `add nsw`.
  if (op.op == Opcode::kICmp)
    mask = d.bit_or(mask, as_bit(d, d.either(is_all_ones(d, a.mask), is_all_ones(d, b.mask))));
  return masked(d, run_on(d, op, a.bits, b.bits).bits, mask);
}

}  // namespace theriac::semantics
