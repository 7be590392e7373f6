#include "analysis/nonlocal_exits.h"

#include <algorithm>

#include "ir/call.h"
#include "ir/effects.h"
#include "ir/named_callee.h"

namespace theriac {
namespace {

// None unless the instruction is an invoke that unwinds to a `landingpad`.
InstId landing_pad_of(const Function& fn, InstId id) {
  constexpr uint32_t kUnwindSuccessor = 1;
  if (fn[id].op != Opcode::kInvoke) return {};
  return fn.as(Opcode::kLandingPad, fn.first_non_phi(fn.successor(fn[id].block, kUnwindSuccessor)));
}

// The unwinder skips a pad that is no cleanup and has no clause for the exception.
bool always_lands(const Function& fn, InstId id) {
  const InstId pad = landing_pad_of(fn, id);
  const bool is_cleanup = pad && fn[pad].extra != 0;
  return is_cleanup || catches_everything(fn, id);
}

// `longjmp`, `exit` and their kin change state that no argument names. A call that changes no such state
// can fail to return only by running for ever, and then nobody looks at memory.
bool may_jump_away(const Function& fn, InstId id) {
  if (!is_call_like(fn[id].op)) return false;
  const CallRef call(fn, id);
  return call.is_inline_asm() || may_write(call.memory().without(MemoryRegion::kArgument).anywhere());
}

}  // namespace

bool catches_everything(const Function& fn, InstId id) {
  const InstId pad = landing_pad_of(fn, id);
  // An empty filter allows no exception, and a null type matches every one.
  return pad && std::ranges::any_of(fn.operands(pad), [&](Value clause) {
           const Type& type = fn.types()[fn.type_of(clause)];
           return type.is_array() ? type.count == 0 : fn.constants().is_zero(clause);
         });
}

bool returns_twice(const Function& fn, const CallRef& call) {
  return call.has(Attribute::kReturnsTwice) || named_callee(fn, call.id()).name == "llvm.eh.sjlj.setjmp";
}

bool may_exit_nonlocally(const Function& fn, InstId id) {
  const Effects what = effects(fn, id);
  return (what.may_unwind && !always_lands(fn, id)) || (what.may_not_return && may_jump_away(fn, id));
}

}  // namespace theriac
