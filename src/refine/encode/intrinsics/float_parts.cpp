// The intrinsics that take a float apart, or turn it into an integer.
#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

const Operand& float_argument(const ModelledCall& call) {
  const TypeTable& types = call.context.types();
  call.require(call.argument_count() == 1);
  call.require(types[types.scalar(call.callee.arguments[0].type)].is_float());
  return call.callee.arguments[0];
}

bool is_integer_for(const TypeTable& types, TypeId integers, TypeId floats) {
  return types.integer_width(types.scalar(integers)) != 0 && types[integers].count == types[floats].count;
}

// A number that does not fit gives any result, but not poison.
Lanes nearest_integer(const ModelledCall& call) {
  Context& context = call.context;
  Operand number = float_argument(call);
  call.require(is_integer_for(context.types(), call.type(), number.type));
  for (Lane& lane : number.lanes) lane.clear_poison();
  const bool rounds_away = call.is_named("lround") || call.is_named("llround");
  number.lanes = context.operations.intrinsic(rounds_away ? Intrinsic::kRound : Intrinsic::kRint,
                                              Flags::kNone, number.type, {&number, 1});
  Lanes result = context.operations.instruction({Opcode::kFPToSI, call.type()}, {&number, 1});
  for (size_t i = 0; i < result.size(); ++i) {
    const Lane& original = call.lanes(0)[i];
    const Term any =
        context.world.choice(context.side, {.name = "out of range"}, result[i].bits.width(), original.bits);
    result[i] = {ite(result[i].poison, any, result[i].bits), original.poison};
  }
  return result;
}

Lanes fraction_and_exponent(const ModelledCall& call) {
  constexpr uint32_t kLeastExponentWidth = 16;
  Context& context = call.context;
  const TypeTable& types = context.types();
  const Operand& number = float_argument(call);
  const std::span<const TypeId> parts = types[call.type()].members;
  call.require(parts.size() == 2 && parts[0] == number.type && is_integer_for(types, parts[1], parts[0]) &&
               keeps_subnormals(context));
  const uint32_t width = types.integer_width(types.scalar(parts[1]));
  call.require(width >= kLeastExponentWidth);
  const FloatFormat format = types[types.scalar(number.type)].format;
  const uint32_t fraction_width = float_precision(format) - 1;
  const uint32_t field_width = float_width(format) - 1 - fraction_width;
  // The exponent field of the numbers from a half up to one.
  const uint64_t half = (uint64_t{1} << (field_width - 1)) - 2;
  // An infinity stays as it is, and a NaN becomes any that arithmetic could make of it.
  const Lanes special =
      context.operations.intrinsic(Intrinsic::kTrunc, Flags::kNone, number.type, {&number, 1});
  Lanes fractions;
  Lanes exponents;
  for (const Lane& lane : number.lanes) {
    const Term stored = extract(lane.bits, 0, fraction_width);
    const Term field = extract(lane.bits, fraction_width, field_width);
    const Term zeros = smt::TermDomain::leading_zeros(stored);
    const Term normalized =
        ite(is_zero(field), binary(smt::Op::kShl, stored, zeros + zeros.number(1)), stored);
    const Term sign = extract(lane.bits, lane.bits.width() - 1, 1);
    const Term fraction = concat(sign, concat(context.terms.number(field_width, half), normalized));
    const Term zero = context.terms.number(width, 0);
    const Term exponent = ite(is_zero(field), zero - zext(zeros, width), zext(field, width)) -
                          context.terms.number(width, half);
    const Term is_special = is_zero(~field);
    const Term is_nought = is_zero(field) && is_zero(stored);
    const Term any = context.world.choice(context.side, {.name = "exponent"}, width, lane.bits);
    fractions.push_back(
        {ite(is_special, special[fractions.size()].bits, ite(is_nought, lane.bits, fraction)), lane.poison});
    exponents.push_back({ite(is_special, any, ite(is_nought, zero, exponent)), lane.poison});
  }
  fractions.insert(fractions.end(), exponents.begin(), exponents.end());
  return fractions;
}

// These two hold a `half` in an `i16`.
Lanes to_half(const ModelledCall& call) {
  call.require(call.type() == kI16 && call.context.types()[float_argument(call).type].is_float());
  return call.context.operations.instruction({Opcode::kFPTrunc, float_type(FloatFormat::kHalf)},
                                             call.callee.arguments);
}

Lanes from_half(const ModelledCall& call) {
  call.require(call.argument_count() == 1 && call.callee.arguments[0].type == kI16 &&
               call.context.types()[call.type()].is_float());
  const Operand number{float_type(FloatFormat::kHalf), call.lanes(0)};
  return call.context.operations.instruction({Opcode::kFPExt, call.type(), call.context.inst().flags},
                                             {&number, 1});
}

}  // namespace

ValueModel find_float_model(std::string_view name) {
  static constexpr auto kModels = std::to_array<NamedModel>({{"lround", nearest_integer},
                                                             {"llround", nearest_integer},
                                                             {"lrint", nearest_integer},
                                                             {"llrint", nearest_integer},
                                                             {"frexp", fraction_and_exponent},
                                                             {"convert.to.fp16", to_half},
                                                             {"convert.from.fp16", from_half}});
  return model_named(name, kModels);
}

}  // namespace theriac::refine
