// Today's LangRef: poison in an operand makes the whole result poison.
#pragma once

#include "semantics/poison/definition.h"

namespace theriac::semantics {

template <Domain D>
Masked<D> value_result(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  const auto bits = run_on(c.d, op, a.bits, b.bits).bits;
  return masked(c.d, bits, all_if(c.d, has_poison(c.d, a, b), bits));
}

}  // namespace theriac::semantics
