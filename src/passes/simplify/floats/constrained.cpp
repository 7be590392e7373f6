// The constrained intrinsics name the rounding mode that they may assume, and whether their exceptions
// matter. A call is folded if every permitted mode gives the same result, and either no exception is raised
// or none must be kept. Unlike plain arithmetic, they always make a signaling NaN quiet.
#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/simplify/other_intrinsics.h"

namespace theriac::simplify {
namespace {

struct ConstrainedCall {
  bool is_arithmetic() const {
    return name == "fadd" || name == "fsub" || name == "fmul" || name == "fdiv" || name == "frem" ||
           name == "fma" || name == "fmuladd" || name == "sqrt";
  }
  bool may_round_down() const { return rounding.value_or(Rounding::kDown) == Rounding::kDown; }

  std::string_view name;
  SmallVector<Value, 3> operands;
  std::optional<Predicate> predicate;
  std::optional<Rounding> rounding = Rounding::kNearestEven;  // nothing if it is dynamic
  bool keeps_exceptions = true;
};

std::optional<Rounding> rounding_named(std::string_view word) {
  using enum Rounding;
  constexpr auto kNames =
      std::to_array<std::pair<std::string_view, Rounding>>({{"tonearest", kNearestEven},
                                                            {"tonearestaway", kNearestAway},
                                                            {"towardzero", kTowardZero},
                                                            {"downward", kDown},
                                                            {"upward", kUp},
                                                            // These are the names of functions.
                                                            {"roundeven", kNearestEven},
                                                            {"round", kNearestAway},
                                                            {"trunc", kTowardZero},
                                                            {"floor", kDown},
                                                            {"ceil", kUp}});
  const auto* found = std::ranges::find(kNames, word, &std::pair<std::string_view, Rounding>::first);
  return found != kNames.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<ConstrainedCall> as_constrained_call(const Function& fn, InstId id) {
  constexpr std::string_view kFamily = "experimental.constrained.";
  constexpr std::string_view kRounding = "round.";
  const std::string_view name = other_intrinsic_name(fn, id);
  if (!name.starts_with(kFamily)) return std::nullopt;
  ConstrainedCall call = {.name = name.substr(kFamily.size())};
  for (const Value argument : CallRef(fn, id).arguments()) {
    if (fn.constants().kind(argument) != ConstantKind::kMetadata) {
      call.operands.push_back(argument);
      continue;
    }
    const std::string_view word = fn.module().metadata.text(MetadataId(fn.constants()[argument].extra));
    if (word.starts_with(kRounding)) call.rounding = rounding_named(word.substr(kRounding.size()));
    if (word == "fpexcept.ignore" || word == "fpexcept.maytrap") call.keeps_exceptions = false;
    if (!call.predicate) call.predicate = predicate_named(Opcode::kFCmp, word);
  }
  const auto has_first_type = [&](Value operand) {
    return fn.type_of(operand) == fn.type_of(call.operands[0]);
  };
  const bool is_well_typed = !call.operands.empty() && std::ranges::all_of(call.operands, has_first_type);
  return is_well_typed ? std::optional(call) : std::nullopt;
}

struct Computed {
  Float nearest;
  bool is_exact;
};

bool are_equal(const Float& a, const Float& b) { return a.compare(b) == FloatOrder::kEqual; }

// A quad holds the product of two doubles exactly.
bool is_exact_product(const Float& a, const Float& b, const Float& product) {
  constexpr FloatFormat kWide = FloatFormat::kQuad;
  return a.bits().width() <= 64 && are_equal(a.convert(kWide) * b.convert(kWide), product.convert(kWide));
}

// Subtracting the larger operand from a rounded sum is always exact.
Computed checked_sum(const Float& a, const Float& b) {
  const Float sum = a + b;
  return {sum, are_equal(sum - a, b) && are_equal(sum - b, a)};
}

std::optional<Computed> compute_constrained(const ConstrainedCall& call, std::span<const Float> in) {
  const std::string_view name = call.name;
  const Float& a = in[0];
  const Float& b = in.back();
  if (in.size() == 1) {
    if (name == "sqrt") return Computed{a.sqrt(), is_exact_product(a.sqrt(), a.sqrt(), a)};
    const std::optional<Rounding> way =
        name == "rint" || name == "nearbyint" ? call.rounding : rounding_named(name);
    // Only `rint` reports that it has changed the number.
    if (!way || (name == "rint" && call.keeps_exceptions && !are_equal(a.round_to_integral(*way), a)))
      return std::nullopt;
    return Computed{a.round_to_integral(*way), true};
  }
  if (in.size() == 3) {
    if (name != "fma" && name != "fmuladd") return std::nullopt;
    return Computed{a.fused_multiply_add(in[1], b),
                    is_exact_product(a, in[1], a * in[1]) && checked_sum(a * in[1], b).is_exact};
  }
  if (name == "fadd" || name == "fsub") return checked_sum(a, name == "fadd" ? b : -b);
  if (name == "fmul") return Computed{a * b, is_exact_product(a, b, a * b)};
  if (name == "fdiv") return Computed{a / b, is_exact_product(a / b, b, a)};
  return name == "frem" ? std::optional(Computed{a.remainder(b), true}) : std::nullopt;
}

Value fold_constrained(const Function& fn, InstId id, const ConstrainedCall& call) {
  SmallVector<Float, 3> numbers;
  for (const Value operand : call.operands) {
    const std::optional<Float> number = float_constant(fn, operand);
    if (!number || number->is_subnormal()) return {};
    if (call.keeps_exceptions && (number->is_nan() || number->is_infinite())) return {};
    numbers.push_back(*number);
  }
  const TypeId type = fn[id].type;
  if (call.predicate && numbers.size() == 2 && fn.types().scalar(type) == kI1)
    return fn.constants().integer(type, is_true_for(*call.predicate, numbers[0].compare(numbers[1])) ? 1 : 0);
  const std::optional<Computed> result =
      numbers.size() <= 3 ? compute_constrained(call, numbers) : std::nullopt;
  if (!result || type != fn.type_of(call.operands[0]) || result->nearest.is_subnormal()) return {};
  const bool is_ordinary = result->is_exact && !result->nearest.is_nan() && !result->nearest.is_infinite();
  if (!is_ordinary && (call.keeps_exceptions || call.rounding != Rounding::kNearestEven)) return {};
  // A sum that cancels is negative when it is rounded down.
  const bool is_sum = call.name == "fadd" || call.name == "fsub" || numbers.size() == 3;
  if (is_sum && result->nearest.is_zero() && call.may_round_down()) return {};
  return fn.constants().floating(type, result->nearest.bits());
}

// Whether the operation gives its other operand back, if that is in one of these classes.
bool is_neutral_for(const ConstrainedCall& call, const Float& number, FloatClasses classes,
                    bool ignores_sign) {
  if (call.name == "fmul" || call.name == "fdiv")
    return are_equal(number, Float::from_integer(number.format(), WideInt(2, 1), false));
  if ((call.name != "fadd" && call.name != "fsub") || !number.is_zero()) return false;
  // Zeros of opposite signs add up to a negative one only when that is rounded down.
  if (number.is_negative() == (call.name == "fadd"))
    return ignores_sign || !call.may_round_down() || (classes & kPositiveZero) == 0;
  return ignores_sign || call.rounding == Rounding::kDown || (classes & kNegativeZero) == 0;
}

Value skip_neutral_operand(const Function& fn, InstId id, const ConstrainedCall& call) {
  const bool commutes = call.name == "fadd" || call.name == "fmul";
  for (size_t i = commutes ? 0 : 1; call.operands.size() == 2 && i < 2; ++i) {
    const std::optional<Float> number = float_constant(fn, call.operands[i]);
    const Value other = call.operands[1 - i];
    if (!number || !keeps_subnormals(fn, fn[id].type)) continue;
    const FloatClasses classes = possible_classes(fn, other);
    // A subnormal result traps as an underflow even if it is exact.
    const FloatClasses raising = call.keeps_exceptions
                                     ? kSignalingNan | kPositiveSubnormal | mirrored(kPositiveSubnormal)
                                 : fn[id].has(Flags::kNoNans) ? 0
                                                              : kSignalingNan;
    if ((classes & raising) == 0 && is_neutral_for(call, *number, classes, fn[id].has(Flags::kNoSignedZeros)))
      return other;
  }
  return {};
}

// Poison spreads, and so does a NaN, which undef may be.
Value fold_unusual_operand(const Function& fn, TypeId type, const ConstrainedCall& call) {
  const FloatFormat format = fn.types()[fn.types().scalar(type)].format;
  for (const Value operand : call.operands) {
    if (fn.constants().is_poison(operand)) return fn.constants().poison(type);
    const bool is_nan = fn.constants().is_undef(operand) ||
                        (operand.is_constant() && (possible_classes(fn, operand) & ~kNans) == 0);
    if (is_nan && has_ieee_classes(format))
      return fn.constants().floating(type, Float::preferred_nan(format).bits());
  }
  return {};
}

}  // namespace

Value simplify_constrained_call(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  const std::optional<ConstrainedCall> call = as_constrained_call(fn, id);
  if (!call) return {};
  if (!call->keeps_exceptions && fn[id].use_count == 0) {
    edit.erase(id);
    return id;
  }
  if (const Value folded = fold_constrained(fn, id, *call)) return folded;
  const TypeId type = fn[id].type;
  if (!call->is_arithmetic() || type != fn.type_of(call->operands[0]) ||
      !fn.types()[fn.types().scalar(type)].is_float())
    return {};
  const Value spread = call->keeps_exceptions ? Value{} : fold_unusual_operand(fn, type, *call);
  return spread ? spread : skip_neutral_operand(fn, id, *call);
}

bool is_repeatable_constrained_call(const Function& fn, InstId id) {
  const std::optional<ConstrainedCall> call = as_constrained_call(fn, id);
  return call && call->rounding && !call->keeps_exceptions;
}

}  // namespace theriac::simplify
