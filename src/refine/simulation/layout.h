// What a proof by simulation needs to know of a function's graph: its loops, its joins, and what is live
// where.
#pragma once

#include <vector>

#include "refine/encode/schedule.h"

namespace theriac::refine {

class Layout {
 public:
  explicit Layout(const Function& function);

  // The position in the order of `regions`.
  uint32_t rank(BlockId block) const { return ranks_[block]; }
  // A loop is named by its head, and the whole function by no block.
  BlockId loop_of(BlockId block) const { return loops_[block]; }
  BlockId parent(BlockId loop) const { return parents_[loop]; }
  bool is_head(BlockId block) const { return loops_[block] == block; }
  bool contains(BlockId loop, BlockId block) const;
  // How deep loops nest in this one: zero if it has none.
  uint32_t height(BlockId loop) const { return heights_[loop]; }
  // Whether a run from the block may come to another loop before it ends a lap.
  bool has_loop_ahead(BlockId block) const { return loops_ahead_.contains(block); }
  // The innermost loop around this loop and this block.
  BlockId enclosing(BlockId loop, BlockId block) const;
  // Whether paths are merged there. A short way out of the function is cheaper to follow once for each.
  bool is_join(BlockId block) const;
  // At the start of the block, once its phis have their values.
  const std::vector<InstId>& live(BlockId block) const { return live_[block]; }

  const Function& fn;
  const DominatorTree dominators;
  const std::vector<Region> regions;

 private:
  void number(std::span<const Region> inner, BlockId loop, uint32_t& rank);
  void find_loops_ahead(std::span<const Region> inner, BlockId loop);
  void find_live_values();

  IdVector<BlockId, uint32_t> ranks_;
  IdSet<BlockId> loops_ahead_;
  IdVector<BlockId, uint32_t> heights_;
  IdVector<BlockId, BlockId> loops_;
  IdVector<BlockId, BlockId> parents_;
  IdVector<BlockId, std::vector<InstId>> live_;
};

}  // namespace theriac::refine
