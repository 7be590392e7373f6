// `llvm.experimental.constrained.*`: the plain operation under a rounding mode, and its exceptions.
//
// The mode of the machine is an input that may change at each event. Exceptions are not values. An operation
// that may raise one is a claim, which the target may make only on the operands of the source and between the
// same events. If it is strict, it is also a safeguard, which the target must keep.
#include <fmt/format.h>

#include <algorithm>

#include "ir/call.h"
#include "refine/encode/intrinsics/value_models.h"
#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

constexpr std::string_view kConstrainedPrefix = "experimental.constrained.";
// In the order of `Rounding`.
constexpr auto kRoundingNames = std::to_array<std::string_view>(
    {"round.tonearest", "round.tonearestaway", "round.towardzero", "round.downward", "round.upward"});
constexpr std::array kRoundingIntrinsics = {Intrinsic::kRoundEven, Intrinsic::kRound, Intrinsic::kTrunc,
                                            Intrinsic::kFloor, Intrinsic::kCeil};
constexpr uint32_t kSubjectWidth = 64;

// The operation that a constrained intrinsic stands for.
struct PlainOperation {
  std::string_view name;
  Opcode op;
  Intrinsic intrinsic;
  size_t arity;
  bool rounds;  // the first string is a rounding mode
};

constexpr auto kPlainOperations = [] {
  using enum Intrinsic;
  return std::to_array<PlainOperation>({
      {"fadd", Opcode::kFAdd, {}, 2, true},
      {"fsub", Opcode::kFSub, {}, 2, true},
      {"fmul", Opcode::kFMul, {}, 2, true},
      {"fdiv", Opcode::kFDiv, {}, 2, true},
      {"frem", Opcode::kFRem, {}, 2, true},
      {"fcmp", Opcode::kFCmp, {}, 2, false},
      {"fcmps", Opcode::kFCmp, {}, 2, false},
      {"fptrunc", Opcode::kFPTrunc, {}, 1, true},
      {"fpext", Opcode::kFPExt, {}, 1, false},
      {"fptosi", Opcode::kFPToSI, {}, 1, false},
      {"fptoui", Opcode::kFPToUI, {}, 1, false},
      {"sitofp", Opcode::kSIToFP, {}, 1, true},
      {"uitofp", Opcode::kUIToFP, {}, 1, true},
      {"fma", Opcode::kCall, kFma, 3, true},
      {"fmuladd", Opcode::kCall, kFMulAdd, 3, true},
      {"sqrt", Opcode::kCall, kSqrt, 1, true},
      {"rint", Opcode::kCall, kRint, 1, true},
      {"nearbyint", Opcode::kCall, kNearbyInt, 1, true},
      {"floor", Opcode::kCall, kFloor, 1, false},
      {"ceil", Opcode::kCall, kCeil, 1, false},
      {"trunc", Opcode::kCall, kTrunc, 1, false},
      {"round", Opcode::kCall, kRound, 1, false},
      {"roundeven", Opcode::kCall, kRoundEven, 1, false},
      {"minnum", Opcode::kCall, kMinNum, 2, false},
      {"maxnum", Opcode::kCall, kMaxNum, 2, false},
      {"minimum", Opcode::kCall, kMinimum, 2, false},
      {"maximum", Opcode::kCall, kMaximum, 2, false},
  });
}();

const PlainOperation* plain_operation_named(std::string_view name) {
  if (!name.starts_with(kConstrainedPrefix)) return nullptr;
  name.remove_prefix(kConstrainedPrefix.size());
  const auto* found = std::ranges::find_if(
      kPlainOperations, [&](const PlainOperation& one) { return is_of_family(name, one.name); });
  return found == kPlainOperations.end() ? nullptr : &*found;
}

class ConstrainedCall {
 public:
  explicit ConstrainedCall(const ModelledCall& call)
      : call_(call),
        context_(call.context),
        plain_(*plain_operation_named(call.name())),
        domain_(context_.terms) {
    call.require(call.argument_count() ==
                 plain_.arity + (plain_.rounds || plain_.op == Opcode::kFCmp ? 2 : 1));
    operands_ = std::span(call.callee.arguments).first(plain_.arity);
    check_types();
  }

  Lanes run() {
    const std::string_view behavior = text(call_.argument_count() - 1);
    const bool is_ignored = behavior == "fpexcept.ignore";
    call_.require(is_ignored || behavior == "fpexcept.maytrap" || behavior == "fpexcept.strict");
    const Term mode = rounding_mode();
    if (!is_ignored || !mode.is_constant())
      call_.promises.note_hidden_access(call_.state, MemoryRegion::kInaccessible,
                                        is_ignored ? ModRef::kRead : ModRef::kReadWrite, context_.always());
    if (!is_ignored) note_exceptions(behavior == "fpexcept.strict");
    return compute(mode, context_.inst().flags);
  }

