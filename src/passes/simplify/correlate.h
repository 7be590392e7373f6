#pragma once

#include "analysis/branch_facts.h"
#include "ir/editor.h"

namespace theriac::simplify {

// Uses what is known at an instruction's place to decide it, or to give it a cheaper opcode or stronger
// flags. Returns its replacement, the instruction itself if it changed, or none.
Value correlate(Editor& edit, BranchFacts& facts, InstId id);

}  // namespace theriac::simplify
