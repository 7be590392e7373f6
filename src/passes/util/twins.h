// What the passes share that make one copy of code from several.
#pragma once

#include <span>

#include "ir/editor.h"

namespace theriac {

// Whether one instruction can do the work of both, if it is given the operands of each in turn.
bool have_same_operation(const Function& fn, InstId a, InstId b);

// Whether the block ends in a `ret` that need not follow the instruction before it.
bool has_movable_return(const Function& fn, BlockId block);
// Makes the blocks jump to a new one, which returns for them.
BlockId join_returns(Editor& edit, std::span<const BlockId> blocks);

}  // namespace theriac