 private:
  std::string_view text(size_t argument) const {
    const Function& fn = context_.fn();
    const Value value = CallRef(fn, context_.current).argument(argument);
    call_.require(fn.constants().kind(value) == ConstantKind::kMetadata);
    return fn.module().metadata.text(MetadataId(fn.constants()[value].extra));
  }

  void check_types() {
    const TypeTable& types = context_.types();
    const Type& from = types[types.scalar(operands_[0].type)];
    const Type& to = types[types.scalar(call_.type())];
    const bool is_from_integer = plain_.op == Opcode::kSIToFP || plain_.op == Opcode::kUIToFP;
    const bool is_to_integer =
        plain_.op == Opcode::kFPToSI || plain_.op == Opcode::kFPToUI || plain_.op == Opcode::kFCmp;
    call_.require(
        (is_from_integer ? from.is_integer() : from.is_float()) &&
        (is_to_integer ? to.is_integer() : to.is_float()) &&
        call_.result_slots().size() == operands_[0].lanes.size() &&
        (is_cast(plain_.op) ||
         (plain_.op == Opcode::kFCmp ? to.bits == 1 : call_.type() == operands_[0].type)) &&
        std::ranges::all_of(operands_, [&](const Operand& one) { return one.type == operands_[0].type; }));
  }

  Term mode_number(Rounding mode) const {
    return context_.terms.number(smt::kRoundingWidth, static_cast<uint64_t>(mode));
  }

  Term mode_after(Term event) {
    const Term any = context_.world.input({.name = "rounding mode"}, smt::kRoundingWidth, {&event, 1});
    return ite(ule(any, mode_number(Rounding::kUp)), any, any.number(0));
  }

  // A mode that is stated must be the machine's. An optimizer may speculate an operation all the same, so a
  // target that states one anew is not known to be wrong.
  Term rounding_mode() {
    if (!plain_.rounds) return mode_number(Rounding::kNearestEven);
    const Term actual = mode_after(call_.state.last_event);
    context_.approximate(call_.state, Direction::kStricter,
                         !equal(actual, mode_after(context_.world.label(0))),
                         "which calls change the rounding mode");
    const std::string_view name = text(plain_.arity);
    if (name == "round.dynamic") {
      for (size_t i = 1; i < kRoundingNames.size(); ++i) {
        context_.world.circumstances.push_back({call_.state.when() && equal(actual, mode_number(Rounding(i))),
                                                fmt::format("the rounding mode is `{}`", kRoundingNames[i])});
      }
      return actual;
    }
    const auto index = std::ranges::find(kRoundingNames, name) - kRoundingNames.begin();
    call_.require(std::cmp_less(index, kRoundingNames.size()));
    const Term stated = mode_number(Rounding(index));
    if (context_.is_source()) {
      context_.undefined_if(call_.state, !equal(actual, stated), "the machine has another rounding mode");
    } else {
      context_.claim(call_.state, {"rounding mode", "a stated rounding mode", !equal(actual, stated)});
    }
    return stated;
  }

  Lanes compute(Term mode, Flags flags) {
    Operations& operations = context_.operations;
    if (plain_.intrinsic == Intrinsic::kRint || plain_.intrinsic == Intrinsic::kNearbyInt) {
      Lanes result;
      for (size_t i = 0; i < kRoundingIntrinsics.size(); ++i) {
        const Term applies = equal(mode, mode_number(Rounding(i)));
        if (applies.is_false()) continue;
        const Lanes own = operations.intrinsic(kRoundingIntrinsics[i], flags, call_.type(), operands_);
        result = result.empty() ? own : choose(applies, own, result);
      }
      return result;
    }
    uint32_t extra = 0;
    if (plain_.op == Opcode::kFCmp) {
      const std::optional<Predicate> predicate = predicate_named(Opcode::kFCmp, text(plain_.arity));
      call_.require(predicate.has_value());
      extra = static_cast<uint32_t>(*predicate);
    }
    operations.set_rounding(mode);
    Lanes result = plain_.op == Opcode::kCall
                       ? operations.intrinsic(plain_.intrinsic, flags, call_.type(), operands_)
                       : operations.instruction({plain_.op, call_.type(), flags, extra}, operands_);
    operations.set_rounding({});
    return result;
  }

