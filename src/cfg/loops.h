// Natural loops. An edge to a block that dominates its source is a back edge; the loop of a header is
// the header and all blocks that reach one of its back edges without passing it. Irreducible cycles
// are not loops: see cfg/cycles.h. Building takes near-linear time.
#pragma once

#include <span>
#include <vector>

#include "base/small_vector.h"
#include "cfg/dominators.h"

namespace theriac {

using LoopId = Id<struct LoopTag>;

class LoopInfo {
 public:
  void build(const Function& fn, const DominatorTree& dominators);

  bool empty() const { return outermost_first_.empty(); }
  uint32_t id_limit() const { return loops_.size(); }
  // Every loop, before or after those inside it. Siblings come in reverse postorder.
  std::span<const LoopId> outermost_first() const { return outermost_first_; }
  std::span<const LoopId> innermost_first() const { return innermost_first_; }

  // The innermost loop around the block. None for a block that is newer than this analysis.
  LoopId loop_of(BlockId block) const { return places_.get(block).loop; }
  bool is_header(BlockId block) const { return block && header(loop_of(block)) == block; }
  LoopId parent(LoopId loop) const { return loops_[loop].parent; }
  // One for an outermost loop, zero for none.
  uint32_t depth(LoopId loop) const { return loops_[loop].depth; }
  bool is_innermost(LoopId loop) const { return loops_[loop].is_innermost; }

  bool contains(LoopId loop, BlockId block) const { return position(loop, block) < loops_[loop].size; }
  // Reflexive.
  bool contains(LoopId outer, LoopId inner) const { return contains(outer, header(inner)); }
  // Whether the value is defined outside of the loop.
  bool is_invariant(LoopId loop, Value value) const { return !contains(loop, fn_->block_of(value)); }

  BlockId header(LoopId loop) const { return loops_[loop].header; }
  // In a reverse postorder that keeps each inner loop in one piece. So the header is first.
  std::span<const BlockId> blocks(LoopId loop) const {
    return {order_.data() + loops_[loop].start, loops_[loop].size};
  }
  // In `blocks`; beyond its end for a block outside of the loop.
  uint32_t position(LoopId loop, BlockId block) const {
    return places_.get(block).position - loops_[loop].start;
  }

  // The order of two instructions of the loop, by that of `blocks`.
  bool comes_before(LoopId loop, InstId a, InstId b) const {
    const BlockId first = (*fn_)[a].block;
    const BlockId second = (*fn_)[b].block;
    return first == second ? fn_->comes_before(a, b) : position(loop, first) < position(loop, second);
  }

  // The rest looks at the edges anew for each call.

  // The sources of back edges.
  SmallVector<BlockId> latches(LoopId loop) const;
  // The source of the only back edge, or none.
  BlockId latch(LoopId loop) const;
  // The source of the only edge that enters the loop, or none.
  BlockId entering_block(LoopId loop) const;
  // The entering block if all it does is jump to the header, or none.
  BlockId preheader(LoopId loop) const;
  // The block whose branch either enters a bottom-tested loop or skips to where it exits, or none.
  BlockId guard(LoopId loop) const;

  bool is_exiting(LoopId loop, BlockId block) const;
  // The edges that leave, each as its source and successor position.
  SmallVector<Edge> exit_edges(LoopId loop) const;
  // The sources and the targets of those edges, each once.
  SmallVector<BlockId> exiting_blocks(LoopId loop) const;
  SmallVector<BlockId> exit_blocks(LoopId loop) const;
  // Whether only the loop leads to its exit blocks.
  bool has_dedicated_exits(LoopId loop) const;

  // The loop's `!llvm.loop` node, or none.
  MetadataId hints(LoopId loop) const;
  // The tuple in it that begins with a name such as "llvm.loop.mustprogress", or none.
  MetadataId find_hint(LoopId loop, std::string_view name) const;

 private:
  struct Loop {
    BlockId header;
    LoopId parent;
    uint32_t start = 0;  // in `order_`
    uint32_t size = 0;
    uint32_t depth = 0;
    bool is_innermost = true;
    // While building.
    LoopId outer;  // some loop around it, on the way to the outermost one found so far
    uint32_t filled = 0;
  };
  struct Place {
    LoopId loop;
    uint32_t position = 0;  // in `order_`, whose first entry belongs to no loop
  };

  void discover(BlockId header, const DominatorTree& dominators);
  LoopId outermost_around(LoopId loop);
  void lay_out(const DominatorTree& dominators);
  BlockId only_predecessor(LoopId loop, bool inside) const;

  const Function* fn_ = nullptr;
  IdVector<LoopId, Loop> loops_;
  IdVector<BlockId, Place> places_;
  std::vector<BlockId> order_;
  std::vector<LoopId> outermost_first_;
  std::vector<LoopId> innermost_first_;
  std::vector<BlockId> pending_;
};

}  // namespace theriac
