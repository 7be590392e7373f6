#include "cfg/loops.h"

#include <algorithm>

namespace theriac {

void LoopInfo::build(const Function& fn, const DominatorTree& dominators) {
  fn_ = &fn;
  loops_.assign(1);
  places_.assign(fn.block_id_limit());
  outermost_first_.clear();
  innermost_first_.clear();
  // A header dominates those inside its loop, so going backwards finds inner loops first.
  const std::span<const BlockId> preorder = dominators.preorder();
  for (size_t i = preorder.size(); i-- > 0;) {
    for (const Edge edge : fn.predecessors(preorder[i])) {
      if (dominators.dominates(preorder[i], edge.block) && dominators.is_reachable(edge.block))
        pending_.push_back(edge.block);
    }
    if (!pending_.empty()) discover(preorder[i], dominators);
  }
  if (loops_.size() > 1) lay_out(dominators);
}

// Walks backwards from the pending latches, stepping over each inner loop at once.
void LoopInfo::discover(BlockId header, const DominatorTree& dominators) {
  const LoopId loop = loops_.push_back({.header = header, .size = 1});
  places_[header].loop = loop;
  while (!pending_.empty()) {
    BlockId block = pending_.back();
    pending_.pop_back();
    if (!places_[block].loop) {
      if (!dominators.is_reachable(block)) continue;
      places_[block].loop = loop;
      ++loops_[loop].size;
    } else {
      const LoopId inner = outermost_around(places_[block].loop);
      if (inner == loop) continue;
      loops_[inner].parent = loops_[inner].outer = loop;
      loops_[loop].size += loops_[inner].size;
      loops_[loop].is_innermost = false;
      block = loops_[inner].header;
    }
    for (const Edge edge : fn_->predecessors(block)) pending_.push_back(edge.block);
  }
}

LoopId LoopInfo::outermost_around(LoopId loop) {
  LoopId top = loop;
  while (loops_[top].outer) top = loops_[top].outer;
  while (loop != top) loop = std::exchange(loops_[loop].outer, top);
  return top;
}

void LoopInfo::lay_out(const DominatorTree& dominators) {
  order_.resize(dominators.preorder().size() + 1);
  loops_[LoopId{}].filled = 1;
  for (const BlockId block : dominators.reverse_postorder()) {
    const LoopId id = places_[block].loop;
    if (!id) continue;
    Loop& loop = loops_[id];
    if (loop.header == block) {
      Loop& parent = loops_[loop.parent];
      loop.depth = parent.depth + 1;
      loop.start = loop.filled = std::exchange(parent.filled, parent.filled + loop.size);
      outermost_first_.push_back(id);
    }
    places_[block].position = loop.filled;
    order_[loop.filled++] = block;
  }
  std::ranges::sort(outermost_first_, {}, [&](LoopId id) { return loops_[id].start; });
  innermost_first_ = outermost_first_;
  std::ranges::sort(innermost_first_, {}, [&](LoopId id) {
    return std::pair(loops_[id].start + loops_[id].size, loops_[id].size);
  });
}

SmallVector<BlockId> LoopInfo::latches(LoopId loop) const {
  SmallVector<BlockId> found;
  for (const Edge edge : fn_->predecessors(header(loop))) {
    if (contains(loop, edge.block)) found.push_back(edge.block);
  }
  std::sort(found.begin(), found.end(),
            [&](BlockId a, BlockId b) { return position(loop, a) < position(loop, b); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

BlockId LoopInfo::only_predecessor(LoopId loop, bool inside) const {
  BlockId found;
  for (const Edge edge : fn_->predecessors(header(loop))) {
    if (contains(loop, edge.block) != inside) continue;
    if (found) return {};
    found = edge.block;
  }
  return found;
}

BlockId LoopInfo::latch(LoopId loop) const { return only_predecessor(loop, true); }

BlockId LoopInfo::entering_block(LoopId loop) const { return only_predecessor(loop, false); }

BlockId LoopInfo::preheader(LoopId loop) const {
  const BlockId block = entering_block(loop);
  return block && (*fn_)[fn_->terminator(block)].op == Opcode::kBr && fn_->single_successor(block)
             ? block
             : BlockId{};
}

BlockId LoopInfo::guard(LoopId loop) const {
  constexpr unsigned kMaxBlocksAfterExit = 4;
  const auto other_successor = [&](BlockId block, BlockId known) {
    if (!block || (*fn_)[fn_->terminator(block)].op != Opcode::kBr || fn_->successors(block).size() != 2)
      return BlockId{};
    return fn_->successor(block, fn_->successor(block, 0) == known ? 1 : 0);
  };
  const BlockId first = preheader(loop);
  const BlockId candidate = first ? fn_->single_predecessor(first) : entering_block(loop);
  const BlockId skipped_to = other_successor(candidate, first ? first : header(loop));
  BlockId after = other_successor(latch(loop), header(loop));
  for (unsigned i = 0; after && !contains(loop, after) && i < kMaxBlocksAfterExit; ++i) {
    if (after == skipped_to) return candidate;
    after = fn_->single_successor(after);
  }
  return {};
}

bool LoopInfo::is_exiting(LoopId loop, BlockId block) const {
  return std::ranges::any_of(fn_->successors(block), [&](Edge edge) { return !contains(loop, edge.block); });
}

SmallVector<Edge> LoopInfo::exit_edges(LoopId loop) const {
  SmallVector<Edge> found;
  for (const BlockId block : blocks(loop)) {
    const std::span<const Edge> successors = fn_->successors(block);
    for (uint32_t i = 0; i < successors.size(); ++i) {
      if (!contains(loop, successors[i].block)) found.push_back({block, i});
    }
  }
  return found;
}

SmallVector<BlockId> LoopInfo::exiting_blocks(LoopId loop) const {
  SmallVector<BlockId> found;
  for (const BlockId block : blocks(loop)) {
    if (is_exiting(loop, block)) found.push_back(block);
  }
  return found;
}

SmallVector<BlockId> LoopInfo::exit_blocks(LoopId loop) const {
  SmallVector<BlockId> found;
  for (const Edge edge : exit_edges(loop)) found.push_back(fn_->successor(edge.block, edge.index));
  std::sort(found.begin(), found.end(), [](BlockId a, BlockId b) { return a.index() < b.index(); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool LoopInfo::has_dedicated_exits(LoopId loop) const {
  for (const BlockId exit : exit_blocks(loop)) {
    for (const Edge edge : fn_->predecessors(exit)) {
      if (!contains(loop, edge.block)) return false;
    }
  }
  return true;
}

// The latches must agree: otherwise two source loops have come to share a header.
MetadataId LoopInfo::hints(LoopId loop) const {
  MetadataId found;
  for (const Edge edge : fn_->predecessors(header(loop))) {
    if (!contains(loop, edge.block)) continue;
    const MetadataId node = fn_->attachment(fn_->terminator(edge.block), AttachmentKind::kLoop);
    if (!node || (found && node != found)) return {};
    found = node;
  }
  return found;
}

MetadataId LoopInfo::find_hint(LoopId loop, std::string_view name) const {
  const MetadataTable& metadata = fn_->module().metadata;
  for (const MetadataId hint : metadata.tuple_operands(hints(loop))) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(hint);
    if (!parts.empty() && metadata.text(parts[0]) == name) return hint;
  }
  return {};
}

}  // namespace theriac
