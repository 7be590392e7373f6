#include "capi/promises.h"

#include <algorithm>
#include <utility>

#include "analysis/address.h"
#include "ir/call.h"
#include "ir/effects.h"

namespace theriac::capi {
namespace {

bool may_hold_pointer(const Function& fn, Value value) {
  const Type& lane = fn.types()[fn.types().scalar(fn.type_of(value))];
  return !lane.is_integer() && !lane.is_float();
}

// The function that a call leads to, even through aliases or with another type. None for an indirect call.
GlobalId target_of_call(const Function& fn, InstId id) {
  if (fn.is_erased(id) || !is_call_like(fn[id].op)) return {};
  Value target = fn.operand(id, 0);
  while (target.is_global() && fn.module()[target.global()].kind == GlobalKind::kAlias)
    target = fn.module()[target.global()].initializer;
  return target.is_global() ? target.global() : GlobalId{};
}

// `noundef` stays, since it is a part of what the function means, and so does `align`, which may be one of
// how an argument is passed.
void forget_value(AttributeSet& set) {
  set.remove(Attribute::kNonNull);
  set.dereferenceable = set.dereferenceable_or_null = 0;
  set.range_low = set.range_high = {};
  set.no_fp_class = 0;
}

AttributeSet weaker_function(AttributeSet set, Breach breach) {
  using enum Attribute;
  set.remove(kSpeculatable);
  if (breach.has(Promise::kMemory)) set.memory = {};
  if (breach.has(Promise::kConduct)) set.flags -= {kNoCallback, kNoFree, kNoRecurse, kNoSync, kNoUnwind};
  if (breach.has(Promise::kEnding)) set.flags -= {kNoReturn, kWillReturn};
  return set;
}

AttributeSet weaker_result(AttributeSet set, Breach breach) {
  if (breach.has_any({Promise::kMemory, Promise::kResult})) set.remove(Attribute::kNoAlias);
  if (!breach.has(Promise::kResult)) return set;
  forget_value(set);
  set.has_align = false;
  set.align = {};
  return set;
}

AttributeSet weaker_parameter(AttributePool& pool, AttributeSet set, Breach breach) {
  using enum Attribute;
  if (breach.has(Promise::kConduct)) set.remove(kNoFree);
  if (breach.has(Promise::kResult)) set.remove(kReturned);
  if (breach.has_any({Promise::kMemory, Promise::kEnding, Promise::kWriting}))
    pool.remove_text(set, "initializes");
  if (!breach.has(Promise::kMemory)) return set;
  set.flags -= {kReadNone, kReadOnly, kWriteOnly};
  set.captures = {};
  return set;
}

void set_site_attributes(Editor& edit, InstId call, AttributeListId attributes) {
  CallSite site = CallRef(edit.function(), call).site();
  if (std::exchange(site.attributes, attributes) != attributes) edit.set_call_site(call, site);
}

}  // namespace

Breach breach_by(const Function& fn, InstId id) {
  using enum Opcode;
  // What a function returns depends on a new instruction only once some operand changes.
  constexpr Breach kAnyEffect = {Promise::kMemory, Promise::kConduct, Promise::kEnding};
  constexpr Breach kAccess = {Promise::kMemory};
  const Inst& inst = fn[id];
  if (is_call_like(inst.op)) {
    const Effects what = effects(fn, id);
    const bool is_inert =
        intrinsic_of(fn, id) != Intrinsic::kNone && !what.touches_memory() && what.falls_through();
    return is_inert ? Breach() : kAnyEffect;
  }
  const auto takes_pointer = [&] { return may_hold_pointer(fn, fn.operand(id, 0)); };
  if (inst.op == kRet || inst.op == kBr || inst.op == kSwitch) {
    const Breach control = {Promise::kEnding, Promise::kResult};
    return fn.operand_count(id) != 0 && takes_pointer() ? control | kAccess : control;
  }
  if (inst.op == kPtrToInt || inst.op == kPtrToAddr || (inst.op == kICmp && takes_pointer())) return kAccess;
  if (!effects(fn, id).touches_memory()) return {};
  if ((inst.op != kLoad && inst.op != kStore) || !inst.is_simple()) return kAnyEffect;
  const bool is_local = fn.op_of(underlying_object(fn, location_of(fn, id).address)) == kAlloca;
  return is_local && !(inst.op == kStore && takes_pointer()) ? Breach() : kAccess;
}

Breach breach_by_operand(const Function& fn, Value old, Value now) {
  if (may_hold_pointer(fn, now) && underlying_object(fn, old) != underlying_object(fn, now))
    return {Promise::kMemory, Promise::kResult};
  return {Promise::kResult};
}

AttributeListId without_promises(AttributePool& pool, AttributeListId list, Breach breach) {
  if (!list) return list;
  list = pool.with(list, kFunctionSlot, weaker_function(pool.function(list), breach));
  list = pool.with(list, kResultSlot, weaker_result(pool.result(list), breach));
  for (uint32_t slot = parameter_slot(0); slot < pool[list].size(); ++slot)
    list = pool.with(list, slot, weaker_parameter(pool, pool.at(list, slot), breach));
  return list;
}

void drop_promises_of_call(Editor& edit, InstId call, Breach breach) {
  const Function& fn = edit.function();
  set_site_attributes(
      edit, call, without_promises(edit.module().attributes, CallRef(fn, call).site().attributes, breach));
  if (breach.has(Promise::kResult) && fn.attachment(call, AttachmentKind::kRange))
    edit.set_attachment(call, AttachmentKind::kRange, {});
}

void drop_promises_of_argument(Editor& edit, InstId call, uint32_t index) {
  AttributePool& pool = edit.module().attributes;
  const AttributeListId list = CallRef(edit.function(), call).site().attributes;
  if (!pool.id_at(list, parameter_slot(index))) return;
  AttributeSet set = pool.parameter(list, index);
  forget_value(set);
  set_site_attributes(edit, call, pool.with(list, parameter_slot(index), set));
}

bool uses_frame(const Function& fn, InstId id) {
  return std::ranges::any_of(fn.operands(id), [&](Value operand) {
    const Value object = underlying_object(fn, operand);
    const Opcode op = fn.op_of(object);
    if (op == Opcode::kArgument) return fn.attributes(parameter_slot(fn[object.inst()].extra)).passes_copy();
    return op == Opcode::kAlloca ||
           ((op == Opcode::kPhi || op == Opcode::kSelect) && may_hold_pointer(fn, object));
  });
}

void drop_tail_marks(Editor& edit) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kCall && CallRef(fn, id).tail() == TailKind::kTail)
        edit.set_tail_kind(id, TailKind::kNone);
    }
  }
}

