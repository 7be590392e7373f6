#include "passes/inline/strict_floats.h"

#include <fmt/format.h>

#include "ir/builder.h"
#include "ir/views.h"

namespace theriac {
namespace {

// The types that the name of a constrained intrinsic ends in.
enum class Suffix : uint8_t { kResult, kOperand, kResultAndOperand, kResultAndExponent };

struct ConstrainedForm {
  std::string_view name;
  Suffix suffix = Suffix::kResult;
  bool rounds = true;  // whether it takes a rounding mode
};

// Nothing if the intrinsic neither rounds nor raises an exception.
std::optional<ConstrainedForm> form_of(Intrinsic id) {
  using enum Intrinsic;
  const std::string_view name = intrinsic_name(id);
  switch (id) {
      // clang-format off
    case kSqrt: case kFma: case kFMulAdd: case kRint: case kNearbyInt: case kSin: case kCos: case kTan:
    case kExp: case kExp2: case kLog: case kLog2: case kLog10: case kPow: case kPowI:
      return ConstrainedForm{name};
    case kMinNum: case kMaxNum: case kMinimum: case kMaximum: case kFloor: case kCeil: case kTrunc:
    case kRound: case kRoundEven:
      return ConstrainedForm{name, Suffix::kResult, false};
    case kLRint: case kLLRint: return ConstrainedForm{name, Suffix::kResultAndOperand};
    case kLRound: case kLLRound: return ConstrainedForm{name, Suffix::kResultAndOperand, false};
    // clang-format on
    case kLdexp: return ConstrainedForm{name, Suffix::kResultAndExponent};
    default: return std::nullopt;
  }
}

std::optional<ConstrainedForm> form_of(Opcode op) {
  using enum Opcode;
  const std::string_view name = opcode_name(op);
  if (is_float_binary(op)) return ConstrainedForm{name};
  if (op == kFCmp) return ConstrainedForm{name, Suffix::kOperand, false};
  if (op == kFPTrunc || op == kSIToFP || op == kUIToFP)
    return ConstrainedForm{name, Suffix::kResultAndOperand};
  if (op == kFPExt || op == kFPToSI || op == kFPToUI)
    return ConstrainedForm{name, Suffix::kResultAndOperand, false};
  return std::nullopt;
}

void mark_strict(Editor& edit, InstId call) {
  Module& module = edit.module();
  CallSite site = CallRef(edit.function(), call).site();
  AttributeSet attributes = module.attributes.function(site.attributes);
  attributes.add(Attribute::kStrictFp);
  site.attributes = module.attributes.with(site.attributes, kFunctionSlot, attributes);
  edit.set_call_site(call, site);
}

std::string name_for(const Function& fn, const ConstrainedForm& form, TypeId result,
                     std::span<const Value> operands) {
  const auto suffix_of = [&](TypeId type) { return "." + mangled_type(fn.types(), type); };
  std::string name = fmt::format("llvm.experimental.constrained.{}", form.name);
  if (form.suffix != Suffix::kOperand) name += suffix_of(result);
  if (form.suffix == Suffix::kResultAndExponent) return name + suffix_of(fn.type_of(operands.back()));
  return form.suffix == Suffix::kResult ? name : name + suffix_of(fn.type_of(operands.front()));
}

void constrain(Editor& edit, InstId id, const ConstrainedForm& form) {
  const Function& fn = edit.function();
  Module& module = edit.module();
  SmallVector<Value> arguments(fn[id].op == Opcode::kCall ? CallRef(fn, id).arguments() : fn.operands(id));
  const std::string name = name_for(fn, form, fn[id].type, arguments);
  const auto add_word = [&](std::string_view word) {
    arguments.push_back(module.constants.metadata(module.metadata.string(word)));
  };
  if (fn[id].op == Opcode::kFCmp) add_word(predicate_name(fn[id].predicate()));
  if (form.rounds) add_word("round.tonearest");
  add_word("fpexcept.ignore");

  SmallVector<TypeId> parameters;
  for (const Value argument : arguments) parameters.push_back(fn.type_of(argument));
  const GlobalId callee =
      module.find_or_create({.name = name,
                             .kind = GlobalKind::kFunction,
                             .address_type = module.types.pointer(module.layout().program_address_space()),
                             .value_type = module.types.function(fn[id].type, parameters)});
  const InstId call = Builder(edit, id).call(callee, arguments);
  mark_strict(edit, call);
  edit.replace(id, call);
}

}  // namespace

void constrain_float_operations(Editor& edit) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Opcode op = fn[id].op;
      const Predicate predicate = op == Opcode::kFCmp ? fn[id].predicate() : Predicate::kFOeq;
      const std::optional<ConstrainedForm> form =
          op == Opcode::kCall ? form_of(intrinsic_of(fn, id)) : form_of(op);
      if (predicate == Predicate::kFTrue || predicate == Predicate::kFFalse) {
        // `fcmp true` and `fcmp false` have no constrained form, and need none.
        edit.replace(id, fn.constants().splat(fn[id].type, Value::boolean(predicate == Predicate::kFTrue)));
      } else if (form) {
        constrain(edit, id, *form);
      } else if (is_call_like(op)) {
        mark_strict(edit, id);
      }
    }
  }
}

}  // namespace theriac
