#include "cfg/frontiers.h"

#include <algorithm>
#include <numeric>

namespace theriac {

// A join is in the frontier of each block from a predecessor up to the join's immediate dominator.
void DominanceFrontiers::build(const Function& fn, const DominatorTree& dominators) {
  members_.clear();
  last_join_.assign(fn.block_id_limit());
  starts_.assign(fn.block_id_limit() + 2, 0);
  for (const BlockId join : fn.blocks()) {
    for (const Edge edge : fn.predecessors(join)) {
      if (!dominators.is_reachable(edge.block)) continue;
      for (BlockId block = edge.block; block != dominators.parent(join); block = dominators.parent(block)) {
        if (last_join_[block] == join) break;
        last_join_[block] = join;
        members_.emplace_back(block, join);
        ++starts_[block.index() + 2];
      }
    }
  }
  // A counting sort, which moves each start one place down as it fills the block's range.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  joins_.resize(members_.size());
  for (const auto& [block, join] : members_) joins_[starts_[block.index() + 1]++] = join;
}

std::span<const BlockId> IteratedFrontier::of(const Function& fn, const DominatorTree& dominators,
                                              std::span<const BlockId> blocks) {
  result_.clear();
  in_result_.clear();
  explored_.clear();
  // Among equals, the first in preorder: that numbers the MemoryPhis of a diamond as LLVM does.
  const auto enqueue = [&](BlockId block) {
    queue_.push_back(uint64_t{dominators.depth(block)} << 32 | ~dominators.preorder_position(block));
    std::ranges::push_heap(queue_);
  };
  for (const BlockId block : blocks) {
    if (dominators.is_reachable(block)) enqueue(block);
  }
  // Deepest first: an edge that left a deeper root's subtree has been seen, so subtrees are explored once.
  while (!queue_.empty()) {
    std::ranges::pop_heap(queue_);
    const BlockId root = dominators.preorder()[~static_cast<uint32_t>(queue_.back())];
    queue_.pop_back();
    const std::span<const BlockId> subtree = dominators.subtree(root);
    for (size_t i = 0; i < subtree.size();) {
      const BlockId block = subtree[i];
      if (!explored_.insert(block)) {
        i += dominators.subtree(block).size();
        continue;
      }
      for (const Edge edge : fn.successors(block)) {
        if (dominators.depth(edge.block) > dominators.depth(root) || !in_result_.insert(edge.block)) continue;
        result_.push_back(edge.block);
        enqueue(edge.block);
      }
      ++i;
    }
  }
  return result_;
}

}  // namespace theriac
