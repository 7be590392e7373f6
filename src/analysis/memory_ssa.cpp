#include "analysis/memory_ssa.h"

#include "ir/call.h"
#include "ir/effects.h"

namespace theriac {

AccessKind access_kind_of(const Function& fn, InstId id) {
  const Effects what = effects(fn, id);
  if (!what.writes) return what.reads ? AccessKind::kUse : AccessKind::kNone;
  // Assumptions and scope declarations claim to write only so that they stay in place.
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  return intrinsic == Intrinsic::kAssume || intrinsic == Intrinsic::kNoAliasScopeDecl ? AccessKind::kNone
                                                                                      : AccessKind::kDef;
}

void MemorySsa::build(const Function& fn, const DominatorTree& dominators) {
  fn_ = &fn;
  dominators_ = &dominators;
  accesses_.assign(1);
  accesses_.push_back({.kind = AccessKind::kLiveOnEntry, .block = fn.entry()});
  of_inst_.assign(fn.inst_id_limit());
  blocks_.assign(fn.block_id_limit(), {.at_start = kLiveOnEntry, .at_end = kLiveOnEntry});
  writing_blocks_.clear();

  for (const BlockId block : fn.blocks()) {
    bool writes = false;
    blocks_[block].first = accesses_.size();
    for (const InstId id : fn.insts(block)) {
      const AccessKind kind = access_kind_of(fn, id);
      if (kind != AccessKind::kNone) of_inst_[id] = accesses_.push_back({kind, id, block, kLiveOnEntry});
      writes |= kind == AccessKind::kDef;
    }
    blocks_[block].end = accesses_.size();
    if (writes) writing_blocks_.push_back(block);
  }
  for (const BlockId block : frontier_.of(fn, dominators, writing_blocks_))
    blocks_[block].phi = accesses_.push_back({.kind = AccessKind::kPhi, .block = block});
  for (const BlockId block : dominators.preorder())
    link(block, blocks_[block].phi ? blocks_[block].phi : blocks_[dominators.parent(block)].at_end);
}

void MemorySsa::link(BlockId block, AccessId state) {
  BlockState& entry = blocks_[block];
  entry.at_start = state;
  for (uint32_t i = entry.first; i < entry.end; ++i) {
    Access& access = accesses_[AccessId(i)];
    access.defining = state;
    if (access.kind == AccessKind::kDef) state = AccessId(i);
  }
  entry.at_end = state;
}

AccessId MemorySsa::skip_erased(AccessId id) const {
  AccessId live = id;
  while (kind(live) == AccessKind::kDef && fn_->is_erased(inst(live))) live = accesses_[live].defining;
  while (id != live) id = std::exchange(accesses_[id].defining, live);
  return live;
}

AccessId MemorySsa::state_before(InstId id) const {
  for (InstId earlier = fn_->previous(id); earlier; earlier = fn_->previous(earlier)) {
    if (const AccessId access = access_of(earlier))
      return kind(access) == AccessKind::kDef ? access : defining_access(access);
  }
  return state_at_start((*fn_)[id].block);
}

bool MemorySsa::dominates(AccessId a, AccessId b) const {
  if (a == b || a == kLiveOnEntry) return true;
  if (block(a) != block(b)) return dominators_->dominates(block(a), block(b));
  return kind(b) != AccessKind::kPhi && (kind(a) == AccessKind::kPhi || a.index() < b.index());
}

AccessId MemorySsa::place_use(InstId id) {
  // A new id, so that no clobber remembered for the old place applies.
  const AccessId access = accesses_.push_back({AccessKind::kUse, id, (*fn_)[id].block, state_before(id)});
  return of_inst_.grow_to(id) = access;
}

}  // namespace theriac
