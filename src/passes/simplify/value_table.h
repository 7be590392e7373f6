#pragma once

#include <vector>

#include "cfg/dominators.h"

namespace theriac::simplify {

// Value numbering for a walk in dominator-tree preorder. It needs no scopes: an entry that does not
// dominate the current block will dominate no later one, and is overwritten.
class ValueTable {
 public:
  void start(const Function& fn, const DominatorTree& dominators);
  // An earlier instruction that computes the same, flags aside. If there is none, this one is entered.
  // A call that reads memory gives the state of memory that it sees.
  InstId find_or_insert(InstId id, uint32_t memory_state = 0);

 private:
  struct Entry {
    uint32_t hash = 0;
    InstId id;
  };

  uint32_t hash(InstId id) const;
  bool computes_same(InstId a, InstId b) const;
  void grow();

  const Function* fn_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  std::vector<Entry> entries_;
  SparseTable<InstId, uint32_t> memory_states_;
  size_t used_ = 0;
};

}  // namespace theriac::simplify
