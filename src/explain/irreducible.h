#pragma once

#include <vector>

#include "cfg/loops.h"

namespace theriac {

struct IrreducibleRegion {
  std::vector<BlockId> entries;
  std::vector<BlockId> blocks;  // also those of the loops in it
};

// The irreducible cycles that lie in no other, with their blocks in layout order. Unlike `find_cycles` this
// takes linear time: a generated lexer has about as many nested cycles as it has states.
std::vector<IrreducibleRegion> irreducible_regions(const Function& fn, const DominatorTree& dominators,
                                                   const LoopInfo& loops);

}  // namespace theriac
