#pragma once

#include "analysis/branch_facts.h"
#include "ir/editor.h"

namespace theriac::simplify {

// Simplifies what a block hands to the phis of its successors, given the conditions that hold on each edge.
// The facts must be those of the block.
void specialize_outgoing_values(Editor& edit, BranchFacts& facts, BlockId block);

}  // namespace theriac::simplify
