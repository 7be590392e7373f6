// Divides a control-flow graph into drawings that are small enough to lay out and to read.
//
// A small function is one region. In a larger one each cycle is collapsed into a node, and is a region of its
// own, to which the same applies. If that still leaves too many nodes, they are cut into parts between the
// subtrees of the dominator tree. So each block is a node in exactly one region.
#pragma once

#include <vector>

#include "cfg/dominators.h"

namespace theriac::view {

struct Region {
  enum class Kind : uint8_t { kFunction, kLoop, kCycle, kPart };

  struct Node {
    // The last two stand for the blocks outside of the region that lead into it, and that it leads to.
    enum class Kind : uint8_t { kBlock, kRegion, kBefore, kAfter };

    Kind kind = Kind::kBlock;
    BlockId block;
    uint32_t region = 0;
  };

  // A cycle that is drawn open, around a range of nodes that begins with its header.
  struct Box {
    bool is_loop = false;
    uint32_t first_node = 0;
    uint32_t end_node = 0;
  };

  Kind kind = Kind::kFunction;
  uint32_t parent = 0;
  std::vector<BlockId> blocks;  // those of the inner regions too; a header comes first
  std::vector<Node> nodes;
  std::vector<Box> boxes;                            // each before those inside it
  std::vector<std::pair<uint32_t, uint32_t>> edges;  // between nodes, each once
};

// The first region is the function.
std::vector<Region> divide_into_regions(const Function& fn, const DominatorTree& dominators);

}  // namespace theriac::view
