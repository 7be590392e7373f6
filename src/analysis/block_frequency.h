// Guesses how often each block runs in one call of its function.
//
// A branch divides the frequency of its block by its weights, or else evenly, except that next to nothing
// goes to a landing pad, or to a path that can only end in `unreachable` or `resume`. A loop runs a fixed
// number of times, and its exits share what entered it. This is one pass in reverse postorder; it solves no
// equations, so the result is rough and may decide only what pays, never what is allowed.
#pragma once

#include "cfg/dominators.h"
#include "cfg/loops.h"

namespace theriac {

class BlockFrequencies {
 public:
  // The loops may be null if the function has no cycle.
  void build(const Function& fn, const DominatorTree& dominators, const LoopInfo* loops);

  // One for the entry block.
  float operator[](BlockId block) const { return frequencies_.get(block); }

 private:
  struct LoopFlow {
    float entering = 0;
    uint32_t exits = 0;
  };

  LoopId loop_left_by(BlockId from, BlockId to) const;
  bool is_detour(BlockId from, BlockId to) const;
  void find_dead_ends(const DominatorTree& dominators);
  void distribute(BlockId block, const DominatorTree& dominators);

  const Function* fn_ = nullptr;
  const LoopInfo* loops_ = nullptr;
  IdVector<BlockId, float> frequencies_;
  IdVector<LoopId, LoopFlow> flows_;
  IdSet<BlockId> dead_ends_;
};

}  // namespace theriac
