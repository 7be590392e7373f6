#include "refine/encode/schedule.h"

#include <algorithm>
#include <set>

namespace theriac::refine {
namespace {

class Scheduler {
 public:
  Scheduler(const Function& fn, const DominatorTree& dominators) : fn_(fn), dominators_(dominators) {}

  // The blocks are in the order of the text.
  std::vector<Region> order(const std::vector<BlockId>& blocks) const {
    IdVector<BlockId, int> component(fn_.block_id_limit(), kOutside);
    const std::vector<std::vector<BlockId>> components = find_components(blocks, component);
    std::vector<unsigned> waiting(components.size());
    const auto for_each_exit = [&](const std::vector<BlockId>& members, auto visit) {
      for (const BlockId block : members) {
        for (const Edge edge : fn_.successors(block)) {
          if (component[edge.block] != kOutside && component[edge.block] != component[block])
            visit(component[edge.block]);
        }
      }
    };
    for_each_exit(blocks, [&](int next) { ++waiting[next]; });
    std::set<size_t> ready;
    for (size_t i = 0; i < components.size(); ++i) {
      if (waiting[i] == 0) ready.insert(i);
    }
    std::vector<Region> regions;
    while (!ready.empty()) {
      const std::vector<BlockId>& members = components[ready.extract(ready.begin()).value()];
      regions.push_back(region_of(members));
      for_each_exit(members, [&](int next) {
        if (--waiting[next] == 0) ready.insert(next);
      });
    }
    return regions;
  }

 private:
  static constexpr int kOutside = -1;
  static constexpr int kUnassigned = -2;

  // Kosaraju's second pass, over the reverse postorder of the blocks alone. Components are numbered by their
  // first block in the text.
  std::vector<std::vector<BlockId>> find_components(const std::vector<BlockId>& blocks,
                                                    IdVector<BlockId, int>& component) const {
    for (const BlockId block : blocks) component[block] = kUnassigned;
    IdVector<BlockId, BlockId> leader(fn_.block_id_limit());
    std::vector<BlockId> roots = postorder(blocks, component);
    for (; !roots.empty(); roots.pop_back()) {
      for (std::vector<BlockId> stack = {roots.back()}; !stack.empty();) {
        const BlockId block = stack.back();
        stack.pop_back();
        if (component[block] == kOutside || leader[block]) continue;
        leader[block] = roots.back();
        for (const Edge edge : fn_.predecessors(block)) stack.push_back(edge.block);
      }
    }
    std::vector<std::vector<BlockId>> components;
    for (const BlockId block : blocks) {
      if (component[leader[block]] == kUnassigned) {
        component[leader[block]] = static_cast<int>(components.size());
        components.emplace_back();
      }
      components[component[block] = component[leader[block]]].push_back(block);
    }
    return components;
  }

  std::vector<BlockId> postorder(const std::vector<BlockId>& blocks,
                                 const IdVector<BlockId, int>& component) const {
    std::vector<BlockId> finished;
    IdSet<BlockId> seen;
    for (const BlockId root : blocks) {
      std::vector<Edge> stack;
      if (seen.insert(root)) stack.push_back({root});
      while (!stack.empty()) {
        const auto [block, position] = stack.back();
        if (position == fn_.successors(block).size()) {
          finished.push_back(block);
          stack.pop_back();
          continue;
        }
        ++stack.back().index;
        const BlockId next = fn_.successor(block, position);
        if (component[next] != kOutside && seen.insert(next)) stack.push_back({next});
      }
    }
    return finished;
  }

  Region region_of(std::vector<BlockId> members) const {
    const BlockId head = std::ranges::min(
        members, {}, [&](BlockId block) { return dominators_.reverse_postorder_position(block); });
    if (members.size() == 1) return {head, std::ranges::count(fn_.successors(head), head, &Edge::block) != 0};
    std::erase(members, head);
    return {head, true, order(members)};
  }

  const Function& fn_;
  const DominatorTree& dominators_;
};

}  // namespace

std::vector<Region> schedule(const Function& fn, const DominatorTree& dominators) {
  std::vector<BlockId> blocks;
  for (const BlockId block : fn.blocks()) {
    if (dominators.is_reachable(block)) blocks.push_back(block);
  }
  return Scheduler(fn, dominators).order(blocks);
}

}  // namespace theriac::refine
