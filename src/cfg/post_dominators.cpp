#include "cfg/post_dominators.h"

#include <algorithm>

namespace theriac {

void PostDominatorTree::build(const Function& fn) {
  roots_.clear();
  reaches_root_.clear();
  for (const BlockId block : fn.blocks()) {
    if (!fn.successors(block).empty()) continue;
    roots_.push_back(block);
    mark_reaching(fn, block);
  }
  add_endless_roots(fn);
  BlockTree::build(fn, Direction::kBackward, roots_);
}

void PostDominatorTree::mark_reaching(const Function& fn, BlockId root) {
  reaches_root_.insert(root);
  for (pending_.push_back(root); !pending_.empty();) {
    const BlockId block = pending_.back();
    pending_.pop_back();
    for (const Edge edge : fn.predecessors(block)) {
      if (reaches_root_.insert(edge.block)) pending_.push_back(edge.block);
    }
  }
}

void PostDominatorTree::add_endless_roots(const Function& fn) {
  layout_positions_.resize(fn.block_id_limit());
  uint32_t position = 0;
  for (const BlockId block : fn.blocks()) layout_positions_[block] = position++;

  const size_t exits = roots_.size();
  for (const BlockId block : fn.blocks()) {
    if (reaches_root_.contains(block)) continue;
    roots_.push_back(furthest_from(fn, block));
    mark_reaching(fn, roots_.back());
  }
  // A root that reaches another one is not needed, and it can only reach a later one.
  reaches_root_.clear();
  for (size_t i = roots_.size(); i-- > exits;) {
    if (reaches_root_.contains(roots_[i])) {
      roots_[i] = {};
    } else {
      mark_reaching(fn, roots_[i]);
    }
  }
  std::erase(roots_, BlockId{});
}

// The last block that a depth-first search finds. It goes by layout, so that swapping the targets of a
// branch does not change the tree.
BlockId PostDominatorTree::furthest_from(const Function& fn, BlockId start) {
  seen_.clear();
  BlockId last;
  for (pending_.push_back(start); !pending_.empty();) {
    const BlockId block = pending_.back();
    pending_.pop_back();
    if (reaches_root_.contains(block) || !seen_.insert(block)) continue;
    last = block;
    const auto first = static_cast<ptrdiff_t>(pending_.size());
    for (const Edge edge : fn.successors(block)) pending_.push_back(edge.block);
    std::ranges::sort(pending_.begin() + first, pending_.end(), {},
                      [&](BlockId next) { return layout_positions_[next]; });
  }
  return last;
}

void ControlDependence::build(const Function& fn, const PostDominatorTree& post_dominators) {
  lists_.assign(fn.block_id_limit());
  edges_.clear();
  for (const BlockId source : fn.blocks()) {
    const std::span<const Edge> successors = fn.successors(source);
    for (uint32_t i = 0; i < successors.size(); ++i) {
      for (BlockId block = successors[i].block; block && block != post_dominators.parent(source);
           block = post_dominators.parent(block))
        edges_.push_back(lists_[block], {source, i});
    }
  }
}

}  // namespace theriac
