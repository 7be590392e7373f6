// The cycles that remain without the back edges of loops are the irreducible ones. They are found as in
// Kosaraju's algorithm, for which the dominator tree has the order ready.
#include "explain/irreducible.h"

namespace theriac {

std::vector<IrreducibleRegion> irreducible_regions(const Function& fn, const DominatorTree& dominators,
                                                   const LoopInfo& loops) {
  IdVector<BlockId, uint32_t> region_of(fn.block_id_limit());  // from one
  uint32_t count = 0;
  IdSet<BlockId> seen;
  std::vector<BlockId> members;
  for (const BlockId root : dominators.reverse_postorder()) {
    if (!seen.insert(root)) continue;
    members.assign(1, root);
    for (size_t i = 0; i < members.size(); ++i) {
      for (const Edge edge : fn.predecessors(members[i])) {
        if (!dominators.dominates(members[i], edge.block) && seen.insert(edge.block))
          members.push_back(edge.block);
      }
    }
    if (members.size() == 1) continue;
    ++count;
    for (const BlockId block : members) region_of[block] = count;
  }
  if (count == 0) return {};

  for (const BlockId block : dominators.preorder()) {
    const LoopId loop = loops.is_header(block) ? loops.parent(loops.loop_of(block)) : loops.loop_of(block);
    if (loop && region_of[loops.header(loop)] != 0) region_of[block] = region_of[loops.header(loop)];
  }
  std::vector<IrreducibleRegion> regions(count);
  for (const BlockId block : fn.blocks()) {
    if (region_of[block] == 0) continue;
    IrreducibleRegion& region = regions[region_of[block] - 1];
    region.blocks.push_back(block);
    const auto enters = [&](Edge edge) {
      return dominators.is_reachable(edge.block) && region_of[edge.block] != region_of[block];
    };
    if (std::ranges::any_of(fn.predecessors(block), enters)) region.entries.push_back(block);
  }
  std::erase_if(regions, [](const IrreducibleRegion& region) { return region.blocks.empty(); });
  return regions;
}

}  // namespace theriac
