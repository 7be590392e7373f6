// Scalar promotion, the part of LICM that keeps a location in a register while a loop runs:
//
//   do { *p += a[i]; } while (++i < n);     =>     t = *p;  do { t += a[i]; } while (++i < n);  *p = t;
//
// A candidate is the invariant address of a store. The loads become SSA values if nothing else in the loop
// may write there, and if the new load cannot trap: either the loop would have made an access first thing, or
// the address is known to be dereferenceable.
//
// The stores move to the exits only if nobody can tell. Nothing else in the loop may read the location, and
// neither may a handler that an exception reaches. Since another thread could notice a store that the program
// never made, a store must dominate every exit, or the object must be private to the function.
//
// Accesses count as the same only if they have the same address value and type.
#include "passes/loop/promotion.h"

#include "analysis/dereferenceable.h"
#include "analysis/float_modes.h"
#include "analysis/nonlocal_exits.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace {

// Each candidate is compared with every access of the loop.
constexpr size_t kMaxMemoryInsts = 250;
constexpr size_t kMaxTagSets = 8;

}  // namespace

void Promotion::run(const LoopInfo& loops, LoopId loop, const Hoisting& hoisting, AliasAnalysis& alias) {
  loops_ = &loops;
  loop_ = loop;
  hoisting_ = &hoisting;
  alias_ = &alias;
  memory_insts_.clear();
  may_exit_nonlocally_ = may_free_ = false;
  SmallVector<Value> tried;
  for (const InstId store : hoisting.writers()) {
    if (fn_.is_erased(store) || fn_[store].op != Opcode::kStore || !fn_[store].is_simple()) continue;
    const Value address = StoreRef(fn_, store).address();
    if (!loops.is_invariant(loop, address) || std::ranges::count(tried, address) != 0) continue;
    for (const BlockId block : tried.empty() ? loops.blocks(loop) : std::span<const BlockId>()) {
      for (const InstId id : fn_.insts(block)) {
        may_exit_nonlocally_ |= may_exit_nonlocally(fn_, id);
        may_free_ |= may_free(fn_, id);
        if (effects(fn_, id).touches_memory()) memory_insts_.push_back(id);
      }
      if (memory_insts_.size() > kMaxMemoryInsts) return;
    }
    tried.push_back(address);
    if (!find_accesses(store)) continue;
    const MemoryLocation location = location_of(fn_, store);
    const auto sure = std::ranges::find_if(accesses_, [&](InstId id) { return hoisting.runs_on_entry(id); });
    if (sure == accesses_.end() &&
        !is_dereferenceable(fn_, address, location.size, fn_[store].access().align, hoisting.destination()))
      continue;
    promote(sure == accesses_.end() ? store : *sure, !has_other_readers_ && may_sink_stores(address));
  }
}

bool Promotion::find_accesses(InstId store) {
  if (!location_of(fn_, store).has_size()) return false;
  std::erase_if(memory_insts_, [&](InstId id) { return fn_.is_erased(id); });
  const Value address = StoreRef(fn_, store).address();
  const auto is_access = [&](InstId id) {
    return is_simple_access(fn_, id) && AccessRef(fn_, id).address() == address &&
           AccessRef(fn_, id).type() == StoreRef(fn_, store).type();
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
  // A call that cannot write a `noalias` argument can still free it, through a pointer of its own.
  if ((may_exit_nonlocally_ && !alias_->is_lost_on_nonlocal_exit(object)) ||
      (may_free_ && !is_private && !object.is_global()) || !loops_->has_dedicated_exits(loop_))
    return false;
  const SmallVector<BlockId> exits = loops_->exit_blocks(loop_);
  const DominatorTree& dominators = context_.analyses.dominators();
  const auto is_sure_store = [&](InstId id) {
    return fn_[id].op == Opcode::kStore &&
           std::ranges::all_of(exits,
                               [&](BlockId exit) { return dominators.dominates(fn_[id].block, exit); }) &&
           !may_be_retyped_after(id);
  };
  if (exits.empty()) return false;
  if (std::ranges::any_of(accesses_, is_sure_store)) return true;
  // If no store runs, what was loaded before the loop is stored back. It may not be a float at all, and the
  // tags of the accesses say nothing of who else wrote there.
  const bool is_float = fn_.types()[fn_.types().scalar(AccessRef(fn_, accesses_[0]).type())].is_float();
  return is_private && !(is_float && moving_may_change_floats(fn_)) &&
         access_by_others({address, location_of(fn_, accesses_[0]).size}) == ModRef::kNone;
}

// Whether a write of another type may replace the stored value before the loop is left. The store dominates
// the exits, so a write that comes earlier in the loop is always followed by the store.
bool Promotion::may_be_retyped_after(InstId store) const {
  const Footprint place = hoisting_->footprint(location_of(fn_, store).without_type());
  return std::ranges::any_of(others_, [&](InstId other) {
    return loops_->comes_before(loop_, store, other) && may_write(alias_->mod_ref(other, place));
  });
}

// The model is an access whose alignment is known to hold before the loop.
void Promotion::promote(InstId model, bool sinks_stores) {
  const auto is_load = [&](InstId id) { return fn_[id].op == Opcode::kLoad; };
  if (!sinks_stores && std::ranges::none_of(accesses_, is_load)) return;
  Editor& edit = context_.edit;
  const Value address = AccessRef(fn_, model).address();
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
      Builder(edit, fn_.terminator(preheader)).load(AccessRef(fn_, model).type(), address, align);
  if (hoisting_->runs_on_entry(model)) edit.set_attachment(initial, AttachmentKind::kTbaa, type_tag);
  builder_.start(fn_.constants().poison(fn_[initial].type), {});
  builder_.define(preheader, initial);
  SmallVector<InstId> exposed_loads;
  InstId last_store;
  for (const InstId id : accesses_) {
    if (!is_load(id)) {
      last_store = id;
      builder_.define(fn_[id].block, StoreRef(fn_, id).value());
    } else if (fn_[last_store].block == fn_[id].block) {
      edit.replace(id, StoreRef(fn_, last_store).value());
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
