// MemorySSA: all of memory as one SSA variable. An instruction that may write is a def, one that only
// reads is a use, and a phi stands where different defs meet. Building is linear and asks nothing about
// aliasing; analysis/clobbers.h finds the def that really matters to an access.
//
// While the CFG stays the same, a holder may erase any instruction: its access then stands for the one
// before it. After moving or adding a use, call `place_use`. Moving or adding a def needs a new build.
#pragma once

#include <span>
#include <vector>

#include "cfg/dominators.h"
#include "cfg/frontiers.h"

namespace theriac {

using AccessId = Id<struct AccessTag>;

enum class AccessKind : uint8_t { kNone, kLiveOnEntry, kUse, kDef, kPhi };

// The state of memory when the function is called.
inline constexpr AccessId kLiveOnEntry{1};

// kUse, kDef or kNone. Volatile and ordered loads are defs, which keeps them in their order.
AccessKind access_kind_of(const Function& fn, InstId id);

class MemorySsa {
 public:
  void build(const Function& fn, const DominatorTree& dominators);

  const Function& function() const { return *fn_; }
  const DominatorTree& dominators() const { return *dominators_; }
  // Uses and defs have rising ids in layout order, and phis come after them all.
  uint32_t id_limit() const { return accesses_.size(); }

  AccessId access_of(InstId id) const { return of_inst_.get(id); }
  AccessId phi_of(BlockId block) const { return blocks_[block].phi; }
  AccessKind kind(AccessId id) const { return accesses_[id].kind; }
  // None for a phi and for kLiveOnEntry.
  InstId inst(AccessId id) const { return accesses_[id].inst; }
  BlockId block(AccessId id) const { return accesses_[id].block; }

  // The def or phi before a use or def. In unreachable code, kLiveOnEntry.
  AccessId defining_access(AccessId id) const { return resolve(accesses_[id].defining); }
  // The operand of a phi for a predecessor edge of its block.
  AccessId incoming(AccessId phi, uint32_t predecessor) const {
    return state_at_end(fn_->predecessors(block(phi))[predecessor].block);
  }
  AccessId state_at_start(BlockId block) const { return resolve(blocks_[block].at_start); }
  AccessId state_at_end(BlockId block) const { return resolve(blocks_[block].at_end); }
  // Scans the block backwards from the instruction.
  AccessId state_before(InstId id) const;
  // The access itself, unless it is a def that has been erased.
  AccessId resolve(AccessId id) const {
    return accesses_[id].kind == AccessKind::kDef && fn_->is_erased(accesses_[id].inst) ? skip_erased(id)
                                                                                        : id;
  }
  // Whether one def or phi dominates another, or is the other.
  bool dominates(AccessId a, AccessId b) const;

  // Gives a load or a reading call an access that fits where it now stands.
  AccessId place_use(InstId id);

 private:
  struct Access {
    AccessKind kind = AccessKind::kNone;
    InstId inst;
    BlockId block;
    mutable AccessId defining;
  };
  struct BlockState {
    AccessId phi;
    AccessId at_start;
    AccessId at_end;
    uint32_t first = 0;  // the ids of its uses and defs
    uint32_t end = 0;
  };

  AccessId skip_erased(AccessId id) const;
  void link(BlockId block, AccessId state);

  const Function* fn_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  IdVector<AccessId, Access> accesses_;
  IdVector<InstId, AccessId> of_inst_;
  IdVector<BlockId, BlockState> blocks_;
  std::vector<BlockId> writing_blocks_;
  IteratedFrontier frontier_;
};

}  // namespace theriac