  // The operation on one lane, without the choices that the result has.
  semantics::Lane<smt::TermDomain> bare_result(Rounding mode, size_t lane) {
    SmallVector<semantics::Lane<smt::TermDomain>, 3> in;
    for (const Operand& operand : operands_) in.push_back({operand.lanes[lane].bits, context_.never()});
    domain_.rounding = mode_number(mode);
    const semantics::Operation op{.op = plain_.op,
                                  .intrinsic = plain_.intrinsic,
                                  .operand = context_.slots(operands_[0].type)[0].type,
                                  .result = call_.result_slots()[0].type};
    return semantics::compute<smt::TermDomain>(domain_, op, in);
  }

  // This may hold where no exception is raised, which only makes the comparison stricter.
  Term may_raise(size_t lane) {
    const LaneType from = context_.slots(operands_[0].type)[0].type;
    const LaneType to = call_.result_slots()[0].type;
    const auto is_infinite = [&](FloatFormat format, Term bits) {
      return semantics::breaks_fast_math(domain_, Flags::kNoInfs, format, bits);
    };
    Term raises = context_.terms.truth(plain_.intrinsic == Intrinsic::kFMulAdd);
    Term has_nan = context_.never();
    Term has_infinity = context_.never();
    for (const Operand& operand : from.is_float() ? operands_ : std::span<const Operand>()) {
      const Term bits = operand.lanes[lane].bits;
      raises = raises || context_.operations.is_in_float_class(from.format, bits, kSignalingNanClass);
      has_nan = has_nan || semantics::is_nan(domain_, from.format, bits);
      has_infinity = has_infinity || is_infinite(from.format, bits);
    }
    if (plain_.op == Opcode::kFCmp) return plain_.name == "fcmps" ? has_nan : raises;
    const Term first = operands_[0].lanes[lane].bits;
    const auto [down, is_out_of_range] = bare_result(Rounding::kDown, lane);
    if (!to.is_float() || plain_.intrinsic == Intrinsic::kRint) {
      const Term is_whole =
          domain_.float_equal(from.format, domain_.round(from.format, first, Rounding::kDown), first);
      return raises || is_out_of_range || (!is_whole && !has_nan);
    }
    const Term is_nan = semantics::is_nan(domain_, to.format, down);
    const Term is_exact =
        is_nan || domain_.float_equal(to.format, down, bare_result(Rounding::kUp, lane).bits);
    // Whether `fma(0, inf, NaN)` is invalid depends on the machine.
    const Term is_invalid = is_nan && (!has_nan || (has_infinity && context_.terms.truth(plain_.arity == 3)));
    return raises || !is_exact || is_invalid || (is_infinite(to.format, down) && !has_infinity);
  }

  void note_exceptions(bool is_strict) {
    const TypeTable& types = context_.types();
    const std::string key =
        fmt::format("{} {}{}", plain_.name, signature_of(types, types.scalar(operands_[0].type)),
                    signature_of(types, types.scalar(call_.type())));
    const bool commutes =
        plain_.op == Opcode::kFAdd || plain_.op == Opcode::kFMul || plain_.op == Opcode::kFCmp;
    for (size_t lane = 0; lane < operands_[0].lanes.size(); ++lane) {
      std::vector<Term> operands;
      Term is_poison = context_.never();
      for (const Operand& operand : operands_) {
        operands.push_back(context_.world.without_undef(operand.lanes[lane].bits));
        is_poison = is_poison || operand.lanes[lane].poison;
      }
      if (commutes) std::ranges::sort(operands, {}, [](Term term) { return term->id; });
      operands.push_back(call_.state.last_event);
      const Term raises = may_raise(lane);
      context_.claim_without_gain(call_.state, {key, kFloatExceptions, raises || is_poison, operands});
      if (is_strict) {
        context_.note_safeguard(call_.state, {kFloatExceptions, kFloatExceptions, raises && !is_poison,
                                              context_.terms.symbol({.name = key}, kSubjectWidth, operands)});
      }
    }
    // A simulation compares one leg at a time, so it must look here for the other exceptions of this leg.
    if (is_strict && context_.world.guide() != nullptr)
      context_.note_safeguard(call_.state, {kFloatExceptions, kFloatExceptions, context_.never()});
  }

  const ModelledCall& call_;
  Context& context_;
  const PlainOperation& plain_;
  smt::TermDomain domain_;
  std::span<const Operand> operands_;
};

}  // namespace

ValueModel find_constrained_model(std::string_view name) {
  if (plain_operation_named(name) == nullptr) return nullptr;
  return [](const ModelledCall& call) { return ConstrainedCall(call).run(); };
}

}  // namespace theriac::refine
