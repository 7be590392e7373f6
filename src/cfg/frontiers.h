// Dominance frontiers: the blocks where what a block dominates meets the rest of the graph.
#pragma once

#include <span>
#include <vector>

#include "cfg/dominators.h"

namespace theriac {

using BlockLists = IdVector<BlockId, std::vector<BlockId>>;

// The frontier of every block, after Cooper, Harvey and Kennedy. The result can be quadratic in size.
BlockLists dominance_frontiers(const Function& fn, const DominatorTree& dominators);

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
