#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/util/draft.h"
#include "semantics/evaluate.h"

namespace theriac::simplify {
namespace {

// Which NaN is canonical is up to the target.
Value canonical_constant(const Function& fn, TypeId type, Value constant) {
  if (fn.constants().is_undef(constant) || fn.constants().is_zero(constant)) return fn.constants().zero(type);
  if (fn.constants().is_poison(constant)) return constant;
  const std::optional<Float> number = float_constant(fn, constant);
  if (!number || number->is_nan()) return {};
  if (!number->is_subnormal() || keeps_subnormals(fn, type)) return constant;
  const SubnormalInput mode = subnormal_input(fn, fn.types().scalar(type));
  if (mode == SubnormalInput::kItself) return {};
  const Float zero(number->format(), WideInt(number->bits().width(), 0));
  return fn.constants().floating(
      type, zero.with_sign(mode == SubnormalInput::kSignedZero && number->is_negative()).bits());
}

Value fold_canonicalize(const Function& fn, TypeId type, Value constant) {
  if (fn.constants().kind(constant) != ConstantKind::kAggregate)
    return canonical_constant(fn, type, constant);
  SmallVector<Value> lanes(fn.constants()[constant].operands);
  for (Value& lane : lanes) {
    if (!(lane = canonical_constant(fn, fn.types().scalar(type), lane))) return {};
  }
  return fn.constants().aggregate(type, lanes);
}

}  // namespace

Value fold_in_function_mode(const Function& fn, InstId root) {
  using enum Intrinsic;
  const Inst& inst = fn[root];
  const std::span<const Value> inputs = inputs_of(fn, root);
  const Intrinsic intrinsic = intrinsic_of(fn, root);
  if (inputs.empty() || !std::ranges::all_of(inputs, &Value::is_constant)) return {};
  if (intrinsic == kCanonicalize) return fold_canonicalize(fn, inst.type, inputs[0]);
  const std::optional<Float> first = float_constant(fn, inputs[0]);
  const std::optional<semantics::LaneType> result = semantics::lane_type(fn.types(), inst.type);
  if (!first || !result || !semantics::is_lane_wise(inst.op, intrinsic) ||
      first->format() == FloatFormat::kX87 ||
      (result->is_float() && result->format == FloatFormat::kPpcDoubleDouble))
    return {};
  const bool only_sees_bits =
      inst.op == Opcode::kFNeg || intrinsic == kFAbs || intrinsic == kCopySign || intrinsic == kIsFPClass;
  if (!only_sees_bits && !reads_subnormals(fn, fn.type_of(inputs[0]))) return {};

  SmallVector<semantics::ConcreteLane, 3> lanes;
  for (const Value input : inputs) {
    const std::optional<WideInt> bits = fn.constants().bits_of(fn.constants().unsplat(input));
    if (!bits) return {};
    lanes.push_back({*bits, false});
  }
  const semantics::Operation operation = {
      .op = inst.op,
      .intrinsic = intrinsic,
      .predicate = inst.op == Opcode::kFCmp ? inst.predicate() : Predicate{},
      .operand = semantics::LaneType::real(first->format()),
      .result = *result};
  const semantics::ConcreteOutcome outcome =
      semantics::evaluate(operation, std::span(lanes.data(), lanes.size()));
  return outcome.poison ? fn.constants().poison(inst.type)
                        : fn.constants().from_bits(inst.type, outcome.bits);
}

}  // namespace theriac::simplify
