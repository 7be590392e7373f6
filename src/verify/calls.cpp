// The rules for calls.
#include <algorithm>

#include "base/small_vector.h"
#include "ir/named_callee.h"
#include "verify/attributes.h"
#include "verify/function_verifier.h"

namespace theriac {

void FunctionVerifier::verify_call() {
  const CallSite& site = module_.call_sites[inst().call().site];
  const Type& type = types_[site.function_type];
  const Value target = called_value(fn_, id_);
  size_t count = operands_.size() - argument_position(0);
  for (const Bundle bundle : module_.bundles[site.bundles]) count -= bundle.operand_count;

  require(is_pointer(target), "the callee must be a pointer");
  require(inst().type == type.element, "the result does not have the type that the callee returns");
  require(type.variadic ? count >= type.members.size() : count == type.members.size(),
          "the number of arguments does not fit the type of the callee");
  SmallVector<TypeId> arguments;
  for (uint32_t i = 0; i < count; ++i) {
    arguments.push_back(fn_.type_of(operands_[argument_position(i)]));
    require(i >= type.members.size() || type.members[i] == arguments[i] || type.members[i] == kMetadataType,
            "an argument does not have the type of its parameter");
  }
  if (site.attributes)
    verify_attributes(module_, fn_.annotations(id_).source_offset, site.attributes, type.element, arguments);

  if (inst().call().tail == TailKind::kMustTail) verify_must_tail(CallRef(fn_, id_));
  if (module_.constants.kind(target) == ConstantKind::kInlineAsm) verify_inline_asm(target);
  if (target.is_global()) {
    const Global& callee = module_[target.global()];
    if (!callee.is_intrinsic() || callee.is_implicit) return;
    require(callee.value_type == site.function_type,
            "an intrinsic must be called with the type that it is declared with");
    require(callee.intrinsic != Intrinsic::kNone || callee.is_outdated ||
                intrinsic_named(callee.name) == Intrinsic::kNone,
            "this intrinsic cannot have the type that it is declared with");
    verify_intrinsic(CallRef(fn_, id_));
  }
}

void FunctionVerifier::verify_intrinsic(const CallRef& call) {
  const Intrinsic id = call.intrinsic();
  if (id == Intrinsic::kNone) return;
  require(inst().op == Opcode::kCall || id == Intrinsic::kDoNothing, "this intrinsic cannot be invoked");
  const std::span<const Value> arguments = call.arguments();
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (!call.callee_attributes(parameter_slot(i)).has(Attribute::kImmArg)) continue;
    require(module_.constants.is_integer(arguments[i]) ||
                module_.constants.kind(arguments[i]) == ConstantKind::kFloat,
            "this intrinsic needs a plain number for each 'immarg' parameter");
  }
  if (const std::optional<LifetimeRef> marker = as<LifetimeRef>(fn_, id_)) {
    require(AllocaRef::matches(fn_, marker->object()) || module_.constants.is_poison(marker->object()) ||
                is_structured_alloca(fn_, marker->object()),
            "a lifetime marker needs an 'alloca' or poison");
  }
  if (id == Intrinsic::kVAStart)
    require(types_[fn_.global().value_type].variadic, "'llvm.va_start' needs a variadic function");
}

void FunctionVerifier::verify_must_tail(const CallRef& call) {
  const Global& caller = fn_.global();
  require(call.site().calling_convention == caller.calling_convention,
          "a musttail call must have the calling convention of its caller");
  const std::string_view convention = module_.strings[caller.calling_convention];
  require(convention == "tailcc" || convention == "swifttailcc" ||
              call.site().function_type == caller.value_type || module_[call.callee()].is_intrinsic(),
          "a musttail call must have the type of its caller");
  InstId next = fn_.next(id_);
  if (fn_[next].op == Opcode::kBitCast) next = fn_.next(next);
  require(fn_[next].op == Opcode::kRet, "'ret' must follow a musttail call");
}

void FunctionVerifier::verify_inline_asm(Value assembly) {
  // The constraints are the last quoted string of the text, and each `!` in them stands for a label.
  std::string_view constraints = module_.constants[assembly].bytes;
  constraints.remove_suffix(1);
  constraints.remove_prefix(constraints.rfind('"'));
  const auto labels = static_cast<size_t>(std::ranges::count(constraints, '!'));
  require(labels == (inst().op == Opcode::kCallBr ? fn_.successors(inst().block).size() - 1 : 0),
          "the assembly needs one label constraint for each indirect destination");
}

}  // namespace theriac
