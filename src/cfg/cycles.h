// Cycles generalize loops to irreducible graphs. An outermost cycle is a maximal strongly connected set of
// blocks, and its children are the cycles that remain without its header. The header is the entry that a
// depth-first search finds first; like LLVM's, the search takes a block's last successor first.
#pragma once

#include <vector>

#include "ir/function.h"

namespace theriac {

struct Cycle {
  bool is_reducible() const { return entries.size() == 1; }

  uint32_t depth = 0;            // one for an outermost cycle
  std::vector<BlockId> entries;  // the header first
  std::vector<BlockId> blocks;   // the header first; includes those of inner cycles
};

// Each cycle comes before those inside it. Time and space grow with the sum of their sizes.
std::vector<Cycle> find_cycles(const Function& fn);

// A quick test that needs no analysis. It errs where the blocks are numbered against the flow.
bool may_have_cycles(const Function& fn);

}  // namespace theriac
