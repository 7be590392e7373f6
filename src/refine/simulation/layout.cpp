#include "refine/simulation/layout.h"

#include <ranges>

namespace theriac::refine {
namespace {

constexpr unsigned kMaxRepeatedExitSize = 3;

}  // namespace

Layout::Layout(const Function& function)
    : fn(function),
      dominators(function),
      regions(schedule(function, dominators)),
      ranks_(function.block_id_limit()),
      heights_(function.block_id_limit()),
      loops_(function.block_id_limit()),
      parents_(function.block_id_limit()),
      live_(function.block_id_limit()) {
  uint32_t rank = 0;
  number(regions, {}, rank);
  find_loops_ahead(regions, {});
  find_live_values();
}

void Layout::number(std::span<const Region> inner, BlockId loop, uint32_t& rank) {
  for (const Region& region : inner) {
    ranks_[region.head] = rank++;
    loops_[region.head] = region.is_cycle ? region.head : loop;
    parents_[region.head] = loop;
    number(region.body, region.head, rank);
    if (loop && region.is_cycle) heights_[loop] = std::max(heights_[loop], heights_[region.head] + 1);
  }
}

void Layout::find_loops_ahead(std::span<const Region> inner, BlockId loop) {
  for (const Region& region : inner | std::views::reverse) {
    find_loops_ahead(region.body, region.head);
    for (const Edge edge : fn.successors(region.head)) {
      if (edge.block != loop && contains(loop, edge.block) &&
          (is_head(edge.block) || has_loop_ahead(edge.block)))
        loops_ahead_.insert(region.head);
    }
  }
}

void Layout::find_live_values() {
  IdVector<InstId, std::vector<BlockId>> uses(fn.inst_id_limit());
  for (const BlockId block : dominators.preorder()) {
    for (const InstId id : fn.insts(block)) {
      for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
        const Value operand = fn.operand(id, i);
        if (operand.is_local())
          uses[operand.inst()].push_back(fn[id].op == Opcode::kPhi ? fn.predecessors(block)[i].block : block);
      }
    }
  }
  IdSet<BlockId> seen;
  for (uint32_t index = 1; index < fn.inst_id_limit(); ++index) {
    const InstId id(index);
    seen.clear();
    for (std::vector<BlockId>& open = uses[id]; !open.empty();) {
      const BlockId block = open.back();
      open.pop_back();
      if (!dominators.is_reachable(block) || !seen.insert(block)) continue;
      const bool is_set_on_edge = fn[id].op == Opcode::kPhi || fn[id].op == Opcode::kLandingPad;
      if (block != fn[id].block || is_set_on_edge) live_[block].push_back(id);
      if (block == fn[id].block) continue;
      for (const Edge edge : fn.predecessors(block)) open.push_back(edge.block);
    }
  }
}

bool Layout::contains(BlockId loop, BlockId block) const {
  BlockId own = loops_[block];
  while (own && own != loop) own = parents_[own];
  return own == loop;
}

BlockId Layout::enclosing(BlockId loop, BlockId block) const {
  while (!contains(loop, block)) loop = parents_[loop];
  return loop;
}

bool Layout::is_join(BlockId block) const {
  if (fn.predecessors(block).size() < 2 || !fn.successors(block).empty())
    return fn.predecessors(block).size() > 1;
  unsigned size = 0;
  for (InstId id = fn.first_non_phi(block); id; id = fn.next(id)) ++size;
  return size > kMaxRepeatedExitSize;
}

}  // namespace theriac::refine