void CallerIndex::build() {
  is_built_ = true;
  for (const GlobalId id : module_.globals()) {
    const Function* fn = module_[id].body.get();
    if (fn == nullptr) continue;
    for (const BlockId block : fn->blocks()) {
      for (const InstId inst : fn->insts(block)) note_call(*fn, inst);
    }
  }
}

void CallerIndex::note_call(const Function& caller, InstId call) {
  if (const GlobalId target = is_built_ ? target_of_call(caller, call) : GlobalId{})
    calls_[target].push_back({caller.id(), call});
}

void CallerIndex::drop_promises_above(GlobalId function, Breach breach,
                                      FunctionRef<void(GlobalId)> on_change) {
  if (!is_built_) build();
  for (std::vector<GlobalId> pending = {function}; !pending.empty();) {
    const GlobalId callee = pending.back();
    pending.pop_back();
    // A caller without promises is no end, since those above it may have some.
    Breach& dropped = dropped_above_[callee];
    if (dropped.has_all(breach)) continue;
    dropped |= breach;
    for (const Call call : calls_[callee]) {
      Global& caller = module_[call.caller];
      if (target_of_call(*caller.body, call.id) != callee) continue;
      Editor edit(*caller.body);
      drop_promises_of_call(edit, call.id, breach);
      caller.attributes = without_promises(module_.attributes, caller.attributes, breach);
      pending.push_back(call.caller);
      on_change(call.caller);
    }
  }
}

}  // namespace theriac::capi
