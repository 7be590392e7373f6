#include "analysis/hoisting.h"

#include "analysis/dereferenceable.h"
#include "analysis/memory_ssa.h"
#include "ir/effects.h"

namespace theriac {

void Hoisting::enter(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                     AliasAnalysis& alias, LoopId loop) {
  fn_ = &fn;
  dominators_ = &dominators;
  loops_ = &loops;
  alias_ = &alias;
  loop_ = loop;
  writers_.clear();
  sure_to_run_.clear();
  hoisted_.clear();
  first_diversion_ = {};

  // Until an edge leaves or goes back, control only moves down the list of blocks. It cannot miss one
  // that no earlier edge jumps over.
  const std::span<const BlockId> blocks = loops.blocks(loop);
  uint32_t furthest_target = 0;
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    for (const InstId id : fn.insts(blocks[i])) {
      if (!first_diversion_ && furthest_target == i) sure_to_run_.insert(id);
      const Effects what = effects(fn, id);
      if (what.writes && access_kind_of(fn, id) == AccessKind::kDef) writers_.push_back(id);
      if (!first_diversion_ && !what.falls_through()) first_diversion_ = id;
    }
    for (const Edge edge : fn.successors(blocks[i])) {
      const uint32_t target = loops.position(loop, edge.block);
      if (!first_diversion_ && (target <= i || target >= blocks.size()))
        first_diversion_ = fn.terminator(blocks[i]);
      furthest_target = std::max(furthest_target, target);
    }
  }
}

bool Hoisting::runs_on_entry(InstId id) const { return sure_to_run_.contains(id); }

Footprint Hoisting::footprint(const MemoryLocation& location) const {
  Footprint place = alias_->footprint(location);
  place.repeats_from = loops_->header(loop_);
  place.dominators = dominators_;
  return place;
}

InstId Hoisting::destination() const {
  const BlockId preheader = loops_->preheader(loop_);
  return preheader ? fn_->terminator(preheader) : fn_->first(loops_->header(loop_));
}

HoistVerdict Hoisting::judge(InstId id) {
  const Inst& inst = (*fn_)[id];
  if (!is_pure(inst.op) && inst.op != Opcode::kLoad && inst.op != Opcode::kCall) return {Obstacle::kPinned};
  if (inst.op == Opcode::kLoad &&
      (inst.has(Flags::kVolatile) || inst.access().ordering > Ordering::kUnordered))
    return {Obstacle::kVolatile};
  for (const Value operand : fn_->operands(id)) {
    if (!loops_->is_invariant(loop_, operand) && !hoisted_.contains(operand.inst()))
      return {Obstacle::kChangingOperand, operand.inst()};
  }
  const Effects what = effects(*fn_, id);
  if (inst.op == Opcode::kCall) {
    const CallRef call(*fn_, id);
    // A target's intrinsic may read the rounding mode, though its attributes say that it reads nothing.
    if (call.has(Attribute::kStrictFp)) return {Obstacle::kPinned};
    // In a coroutine, the thread may change between iterations.
    if (what.writes || what.may_unwind || !is_duplicable(*fn_, id) || call.has_bundles() ||
        call.tail() == TailKind::kMustTail || fn_->attributes().has(Attribute::kPresplitCoroutine))
      return {Obstacle::kPinned};
    // A call that may hang would do so the first time, but the writes before it would have happened by then.
    const auto precedes = [&](InstId writer) {
      return loops_->contains(loop_, (*fn_)[writer].block) && loops_->comes_before(loop_, writer, id);
    };
    if (what.may_not_return && (!runs_on_entry(id) || std::ranges::any_of(writers_, precedes)))
      return {Obstacle::kPinned};
  }

  if (what.reads) {
    if (const HoistVerdict clobbered = find_clobber(id); !clobbered.can_hoist()) return clobbered;
  }
  const bool is_sure = runs_on_entry(id);
  const bool is_safe = is_sure || is_speculatable(*fn_, id) ||
                       (inst.op == Opcode::kLoad && is_safe_to_load_at(*fn_, id, destination()));
  if (!is_safe) return {Obstacle::kMayTrap, first_diversion_};
  return {.is_speculative = !is_sure};
}

HoistVerdict Hoisting::find_clobber(InstId id) {
  const bool is_load = (*fn_)[id].op == Opcode::kLoad;
  const Footprint place = is_load ? footprint(location_of(*fn_, id)) : Footprint{};
  if (is_load && (fn_->attachment(id, AttachmentKind::kInvariantLoad) || alias_->is_constant_memory(place)))
    return {};
  for (size_t i = 0; i < writers_.size(); ++i) {
    if (i == kMaxWriters) return {Obstacle::kTooManyWriters};
    const InstId writer = writers_[i];
    if (!loops_->contains(loop_, (*fn_)[writer].block)) continue;
    if (is_load ? may_write(alias_->mod_ref(writer, place)) : alias_->may_clobber_call(writer, id))
      return {Obstacle::kClobbered, writer, alias_->reason()};
  }
  return {};
}

}  // namespace theriac
