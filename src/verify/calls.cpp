// The rules for calls.
#include <algorithm>

#include "base/small_vector.h"
#include "verify/attributes.h"
#include "verify/function_verifier.h"

namespace theriac {

void FunctionVerifier::verify_call() {
  const CallSite& site = module_.call_sites[inst().call().site];
  const Type& type = types_[site.function_type];
  size_t count = operands_.size() - 1;
  for (const Bundle bundle : module_.bundles[site.bundles]) count -= bundle.operand_count;

  require(types_.is_pointer(type_of(0)), "the callee must be a pointer");
  require(inst().type == type.element, "the result does not have the type that the callee returns");
  require(type.variadic ? count >= type.members.size() : count == type.members.size(),
          "the number of arguments does not fit the type of the callee");
  SmallVector<TypeId> arguments;
  for (size_t i = 0; i < count; ++i) {
    arguments.push_back(type_of(i + 1));
    require(i >= type.members.size() || type.members[i] == arguments[i] || type.members[i] == kMetadataType,
            "an argument does not have the type of its parameter");
  }
  if (site.attributes)
    verify_attributes(module_, fn_.annotations(id_).source_offset, site.attributes, type.element, arguments);

  if (inst().call().tail == TailKind::kMustTail) verify_must_tail(CallRef(fn_, id_));
  if (module_.constants.kind(operands_[0]) == ConstantKind::kInlineAsm) verify_inline_asm();
  if (operands_[0].is_global()) {
    const Global& callee = module_[operands_[0].global()];
    if (!callee.is_function() || callee.is_implicit || !callee.name.starts_with("llvm.")) return;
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
  if (is_lifetime_marker(id)) {
    require(fn_.as(Opcode::kAlloca, arguments[0]) || module_.constants.is_poison(arguments[0]),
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
              call.site().function_type == caller.value_type ||
              module_[call.callee()].name.starts_with("llvm."),
          "a musttail call must have the type of its caller");
  InstId next = fn_.next(id_);
  if (fn_[next].op == Opcode::kBitCast) next = fn_.next(next);
  require(fn_[next].op == Opcode::kRet, "'ret' must follow a musttail call");
}

void FunctionVerifier::verify_inline_asm() {
  std::string_view constraints = module_.constants[operands_[0]].bytes;
  constraints.remove_suffix(1);
  constraints.remove_prefix(constraints.rfind('"'));
  const auto labels = static_cast<size_t>(std::ranges::count(constraints, '!'));
  require(labels == (inst().op == Opcode::kCallBr ? fn_.successors(inst().block).size() - 1 : 0),
          "the assembly needs one label constraint for each indirect destination");
}

}  // namespace theriac
