// Post-dominators and control dependence.
//
// The null block is a virtual exit behind every block without successors. So that every block is in the
// tree, one block of each endless loop leads there too; it is chosen as LLVM chooses it.
#pragma once

#include <span>
#include <vector>

#include "base/list_pool.h"
#include "cfg/dominators.h"

namespace theriac {

// `dominates(a, b)` says that every path from b to the virtual exit passes a.
class PostDominatorTree : public BlockTree {
 public:
  void build(const Function& fn);

  // The blocks that lead to the virtual exit.
  std::span<const BlockId> roots() const { return roots_; }

 private:
  void add_endless_roots(const Function& fn);
  BlockId furthest_from(const Function& fn, BlockId start);
  void mark_reaching(const Function& fn, BlockId root);

  std::vector<BlockId> roots_;
  IdSet<BlockId> reaches_root_;
  IdSet<BlockId> seen_;
  IdVector<BlockId, uint32_t> layout_positions_;
  std::vector<BlockId> pending_;
};

// A block depends on an edge if taking the edge makes sure that the block runs, while another way out of
// the edge's source may avoid it (Ferrante, Ottenstein and Warren). The result can be quadratic in size.
class ControlDependence {
 public:
  void build(const Function& fn, const PostDominatorTree& post_dominators);

  // Each edge as its source and successor position, in the layout order of the sources.
  std::span<const Edge> controllers(BlockId block) const { return edges_[lists_.get(block)]; }

 private:
  IdVector<BlockId, PooledList> lists_;
  ListPool<Edge> edges_;
};

}  // namespace theriac
