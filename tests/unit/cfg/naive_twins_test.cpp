// Each graph algorithm against its definition, on random graphs.
#include <gtest/gtest.h>

#include "cfg/cycles.h"
#include "cfg/frontiers.h"
#include "cfg/loops.h"
#include "cfg/post_dominators.h"
#include "support/parsed.h"
#include "support/random_graph.h"

namespace theriac {
namespace {

using Set = uint32_t;  // of blocks

Set only(BlockId block) { return Set{1} << block.index(); }

Set set_of(std::span<const BlockId> blocks) {
  Set set = 0;
  for (const BlockId block : blocks) set |= only(block);
  return set;
}

// All that one or more edges lead to, without entering a block outside of `allowed`.
Set after(const Function& fn, Set from, Set allowed = ~Set{0}) {
  Set reached = 0;
  for (Set before = 1; before != reached;) {
    before = reached;
    for (const BlockId block : fn.blocks()) {
      if (((from | reached) & only(block)) == 0) continue;
      for (const Edge edge : fn.successors(block)) reached |= only(edge.block) & allowed;
    }
  }
  return reached;
}

Set reachable(const Function& fn, BlockId from, Set allowed = ~Set{0}) {
  return (only(from) & allowed) == 0 ? 0 : only(from) | after(fn, only(from), allowed);
}

bool dominates(const Function& fn, BlockId a, BlockId b) {
  return (reachable(fn, fn.entry(), ~only(a)) & only(b)) == 0;
}

Set frontier(const Function& fn, const DominatorTree& tree, Set blocks) {
  Set found = 0;
  for (const BlockId block : tree.preorder()) {
    if ((blocks & only(block)) == 0) continue;
    for (const BlockId below : tree.subtree(block)) {
      for (const Edge edge : fn.successors(below))
        found |= tree.strictly_dominates(block, edge.block) ? 0 : only(edge.block);
    }
  }
  return found;
}

void for_random_graphs(FunctionRef<void(const Function&)> test) {
  std::mt19937 random(1);
  for (int round = 0; round < 300 && !testing::Test::HasFailure(); ++round) {
    std::string text = "define void @f(i1 %c) {\n";
    unsigned block = 0;
    for (const std::vector<unsigned>& successors : random_graph(random, 2 + round % 13))
      text += "b" + std::to_string(block++) + ":\n" + terminator_text(successors, "%c");
    text += "}\n";
    SCOPED_TRACE(text);
    test(Parsed(text).function());
  }
}

TEST(NaiveTwins, Dominators) {
  for_random_graphs([](const Function& fn) {
    const DominatorTree tree(fn);
    for (const BlockId a : fn.blocks()) {
      for (const BlockId b : fn.blocks()) ASSERT_EQ(tree.dominates(a, b), dominates(fn, a, b));
    }
  });
}

TEST(NaiveTwins, Frontiers) {
  IteratedFrontier iterated;
  for_random_graphs([&](const Function& fn) {
    const DominatorTree tree(fn);
    DominanceFrontiers frontiers;
    frontiers.build(fn, tree);
    for (const BlockId block : tree.preorder()) {
      ASSERT_EQ(set_of(frontiers[block]), frontier(fn, tree, only(block)));
      const std::array pair = {block, fn.last_block()};
      Set closure = 0;
      for (uint32_t i = 0; i < fn.block_count(); ++i) closure = frontier(fn, tree, closure | set_of(pair));
      ASSERT_EQ(set_of(iterated.of(fn, tree, pair)), closure);
    }
  });
}

TEST(NaiveTwins, PostDominatorsAndControlDependence) {
  PostDominatorTree tree;
  ControlDependence dependence;
  for_random_graphs([&](const Function& fn) {
    tree.build(fn);
    dependence.build(fn, tree);
    const Set roots = set_of(tree.roots());
    const auto post_dominates = [&](BlockId a, BlockId b) {
      return (reachable(fn, b, ~only(a)) & roots) == 0;
    };
    for (const BlockId a : fn.blocks()) {
      ASSERT_NE(reachable(fn, a) & roots, 0U);
      size_t controllers = 0;
      for (const BlockId b : fn.blocks()) {
        ASSERT_EQ(tree.dominates(a, b), post_dominates(a, b));
        for (const Edge edge : fn.successors(b))
          controllers += post_dominates(a, edge.block) && (a == b || !post_dominates(a, b)) ? 1 : 0;
      }
      ASSERT_EQ(dependence.controllers(a).size(), controllers);
      for (const Edge edge : dependence.controllers(a))
        ASSERT_TRUE(post_dominates(a, fn.successor(edge.block, edge.index)));
    }
    for (const BlockId root : tree.roots()) ASSERT_EQ(reachable(fn, root) & roots, only(root));
  });
}

TEST(NaiveTwins, Loops) {
  LoopInfo loops;
  for_random_graphs([&](const Function& fn) {
    const DominatorTree tree(fn);
    loops.build(fn, tree);
    for (const BlockId header : tree.preorder()) {
      // The blocks on a cycle through the header that stays among those which it dominates.
      const Set dominated = set_of(tree.subtree(header));
      Set expected = 0;
      for (const BlockId block : tree.subtree(header))
        expected |= (after(fn, only(block), dominated) & only(header)) != 0 ? only(block) : 0;
      ASSERT_EQ(loops.is_header(header), expected != 0);
      if (expected == 0) continue;
      const LoopId loop = loops.loop_of(header);
      ASSERT_EQ(set_of(loops.blocks(loop)), expected);
      ASSERT_EQ(loops.blocks(loop)[0], header);
      for (const BlockId block : fn.blocks())
        ASSERT_EQ(loops.contains(loop, block), (expected & only(block)) != 0);
      Set targets = 0;
      for (const BlockId block : loops.blocks(loop)) {
        for (const Edge edge : fn.successors(block)) targets |= only(edge.block);
      }
      ASSERT_EQ(set_of(loops.exit_blocks(loop)), targets & ~expected);
    }
    Set done = 0;
    for (const LoopId loop : loops.innermost_first()) {
      ASSERT_EQ(done & only(loops.header(loops.parent(loop))), 0U);
      ASSERT_EQ(loops.depth(loop), std::ranges::count_if(loops.outermost_first(), [&](LoopId other) {
                  return loops.contains(other, loop);
                }));
      done |= only(loops.header(loop));
    }
  });
}

TEST(NaiveTwins, Cycles) {
  for_random_graphs([](const Function& fn) {
    const Set live = reachable(fn, fn.entry());
    // At each depth, the blocks in which cycles are still to be found.
    std::vector<Set> regions = {live};
    Set headers = 0;
    for (const Cycle& cycle : find_cycles(fn)) {
      regions.resize(cycle.depth);
      const BlockId header = cycle.blocks[0];
      Set component = 0;
      Set entries = 0;
      for (const BlockId block : fn.blocks()) {
        if ((after(fn, only(header), regions.back()) & only(block)) != 0 &&
            (after(fn, only(block), regions.back()) & only(header)) != 0)
          component |= only(block);
      }
      for (const BlockId block : cycle.blocks) {
        for (const Edge edge : fn.predecessors(block))
          entries |= (only(edge.block) & live & ~component) != 0 ? only(block) : 0;
      }
      ASSERT_EQ(set_of(cycle.blocks), component);
      ASSERT_EQ(set_of(cycle.entries), entries);
      regions.push_back(component & ~only(header));
      headers |= only(header);
    }
    for (const BlockId block : fn.blocks())
      ASSERT_EQ(after(fn, only(block), live & ~headers) & only(block), 0U);
  });
}

}  // namespace
}  // namespace theriac
