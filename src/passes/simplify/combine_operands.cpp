// Operands that decide the result of any lane-wise operation: poison, NaNs, and vectors with missing lanes.
#include "base/float.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/simplify/combiner.h"

namespace theriac::simplify {
namespace {

bool is_rounding(Intrinsic id) { return id >= Intrinsic::kFloor && id <= Intrinsic::kRoundEven; }
bool is_float_extreme(Intrinsic id) { return id >= Intrinsic::kMinNum && id <= Intrinsic::kMaximumNum; }

}  // namespace

// An undef or poison lane may take any value. With that of the other lanes, the rules see a splat.
Value Combiner::complete_splats(InstId id) {
  if (!fn.types()[fn[id].type].is_vector()) return {};
  ConstantPool& constants = fn.constants();
  for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
    const Value operand = fn.operand(id, i);
    if (constants.kind(operand) != ConstantKind::kAggregate || !fn.types()[fn.type_of(operand)].is_vector())
      continue;
    const std::span<const Value> lanes = constants[operand].operands;
    const auto is_given = [&](Value lane) { return !constants.is_undef_or_poison(lane); };
    const auto first = std::ranges::find_if(lanes, is_given);
    // A constant expression may be poison, which cannot stand for undef.
    if (first == lanes.end() || !constants.bits_of(*first) ||
        std::ranges::any_of(lanes, [&](Value lane) { return is_given(lane) && lane != *first; }))
      continue;
    edit.set_operand(id, i, constants.splat(fn.type_of(operand), *first));
    return id;
  }
  return {};
}

// Arithmetic on a NaN may always give the preferred NaN, and undef may be one.
Value Combiner::propagate_nan(InstId id) const {
  ConstantPool& constants = fn.constants();
  for (const Value operand : fn.operands(id)) {
    if (!operand.is_pooled()) continue;
    const FloatFormat format = fn.types()[fn.types().scalar(fn[id].type)].format;
    if (format == FloatFormat::kPpcDoubleDouble || format == FloatFormat::kX87) return {};
    const std::optional<WideInt> bits = constants.float_bits(constants.unsplat(operand));
    if (constants.is_undef(operand) || (bits && Float(format, *bits).is_nan()))
      return constants.floating(fn[id].type, Float::preferred_nan(format).bits());
  }
  return {};
}

Value Combiner::combine_arithmetic_call(InstId id) {
  const CallRef call(fn, id);
  const Intrinsic intrinsic = call.intrinsic();
  const ConstantPool& constants = fn.constants();
  if (std::ranges::any_of(call.arguments(), [&](Value argument) { return constants.is_poison(argument); }))
    return fn.constants().poison(fn[id].type);
  if (const Value completed = complete_splats(id)) return completed;
  if (!is_lanewise(intrinsic) || call.has(Attribute::kStrictFp)) return {};
  if (const Value folded = fold_into_selected_constants(id)) return folded;
  const Value first = call.argument(0);
  if (is_rounding(intrinsic)) {
    const bool is_whole = is_rounding(intrinsic_of(fn, first)) || fn.op_of(first) == Opcode::kSIToFP ||
                          fn.op_of(first) == Opcode::kUIToFP;
    return is_whole ? first : Value{};
  }
  if (is_float_extreme(intrinsic) && (first == call.argument(1) || constants.is_undef(call.argument(1))))
    return first;
  const bool spreads_nan = intrinsic == Intrinsic::kFma || intrinsic == Intrinsic::kFMulAdd ||
                           intrinsic == Intrinsic::kMinimum || intrinsic == Intrinsic::kMaximum;
  return spreads_nan ? propagate_nan(id) : Value{};
}

}  // namespace theriac::simplify
