// The order in which the executor visits blocks: Bourdoncle's weak topological order, which also suits
// irreducible graphs. Ties go by the order of the text, so that two versions of a function tend to agree.
#pragma once

#include <vector>

#include "cfg/dominators.h"

namespace theriac::refine {

// A block, or a cycle that is entered again only through its head.
struct Region {
  BlockId head;
  bool is_cycle = false;
  std::vector<Region> body;  // without the head
};

std::vector<Region> schedule(const Function& fn, const DominatorTree& dominators);

}  // namespace theriac::refine
