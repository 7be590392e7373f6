// What becomes of an instruction's promises (flags, metadata and call-site attributes) when it is
// merged with another or runs where it did not before. An unknown kind of metadata is dropped.
#pragma once

#include "ir/editor.h"

namespace theriac {

// Before `kept`, which stays where it is, takes over the uses of `removed`. Returns whether `kept` may
// now be defined where it was poison, which falsifies facts that were derived from it.
bool prepare_to_reuse(Editor& edit, InstId kept, InstId removed);

// Before `kept` moves to a place where it runs instead of either. Only common promises stay.
void prepare_to_merge(Editor& edit, InstId kept, InstId removed);

// Before the instruction runs on paths where it did not. It may then be poison, but not undefined.
void prepare_to_speculate(Editor& edit, InstId id);

// Code that leaves its block gives up its source line, so that a debugger does not jump around.
void drop_source_line(Editor& edit, InstId id);

}  // namespace theriac
