#include "refine/prepare/prepare.h"

#include "ir/compact.h"
#include "ir/views.h"

namespace theriac::refine {
namespace {

void isolate_slots(Editor& edit) {
  const Function& fn = edit.function();
  std::vector<InstId> slots;
  InstId first_other;
  for (const InstId id : fn.insts(fn.entry())) {
    if (fn[id].op == Opcode::kAlloca && !AllocaRef(fn, id).count().is_local()) {
      slots.push_back(id);
    } else if (!first_other) {
      first_other = id;
    }
  }
  for (const InstId slot : slots) edit.move_before(first_other, slot);
  if (!slots.empty()) edit.split_before(first_other);
}

}  // namespace

PreparedPair::PreparedPair(const Pair& pair) {
  Compactor compactor;
  compactor.copy(pair.source, source);
  compactor.copy(pair.target, target);
  Editor before(source);
  Editor after(target);
  inline_dropped_calls(before, pair);
  promote_slots(before, Side::kSource);
  promote_slots(after, Side::kTarget);
  finite_loops = expand_idioms(after, source);
  isolate_slots(before);
  isolate_slots(after);
}

}  // namespace theriac::refine
