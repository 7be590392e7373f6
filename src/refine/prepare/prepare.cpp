#include "refine/prepare/prepare.h"

#include "ir/builder.h"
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

void make_undefined_unless(Editor& edit, InstId before, Value condition) {
  const Function& fn = edit.function();
  const BlockId block = fn[before].block;
  const BlockId rest = edit.split_before(before);
  const BlockId dead_end = edit.create_block_after(block);
  Builder(edit, dead_end).unreachable();
  edit.erase(fn.terminator(block));
  edit.remove_edge(block, 0);
  Builder(edit, block).branch(condition, rest, dead_end);
}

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
  replace_scopes(after);
  isolate_slots(before);
  isolate_slots(after);
}

}  // namespace theriac::refine
