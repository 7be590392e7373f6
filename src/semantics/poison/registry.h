// Every definition of poison, and the steps that they share. A new one needs only a line in the list.
#pragma once

#include <array>

#include "semantics/poison/anyop.h"
#include "semantics/poison/anyop_pair.h"
#include "semantics/poison/flip.h"
#include "semantics/poison/rfc2015.h"
#include "semantics/poison/semantics.h"
#include "semantics/poison/value.h"

namespace theriac::semantics {

template <Domain D>
inline constexpr std::array kDefinitions = {
    Definition<D>{.name = "value", .result = value_result<D>},
    Definition<D>{.name = "flip", .result = flip_result<D>, .is_bitwise = true, .keeps_plain_bits = true},
    Definition<D>{.name = "anyop", .result = anyop_result<D>, .is_bitwise = true, .keeps_plain_bits = true},
    Definition<D>{
        .name = "anyop-pair", .result = anyop_pair_result<D>, .is_bitwise = true, .keeps_plain_bits = true},
    Definition<D>{.name = "rfc2015", .result = rfc2015_result<D>, .select = rfc2015_select<D>},
};

template <Domain D>
struct MaskedOutcome {
  Masked<D> value;
  typename D::Bool ub;
};

// If some filling traps, so does the operation. Otherwise, if one breaks a flag or shifts too far, the whole
// result is poison. Otherwise the definition decides.
template <Domain D>
MaskedOutcome<D> apply(Context<D>& c, Semantics semantics, const Operation& op, const Masked<D>& a,
                       const Masked<D>& b) {
  D& d = c.d;
  const auto ones = d.constant(WideInt::all_ones(op.result.width));
  const auto is_certain = [&](const typename D::Bool& condition) {
    return c.known(as_bit(d, condition)) == WideInt(1, 1);
  };
  const auto traps = may_trap(d, op.op, a, b);
  const auto violates = is_certain(traps) ? traps : may_violate(c, op, a, b);
  if (is_certain(violates)) return {masked(d, ones, ones), traps};
  Operation plain = op;
  plain.flags = Flags::kNone;
  const Masked<D> result = kDefinitions<D>[semantics.index()].result(c, plain, a, b);
  return {{only_if(d, d.negate(violates), result.bits), d.choose(violates, ones, result.mask)}, traps};
}

}  // namespace theriac::semantics
