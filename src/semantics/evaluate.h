// What each lane-wise operation means, written once for the folder, the interpreter and the prover.
//
// A definition branches on the operation and never on a value, so a domain of solver terms can run it.
// Choices are the caller's: the values of undef and freeze, the bits of a NaN (see `chooses_nan`), and the
// sign of a zero under `nsz`. So is the provenance of pointers, which are plain addresses here.
#pragma once

#include <optional>
#include <span>

#include "semantics/concrete.h"
#include "semantics/floats.h"
#include "semantics/integers.h"

namespace theriac::semantics {

// Whether `evaluate` defines the opcode, or for a call the intrinsic.
bool is_lane_wise(Opcode op, Intrinsic intrinsic = {});
// Whether a NaN result may have either sign and any of several payloads.
bool chooses_nan(const Operation& op);

// The operation with which a `vector.reduce` intrinsic joins two lanes, without its types.
Operation reduction_step(Intrinsic reduction);

// The result for operands that are not poison, before `nnan` and `ninf`.
template <Domain D>
Lane<D> compute(D& d, const Operation& op, std::span<const Lane<D>> in) {
  const auto& a = in.front().bits;
  const auto& b = in.back().bits;
  if (is_integer_binary(op.op)) return {wrapping(d, op.op, a, b), violates(d, op.op, op.flags, a, b)};
  if (op.op == Opcode::kICmp) return icmp(d, op, a, b);
  if (op.op == Opcode::kCall) {
    return op.operand.is_float() ? Lane<D>{float_intrinsic(d, op, in), d.truth(false)}
                                 : integer_intrinsic(d, op, in);
  }
  const bool is_arithmetic = op.op != Opcode::kBitCast && (op.operand.is_float() || op.result.is_float());
  return is_arithmetic ? float_instruction(d, op, in) : integer_cast(d, op, a);
}

// Poison in the arm that is not chosen has no effect.
template <Domain D>
Lane<D> select(D& d, const Lane<D>& condition, const Lane<D>& a, const Lane<D>& b) {
  const auto is_false = is_zero(d, condition.bits);
  const auto arm_poison = d.either(d.both(is_false, b.poison), d.both(d.negate(is_false), a.poison));
  return {d.choose(is_false, b.bits, a.bits), d.either(condition.poison, arm_poison)};
}

// The operands of a call are its arguments.
template <Domain D>
Outcome<D> evaluate(D& d, const Operation& op, std::span<const Lane<D>> in) {
  Lane<D> result = op.op == Opcode::kSelect ? select(d, in[0], in[1], in[2]) : compute(d, op, in);
  const auto poison_if = [&](const typename D::Bool& condition) {
    result.poison = d.either(result.poison, condition);
  };
  if (op.op != Opcode::kSelect) {
    for (const Lane<D>& operand : in) {
      poison_if(operand.poison);
      if (op.operand.is_float() && d.width(operand.bits) == op.operand.width)
        poison_if(breaks_fast_math(d, op.flags, op.operand.format, operand.bits));
    }
  }
  if (op.result.is_float()) poison_if(breaks_fast_math(d, op.flags, op.result.format, result.bits));
  return {result.bits, result.poison,
          is_integer_division(op.op) ? division_traps(d, op.op, in[0], in[1]) : d.truth(false)};
}

// The type of one lane, unless it is an aggregate or the like.
std::optional<LaneType> lane_type(const TypeTable& types, TypeId type);

using ConcreteLane = Lane<ConcreteDomain>;
using ConcreteOutcome = Outcome<ConcreteDomain>;

// `evaluate` for the domain of plain numbers, compiled once.
ConcreteOutcome evaluate(const Operation& op, std::span<const ConcreteLane> in);

}  // namespace theriac::semantics
