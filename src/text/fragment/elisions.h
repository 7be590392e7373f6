// Removes the `...` that stand within a line.
#pragma once

#include "text/fragment/draft.h"
#include "text/fragment/statements.h"

namespace theriac::fragment {

// An instruction that cannot do without what is omitted becomes a gap, which keeps its result and the labels
// that it shows.
void settle_elisions_of_instruction(Statement& instruction, Draft& draft);

// In a function's first line and in a group, what is omitted are parameters or attributes, which can simply
// go. Any other entity is blanked, to be made anew from its uses, and then this returns true.
bool settle_elisions_of_entity(const Statement& entity, Draft& draft);

}  // namespace theriac::fragment
