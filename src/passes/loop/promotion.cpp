#include "passes/loop/promotion.h"

#include "ir/builder.h"
#include "ir/effects.h"
#include "passes/util/promises.h"

namespace theriac {
namespace {

// Each candidate is compared with every access of the loop.
constexpr size_t kMaxMemoryInsts = 250;
constexpr size_t kMaxTagSets = 8;

TypeId accessed_type(const Function& fn, InstId access) {
  return fn[access].op == Opcode::kLoad ? fn[access].type : fn.type_of(fn.operand(access, 0));
}

}  // namespace

void Promotion::run(const LoopInfo& loops, LoopId loop, const Hoisting& hoisting, AliasAnalysis& alias) {
  loops_ = &loops;
  loop_ = loop;
  hoisting_ = &hoisting;
  alias_ = &alias;
  memory_insts_.clear();
  may_unwind_ = false;
  SmallVector<Value> tried;
  for (const InstId store : hoisting.writers()) {
    if (fn_.is_erased(store) || fn_[store].op != Opcode::kStore || !fn_[store].is_simple()) continue;
    const Value address = fn_.operand(store, 1);
    if (!loops.is_invariant(loop, address) || std::ranges::count(tried, address) != 0) continue;
    for (const BlockId block : tried.empty() ? loops.blocks(loop) : std::span<const BlockId>()) {
      for (const InstId id : fn_.insts(block)) {
        const Effects what = effects(fn_, id);
        may_unwind_ |= what.may_unwind && fn_[id].op != Opcode::kInvoke;
        if (what.touches_memory()) memory_insts_.push_back(id);
      }
      if (memory_insts_.size() > kMaxMemoryInsts) return;
    }
    tried.push_back(address);
    if (!find_accesses(store)) continue;
    const MemoryLocation location = location_of(fn_, store);
    const auto sure = std::ranges::find_if(accesses_, [&](InstId id) { return hoisting.runs_on_entry(id); });
    if (sure == accesses_.end() &&
        !is_dereferenceable(fn_, address, location.size, fn_[store].access().align))
      continue;
    promote(sure == accesses_.end() ? store : *sure, !has_other_readers_ && may_sink_stores(address));
  }
}

bool Promotion::find_accesses(InstId store) {
  if (!location_of(fn_, store).has_size()) return false;
  std::erase_if(memory_insts_, [&](InstId id) { return fn_.is_erased(id); });
  const Value address = fn_.operand(store, 1);
  const auto is_access = [&](InstId id) {
    return (fn_[id].op == Opcode::kLoad || fn_[id].op == Opcode::kStore) &&
           fn_.operand(id, fn_[id].op == Opcode::kLoad ? 0 : 1) == address && fn_[id].is_simple() &&
           accessed_type(fn_, id) == accessed_type(fn_, store);
  };
  accesses_.clear();
  others_.clear();
  for (const InstId id : memory_insts_) (is_access(id) ? accesses_ : others_).push_back(id);
  // Each access may rely on its own tags, since they count whenever it runs.
  SmallVector<AttachmentsId> seen;
  has_other_readers_ = false;
  for (const InstId id : accesses_) {
    const MemoryLocation location = location_of(fn_, id);
    if (std::ranges::count(seen, location.tags) != 0) continue;
    seen.push_back(location.tags);
    const ModRef access = access_by_others(location);
    if (seen.size() > kMaxTagSets || (access != ModRef::kNone && access != ModRef::kRead)) return false;
    has_other_readers_ |= access == ModRef::kRead;
  }
  return true;
}

ModRef Promotion::access_by_others(const MemoryLocation& location) const {
  const Footprint place = hoisting_->footprint(location);
  ModRef found = ModRef::kNone;
  for (const InstId id : others_) {
    const ModRef access = alias_->mod_ref(id, place);
    if (access != ModRef::kNone && access != ModRef::kRead) return access;
    if (access == ModRef::kRead) found = access;
  }
  return found;
}

bool Promotion::may_sink_stores(Value address) const {
  const Value object = underlying_object(fn_, address);
  const bool is_private =
      (fn_.op_of(object) == Opcode::kAlloca || is_call_like(fn_.op_of(object))) && !alias_->escapes(object);
  if ((may_unwind_ && !is_private) || !loops_->has_dedicated_exits(loop_)) return false;
  const SmallVector<BlockId> exits = loops_->exit_blocks(loop_);
  const DominatorTree& dominators = context_.analyses.dominators();
  const auto is_sure_store = [&](InstId id) {
    return fn_[id].op == Opcode::kStore && std::ranges::all_of(exits, [&](BlockId exit) {
             return dominators.dominates(fn_[id].block, exit);
           });
  };
  if (exits.empty()) return false;
  // If no access runs, their tags say nothing of who else wrote there.
  return std::ranges::any_of(accesses_, is_sure_store) ||
         (is_private && access_by_others({address, location_of(fn_, accesses_[0]).size}) == ModRef::kNone);
}

// The model's alignment is known to hold.
void Promotion::promote(InstId model, bool sinks_stores) {
  const auto is_load = [&](InstId id) { return fn_[id].op == Opcode::kLoad; };
  if (!sinks_stores && std::ranges::none_of(accesses_, is_load)) return;
  Editor& edit = context_.edit;
  const Value address = fn_.operands(model).back();
  const Align align = fn_[model].access().align;
  MetadataId type_tag = fn_.attachment(model, AttachmentKind::kTbaa);
  if (std::ranges::any_of(accesses_,
                          [&](InstId id) { return fn_.attachment(id, AttachmentKind::kTbaa) != type_tag; }))
    type_tag = {};
  if (context_.report.wants_remarks) {
    context_.remark({Remark::Kind::kPassed, "licm", "PromoteLoopAccessesToScalar", Place::of(fn_, model),
                     "kept this memory in a register during the loop"});
  }

  const BlockId preheader = loops_->preheader(loop_);
  const InstId initial =
      Builder(edit, fn_.terminator(preheader)).load(accessed_type(fn_, model), address, align);
  if (hoisting_->runs_on_entry(model)) edit.set_attachment(initial, AttachmentKind::kTbaa, type_tag);
  builder_.start(fn_.constants().poison(fn_[initial].type), {});
  builder_.define(preheader, initial);
  SmallVector<InstId> exposed_loads;
  InstId last_store;
  for (const InstId id : accesses_) {
    if (!is_load(id)) {
      last_store = id;
      builder_.define(fn_[id].block, fn_.operand(id, 0));
    } else if (fn_[last_store].block == fn_[id].block) {
      edit.replace(id, fn_.operand(last_store, 0));
    } else {
      exposed_loads.push_back(id);
    }
  }
  for (const InstId load : exposed_loads) edit.replace(load, builder_.value_on_entry(fn_[load].block));
  if (sinks_stores) {
    const bool is_speculative = !hoisting_->runs_on_entry(model);
    for (const BlockId exit : loops_->exit_blocks(loop_)) {
      const Value value = builder_.value_on_entry(exit);
      const InstId store = Builder(edit, fn_.first_insertion_point(exit)).store(value, address, align);
      if (!is_speculative) edit.set_attachment(store, AttachmentKind::kTbaa, type_tag);
    }
    for (const InstId id : accesses_) {
      if (!fn_.is_erased(id)) edit.erase(id);
    }
  }
  edit.suspect_dead(initial);
  context_.count({"licm", "locations promoted to registers"});
}

}  // namespace theriac
