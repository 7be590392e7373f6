// Paths that end in undefined behavior, and unwinding that nothing needs.
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/simplifycfg/steps.h"

namespace theriac::simplifycfg {
namespace {

bool is_invalid_address(const Function& fn, Value address) {
  if (!address.is_pooled()) return false;
  return fn.constants().is_undef_or_poison(address) ||
         (fn.type_of(address) == kPtr && fn.constants().is_zero(address) &&
          !fn.attributes().has(Attribute::kNullPointerIsValid));
}

// The instruction after the last that may run, if execution cannot get past this one.
InstId dead_end_at(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  if (inst.op == Opcode::kStore)
    return !inst.has(Flags::kVolatile) && is_invalid_address(fn, StoreRef(fn, id).address()) ? id : InstId{};
  if (inst.op != Opcode::kCall || inst.call().tail == TailKind::kMustTail) return {};
  const CallRef call(fn, id);
  if (is_invalid_address(fn, called_value(fn, id)) ||
      (call.intrinsic() == Intrinsic::kAssume && call.argument(0) == kFalse))
    return id;
  return call.has(Attribute::kNoReturn) && fn[fn.next(id)].op != Opcode::kUnreachable ? fn.next(id)
                                                                                      : InstId{};
}

// Whether nothing but the ends of lifetimes stands between the two.
bool does_nothing(const Function& fn, InstId first, InstId end) {
  for (; first != end; first = fn.next(first)) {
    if (intrinsic_of(fn, first) != Intrinsic::kLifetimeEnd) return false;
  }
  return true;
}

bool stop_unwinding_to(Editor& edit, BlockId pad) {
  const Function& fn = edit.function();
  const bool has_predecessors = !fn.predecessors(pad).empty();
  while (!fn.predecessors(pad).empty())
    invoke_to_call(edit, fn.terminator(fn.predecessors(pad).back().block));
  return has_predecessors;
}

}  // namespace

bool cut_after_dead_end(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const InstId last = fn.terminator(block);
  if (fn[last].op == Opcode::kInvoke && !effects(fn, last).may_unwind) invoke_to_call(edit, last);
  for (InstId id = fn.first(block); id; id = fn.next(id)) {
    if (const InstId end = dead_end_at(fn, id)) {
      make_unreachable(edit, end);
      return true;
    }
  }
  return false;
}

bool avoid_unreachable(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const InstId end = fn.terminator(block);
  bool has_changed = false;
  // What surely leads to undefined behavior need not run. Volatile accesses are observable first.
  for (InstId id = fn.previous(end); id && !is_exception_pad(fn[id].op); id = fn.previous(end)) {
    if (!effects(fn, id).falls_through() || fn[id].has(Flags::kVolatile) || fn[id].type == kTokenType)
      return has_changed;
    edit.erase(id);
    has_changed = true;
  }
  if (fn.is_exception_pad(block)) return stop_unwinding_to(edit, block) || has_changed;

  for (auto i = static_cast<uint32_t>(fn.predecessors(block).size()); i-- > 0;) {
    if (i >= fn.predecessors(block).size()) continue;
    const Edge source = fn.predecessors(block)[i];
    if (ends_in_jump(fn, source.block)) {
      make_unreachable(edit, fn.terminator(source.block));
    } else if (branch_condition(fn, source.block)) {
      keep_only_successor(edit, source.block, 1 - source.index);
    } else if (fn[fn.terminator(source.block)].op == Opcode::kSwitch && source.index != 0) {
      // The default would be as good, and it is free if it is unreachable too.
      remove_switch_case(edit, source.block, source.index);
    } else {
      continue;
    }
    has_changed = true;
  }
  return has_changed;
}

// A landing pad that only resumes unwinding, itself or through a block that it shares with others.
bool remove_empty_cleanup(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const InstId pad = fn.first_non_phi(block);
  if (fn[pad].op != Opcode::kLandingPad || fn.operand_count(pad) != 0) return false;
  const InstId last = fn.terminator(block);
  if (!does_nothing(fn, fn.next(pad), last)) return false;
  if (fn[last].op == Opcode::kResume)
    return ReturnRef(fn, last).value() == pad && stop_unwinding_to(edit, block);

  const Edge exit = fn.successors(block)[0];
  const InstId resume = fn.terminator(exit.block);
  const InstId phi =
      fn[resume].op == Opcode::kResume ? fn.as(Opcode::kPhi, ReturnRef(fn, resume).value()) : InstId{};
  return phi && fn[phi].block == exit.block && fn.operand(phi, exit.index) == pad &&
         does_nothing(fn, fn.first_non_phi(exit.block), resume) && stop_unwinding_to(edit, block);
}

}  // namespace theriac::simplifycfg
