// Removes a store that writes back the value that was loaded from the same address:
//
//   %v = load i32, ptr %p      =>      %v = load i32, ptr %p
//   store i32 %v, ptr %p
//
// This is sound if both see the same state of memory, because the bytes then still hold that value.
#include "analysis/memory_ssa.h"
#include "ir/views.h"
#include "passes/pass.h"

namespace theriac {

void run_noop_stores(PassContext& context) {
  context.remove_unreachable_blocks();
  const Function& fn = context.fn;
  // MemorySSA survives the erasing of instructions, so it is asked for only once.
  const MemorySsa& memory = context.analyses.memory_ssa();
  const auto state_before = [&](InstId id) { return memory.defining_access(memory.access_of(id)); };

  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const std::optional<StoreRef> store = as<StoreRef>(fn, id);
      const std::optional<LoadRef> load = store ? as<LoadRef>(fn, store->value()) : std::nullopt;
      if (!store || !load || load->address() != store->address()) continue;
      // A volatile or atomic access matters even if the bytes stay the same.
      if (!load->is_simple() || !store->is_simple()) continue;
      if (state_before(load->id()) != state_before(id)) continue;
      context.edit.erase(id);
      context.count({"noop-stores", "stores removed"});
    }
  }
}

}  // namespace theriac
