#include "capi/edit_checks.h"

#include "base/strings.h"
#include "ir/call.h"
#include "verify/function_verifier.h"

namespace theriac::capi {
namespace {

// Nothing but a `bitcast` may come between such a call and the `ret`.
bool is_followed_by_return(const Function& fn, InstId id) {
  if (fn[id].op == Opcode::kBitCast) id = fn.previous(id);
  if (!id || fn[id].op != Opcode::kCall) return false;
  const CallRef call(fn, id);
  return call.tail() == TailKind::kMustTail ||
         fn.module()[call.callee()].name.starts_with("llvm.experimental.deoptimize");
}

bool is_swift_error(const Function& fn, Value value) {
  if (fn.op_of(value) == Opcode::kAlloca) return fn[value.inst()].allocation().swift_error;
  return fn.op_of(value) == Opcode::kArgument &&
         fn.attributes(parameter_slot(fn[value.inst()].extra)).has(Attribute::kSwiftError);
}

// The verifier knows these only for the intrinsics of the catalogue.
void check_immediates(const Function& fn, InstId id) {
  const CallRef call(fn, id);
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    const Value argument = call.argument(i);
    if (call.parameter_has(i, Attribute::kImmArg) && !fn.constants().bits_of(argument))
      throw InputError(0, "this intrinsic needs a plain number for each 'immarg' parameter");
    if (argument.is_global() && fn.module()[argument.global()].is_intrinsic())
      throw InputError(0, "an intrinsic can only be called");
  }
}

}  // namespace

void check_place(const Entry& at, InstId before) {
  const Function& fn = at.fn();
  if (fn[before].op == Opcode::kPhi || is_exception_pad(fn[before].op))
    at.refuse(before, "only phis can come before a phi or an exception pad");
  if (const InstId previous = fn.previous(before); previous && is_followed_by_return(fn, previous))
    at.refuse(before, "nothing can come between a 'musttail' call and its 'ret'");
}

void check_is_ordinary(const Entry& at, InstId id) {
  const Function& fn = at.fn();
  const Opcode op = fn[id].op;
  if (is_terminator(op)) at.refuse(id, "a terminator can only be replaced by another terminator");
  if (is_exception_pad(op) || fn[id].type == kTokenType || is_followed_by_return(fn, id) ||
      is_swift_error(fn, id))
    at.refuse(id, "this " + quoted(opcode_name(op)) + " is bound to its place");
}

void check_usable(const Entry& at, InstId place, Value value) {
  const TypeId type = at.fn().type_of(value);
  if (type == kVoid) at.refuse(place, "an instruction without a result cannot be an operand");
  if (!at.module().types[type].sized || is_swift_error(at.fn(), value) ||
      at.module().constants.kind(value) == ConstantKind::kInlineAsm)
    at.refuse(place, "tokens, metadata, inline assembly and 'swifterror' slots cannot get new uses");
}

void check_instruction(const Entry& at, InstId id) {
  const Function& fn = at.fn();
  try {
    FunctionVerifier(fn, at.body().analyses().dominators()).run_on(id);
    if (is_call_like(fn[id].op)) check_immediates(fn, id);
    if (fn[id].op != Opcode::kPhi) return;
    for (const Value operand : fn.operands(id)) {
      if (operand.is_global() && fn.module()[operand.global()].is_intrinsic())
        throw InputError(0, "an intrinsic can only be called");
    }
  } catch (const InputError& error) {
    at.refuse(id, quoted(one_line(at.body().printer(), id)) + " would be invalid: " + error.what());
  }
}

}  // namespace theriac::capi
