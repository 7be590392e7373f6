#include "cfg/dominators.h"

namespace theriac {

void BlockTree::build(const Function& fn, Direction direction, std::span<const BlockId> roots) {
  nodes_.assign(fn.block_id_limit());
  search(fn, direction, roots);
  find_dominators(fn, direction);
  number_tree();
}

void BlockTree::search(const Function& fn, Direction direction, std::span<const BlockId> roots) {
  discovery_.assign(fn.block_id_limit());
  // The tables get their greatest sizes first, so that the loop needs no checks and keeps its counts in
  // registers.
  const size_t limit = fn.block_id_limit();
  vertices_.resize(limit);
  reverse_postorder_.resize(limit);
  search_stack_.resize(std::max(limit, search_stack_.size()));
  uint32_t discovered = 0;
  uint32_t finished = 0;
  const auto discover = [&](BlockId block, uint32_t parent) {
    vertices_[discovered] = {block, parent, parent, discovered, discovered};
    discovery_[block] = ++discovered;
  };
  const auto search_from = [&](BlockId root) {
    discover(root, 0);
    uint32_t depth = 0;
    for (Edge current{root};;) {
      const std::span<const Edge> edges =
          direction == Direction::kForward ? fn.successors(current.block) : fn.predecessors(current.block);
      while (current.index < edges.size() && discovery_[edges[current.index].block] != 0) ++current.index;
      if (current.index < edges.size()) {
        const BlockId next = edges[current.index++].block;
        discover(next, discovery_[current.block] - 1);
        search_stack_[depth++] = std::exchange(current, {next});
        continue;
      }
      reverse_postorder_[finished++] = current.block;
      if (depth == 0) return;
      current = search_stack_[--depth];
    }
  };

  if (direction == Direction::kBackward) discover({}, 0);
  for (const BlockId root : roots) {
    if (discovery_[root] == 0) search_from(root);
  }
  if (direction == Direction::kBackward) reverse_postorder_[finished++] = {};
  vertices_.resize(discovered);
  reverse_postorder_.resize(finished);
  std::ranges::reverse(reverse_postorder_);
  // The virtual root's edges are in no list, so they count here.
  if (direction == Direction::kBackward) {
    for (const BlockId root : roots) vertices_[discovery_[root] - 1].semidominator = 0;
  }
}

// The least semidominator on the path from the vertex up through the linked vertices, with path compression.
uint32_t BlockTree::evaluate(uint32_t vertex, uint32_t first_linked) {
  for (uint32_t v = vertex; vertices_[v].ancestor >= first_linked; v = vertices_[v].ancestor)
    scratch_.push_back(v);
  for (; !scratch_.empty(); scratch_.pop_back()) {
    Vertex& lower = vertices_[scratch_.back()];
    const Vertex& upper = vertices_[lower.ancestor];
    lower.label = std::min(lower.label, upper.label);
    lower.ancestor = upper.ancestor;
  }
  return vertices_[vertex].label;
}

void BlockTree::find_dominators(const Function& fn, Direction direction) {
  scratch_.clear();
  for (auto i = static_cast<uint32_t>(vertices_.size()) - 1; i > 0; --i) {
    const BlockId block = vertices_[i].block;
    uint32_t least = std::min(vertices_[i].semidominator, vertices_[i].dominator);
    for (const Edge edge : direction == Direction::kForward ? fn.predecessors(block) : fn.successors(block)) {
      // An unreachable block has no vertex, and its number wraps around.
      const uint32_t source = discovery_[edge.block] - 1;
      if (source < vertices_.size()) least = std::min(least, source <= i ? source : evaluate(source, i + 1));
    }
    vertices_[i].semidominator = vertices_[i].label = least;
  }
  // Climbing one dominator at a time is quadratic on a ladder of branches. So from here on `label` is the
  // depth, and `ancestor` a skew-binary jump pointer (Myers), which makes each climb logarithmic.
  vertices_[0].ancestor = vertices_[0].label = 0;
  for (size_t i = 1; i < vertices_.size(); ++i) {
    Vertex& vertex = vertices_[i];
    while (vertex.dominator > vertex.semidominator) {
      const Vertex& above = vertices_[vertex.dominator];
      vertex.dominator = above.ancestor > vertex.semidominator ? above.ancestor : above.dominator;
    }
    const Vertex& parent = vertices_[vertex.dominator];
    const Vertex& jump = vertices_[parent.ancestor];
    const bool has_equal_jumps = parent.label - jump.label == jump.label - vertices_[jump.ancestor].label;
    vertex.ancestor = has_equal_jumps ? jump.ancestor : vertex.dominator;
    vertex.label = parent.label + 1;
    nodes_[vertex.block].parent = parent.block;
  }
}

void BlockTree::number_tree() {
  const auto count = static_cast<uint32_t>(reverse_postorder_.size());
  for (uint32_t i = count; i-- > 0;) {
    Node& node = nodes_[reverse_postorder_[i]];
    node.reverse_postorder = i;
    ++node.size;
    if (i > 0) nodes_[node.parent].size += node.size;
  }
  // For each block, where its next child goes.
  scratch_.resize(nodes_.size());
  preorder_.resize(count);
  for (uint32_t i = 0; i < count; ++i) {
    const BlockId block = reverse_postorder_[i];
    Node& node = nodes_[block];
    if (i > 0) {
      node.position = scratch_[node.parent.index()];
      node.depth = nodes_[node.parent].depth + 1;
      scratch_[node.parent.index()] += node.size;
    }
    scratch_[block.index()] = node.position + 1;
    preorder_[node.position] = block;
  }
}

BlockId BlockTree::nearest_common_ancestor(BlockId a, BlockId b) const {
  if (!is_reachable(a)) return b;
  while (!dominates(a, b)) a = parent(a);
  return a;
}

void DominatorTree::build(const Function& fn) {
  fn_ = &fn;
  const BlockId entry = fn.entry();
  BlockTree::build(fn, Direction::kForward, {&entry, 1});
}

bool DominatorTree::edge_dominates(BlockId from, uint32_t successor, BlockId block) const {
  const Edge edge = fn_->successors(from)[successor];
  if (!dominates(edge.block, block)) return false;
  if (!is_reachable(block)) return true;
  const std::span<const Edge> incoming = fn_->predecessors(edge.block);
  for (uint32_t i = 0; i < incoming.size(); ++i) {
    if (i != edge.index && !dominates(edge.block, incoming[i].block)) return false;
  }
  return true;
}

bool DominatorTree::is_available_in(Value value, BlockId block) const {
  const BlockId home = fn_->block_of(value);
  if (!home || !is_reachable(block)) return true;
  if (fn_->op_of(value) == Opcode::kInvoke) return edge_dominates(home, 0, block);
  return strictly_dominates(home, block);
}

bool DominatorTree::is_available_before(Value value, InstId place) const {
  const BlockId block = (*fn_)[place].block;
  if (fn_->block_of(value) != block) return is_available_in(value, block);
  return !is_reachable(block) || fn_->comes_before(value.inst(), place);
}

bool DominatorTree::is_available_on_edge(Value value, BlockId block, uint32_t predecessor) const {
  const Edge edge = fn_->predecessors(block)[predecessor];
  if (fn_->block_of(value) != edge.block) return is_available_in(value, edge.block);
  return fn_->op_of(value) != Opcode::kInvoke || edge.index == 0 || !is_reachable(edge.block);
}

}  // namespace theriac
