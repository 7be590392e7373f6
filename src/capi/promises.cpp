#include "capi/promises.h"

#include "analysis/address.h"
#include "ir/call.h"
#include "ir/effects.h"

namespace theriac::capi {
namespace {

// The function that a call leads to, even through aliases or with another type. None for an indirect call.
GlobalId target_of_call(const Function& fn, InstId id) {
  if (fn.is_erased(id) || !is_call_like(fn[id].op)) return {};
  Value target = fn.operand(id, 0);
  while (target.is_global() && fn.module()[target.global()].kind == GlobalKind::kAlias)
    target = fn.module()[target.global()].initializer;
  return target.is_global() ? target.global() : GlobalId{};
}

}  // namespace

Breach breach_by(const Function& fn, InstId id) {
  using enum Opcode;
  const Inst& inst = fn[id];
  if (is_call_like(inst.op)) {
    const Effects what = effects(fn, id);
    const bool is_inert =
        intrinsic_of(fn, id) != Intrinsic::kNone && !what.touches_memory() && what.falls_through();
    return is_inert ? Breach::kNone : Breach::kAnything;
  }
  if (inst.op == kPtrToInt || inst.op == kPtrToAddr) return Breach::kMemory;
  if (!effects(fn, id).touches_memory()) return Breach::kNone;
  if ((inst.op != kLoad && inst.op != kStore) || !inst.is_simple()) return Breach::kAnything;
  const bool stores_pointer = inst.op == kStore && fn.types().is_pointer(fn.type_of(fn.operand(id, 0)));
  const bool is_local = fn.op_of(underlying_object(fn, location_of(fn, id).address)) == kAlloca;
  return is_local && !stores_pointer ? Breach::kNone : Breach::kMemory;
}

AttributeListId without_promises(AttributePool& pool, AttributeListId list, Breach breach) {
  using enum Attribute;
  AttributeSet own = pool.function(list);
  own.memory = {};
  own.remove(kSpeculatable);
  if (breach == Breach::kAnything)
    own.flags -= {kNoCallback, kNoFree, kNoRecurse, kNoSync, kNoUnwind, kWillReturn};
  list = pool.with(list, kFunctionSlot, own);
  for (uint32_t slot = parameter_slot(0); slot < pool[list].size(); ++slot) {
    AttributeSet parameter = pool.at(list, slot);
    parameter.flags -= {kReadNone, kReadOnly, kWriteOnly};
    if (breach == Breach::kAnything) parameter.remove(kNoFree);
    parameter.captures = {};
    pool.remove_text(parameter, "initializes");
    list = pool.with(list, slot, parameter);
  }
  return list;
}

void drop_promises_of_call(Editor& edit, InstId call, Breach breach) {
  CallSite site = CallRef(edit.function(), call).site();
  site.attributes = without_promises(edit.module().attributes, site.attributes, breach);
  edit.set_call_site(call, site);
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
    for (const Call call : calls_[callee]) {
      Global& caller = module_[call.caller];
      if (target_of_call(*caller.body, call.id) != callee) continue;
      Editor edit(*caller.body);
      drop_promises_of_call(edit, call.id, breach);
      const AttributeListId weaker = without_promises(module_.attributes, caller.attributes, breach);
      if (std::exchange(caller.attributes, weaker) != weaker) pending.push_back(call.caller);
      on_change(call.caller);
    }
  }
}

}  // namespace theriac::capi
