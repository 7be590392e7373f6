// Dominator trees, by the Semi-NCA algorithm of Georgiadis, Tarjan and Werneck: near-linear time,
// then constant time per query.
#pragma once

#include <span>
#include <vector>

#include "ir/function.h"

namespace theriac {

// The tree over the blocks reachable from a root. It keeps its storage from one build to the next.
class BlockTree {
 public:
  bool is_reachable(BlockId block) const { return nodes_.get(block).size != 0; }
  // None for a root and for an unreachable block.
  BlockId parent(BlockId block) const { return nodes_.get(block).parent; }
  // Zero for the entry block.
  uint32_t depth(BlockId block) const { return nodes_[block].depth; }
  // Reflexive. Everything dominates an unreachable block, which dominates nothing reachable.
  bool dominates(BlockId a, BlockId b) const {
    const Node above = nodes_.get(a);
    const Node below = nodes_.get(b);
    return below.size == 0 || below.position - above.position < above.size;
  }
  bool strictly_dominates(BlockId a, BlockId b) const { return a != b && dominates(a, b); }
  BlockId nearest_common_ancestor(BlockId a, BlockId b) const;

  // Parents before children, siblings in reverse postorder, and each subtree in one piece. So in a
  // reducible graph a block also comes after its predecessors, except along back edges.
  std::span<const BlockId> preorder() const { return preorder_; }
  uint32_t preorder_position(BlockId block) const { return nodes_[block].position; }
  // The block, and then all that it dominates.
  std::span<const BlockId> subtree(BlockId block) const {
    return preorder().subspan(nodes_[block].position, nodes_[block].size);
  }

  // The blocks in the reverse postorder of the depth-first search that takes the first successor first.
  std::span<const BlockId> reverse_postorder() const { return reverse_postorder_; }
  uint32_t reverse_postorder_position(BlockId block) const { return nodes_[block].reverse_postorder; }
  // Whether the edge is a retreating one. Every cycle has one, and the back edge of a loop always is.
  bool goes_back(BlockId from, BlockId to) const {
    return reverse_postorder_position(to) <= reverse_postorder_position(from);
  }

 protected:
  enum class Direction : uint8_t { kForward, kBackward };

  // With `kBackward`, the null block is a virtual root above `roots` and is part of the orders.
  void build(const Function& fn, Direction direction, std::span<const BlockId> roots);

 private:
  struct Node {
    BlockId parent;
    uint32_t position = 0;  // in `preorder_`
    uint32_t size = 0;      // of the subtree
    uint32_t depth = 0;
    uint32_t reverse_postorder = 0;
  };
  // Indexed by the order of discovery.
  struct Vertex {
    BlockId block;
    uint32_t dominator;  // the parent in the search, until the last step
    uint32_t ancestor;
    uint32_t semidominator;
    uint32_t label;
  };

  void search(const Function& fn, Direction direction, std::span<const BlockId> roots);
  uint32_t evaluate(uint32_t vertex, uint32_t first_linked);
  void find_dominators(const Function& fn, Direction direction);
  void number_tree();

  IdVector<BlockId, Node> nodes_;
  std::vector<BlockId> preorder_;
  std::vector<BlockId> reverse_postorder_;

  std::vector<Vertex> vertices_;
  IdVector<BlockId, uint32_t> discovery_;  // one more than the index of the vertex
  std::vector<Edge> search_stack_;
  std::vector<uint32_t> scratch_;
};

class DominatorTree : public BlockTree {
 public:
  DominatorTree() = default;
  explicit DominatorTree(const Function& fn) { build(fn); }
  void build(const Function& fn);

  using BlockTree::dominates;
  // Whether every path to the block takes this edge, given by its source and successor position.
  bool edge_dominates(BlockId from, uint32_t successor, BlockId block) const;
  // Whether the value exists on entry to the block. That of an invoke exists only along its normal edge.
  bool is_available_in(Value value, BlockId block) const;
  // Whether the value exists just before an instruction that is not a phi.
  bool is_available_before(Value value, InstId place) const;
  // Whether the value exists on a predecessor edge of the block, as a phi operand must.
  bool is_available_on_edge(Value value, BlockId block, uint32_t predecessor) const;

 private:
  const Function* fn_ = nullptr;
};

}  // namespace theriac
