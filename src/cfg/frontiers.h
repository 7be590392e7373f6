// Dominance frontiers: the blocks where what a block dominates meets the rest of the graph.
#pragma once

#include <span>
#include <vector>

#include "cfg/dominators.h"

namespace theriac {

// The frontier of every block, after Cooper, Harvey and Kennedy. It can be quadratic in size.
class DominanceFrontiers {
 public:
  void build(const Function& fn, const DominatorTree& dominators);

  // In the order of the function's blocks.
  std::span<const BlockId> operator[](BlockId block) const {
    return {joins_.data() + starts_[block.index()], joins_.data() + starts_[block.index() + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<BlockId> joins_;
  // While building.
  std::vector<std::pair<BlockId, BlockId>> members_;
  IdVector<BlockId, BlockId> last_join_;
};

// The frontier of a set of blocks, then that of the frontier, and so on: where a variable that those
// blocks assign needs a phi. Near-linear time, after Sreedhar and Gao.
class IteratedFrontier {
 public:
  // Valid until the next call. Unreachable blocks are ignored.
  std::span<const BlockId> of(const Function& fn, const DominatorTree& dominators,
                              std::span<const BlockId> blocks);

 private:
  std::vector<BlockId> result_;
  std::vector<uint64_t> queue_;  // depth above preorder position
  IdSet<BlockId> in_result_;
  IdSet<BlockId> explored_;
};

}  // namespace theriac
