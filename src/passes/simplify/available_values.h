// What memory is known to hold, for a walk in dominator-tree preorder.
//
// Each address remembers its latest load or store. Only when it is accessed again are the writes in
// between examined: those along the dominator chain, and at each join those on the paths around it. So
// an address that is accessed once costs no alias query. B3 finds its redundant loads in the same way.
#pragma once

#include <vector>

#include "cfg/dominators.h"
#include "ir/views.h"
#include "passes/pass.h"

namespace theriac::simplify {

class AvailableValues {
 public:
  explicit AvailableValues(PassContext& context) : context_(context), fn_(context.fn) {}

  void start(const DominatorTree& dominators);
  void enter(BlockId block);
  void leave(BlockId block) { state_at_exit_[block] = state_; }
  // Equal only where no write lies in between. Never zero.
  uint32_t state() const { return state_ + 1; }

  // The load or store whose value is still at the address of this simple load or store.
  InstId find(InstId access);
  // After a simple load or store, and after anything that writes.
  void note_access(InstId access);
  void note_write(InstId id);

 private:
  // A write, or else a join.
  struct Event {
    uint32_t previous = 0;
    InstId write;
    BlockId join;
    uint32_t region = 0;  // of a join: one more than its index, once it has been found
  };
  // The writes on the paths from a join's immediate dominator to the join.
  struct Region {
    uint32_t begin = 0;
    uint32_t end = 0;
    bool is_complete = false;
  };
  struct Access {
    InstId id;
    uint32_t state = 0;
    uint32_t next = 0;
  };

  Value address_of(InstId access) const { return AccessRef(fn_, access).address(); }
  uint32_t& top(Value address);
  void push_event(Event event);
  Region find_region(BlockId join);
  bool survives(InstId access, uint32_t since);

  PassContext& context_;
  AliasAnalysis* alias_ = nullptr;
  const Function& fn_;
  const DominatorTree* dominators_ = nullptr;
  BlockId block_;
  uint32_t state_ = 0;
  std::vector<Event> events_;
  IdVector<BlockId, uint32_t> state_at_exit_;
  std::vector<Access> accesses_;
  SparseTable<InstId, uint32_t> local_tops_;
  HashMap<Value, uint32_t> constant_tops_;
  std::vector<Region> regions_;
  std::vector<InstId> region_writes_;
  IdSet<BlockId> seen_;
  std::vector<BlockId> region_blocks_;
};

}  // namespace theriac::simplify
