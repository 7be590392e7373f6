// What becomes of an instruction's flags, metadata and call-site attributes when it is
// merged with another or runs where it did not before. An unknown kind of metadata is dropped.
#pragma once

#include "ir/editor.h"

namespace theriac {

// Call this before `kept`, which stays where it is, takes over the uses of `removed`. Returns whether `kept`
// may now be defined where it was poison, which falsifies facts that were derived from it.
bool prepare_to_reuse(Editor& edit, InstId kept, InstId removed);

// Call this before `kept` moves to a place where it runs instead of both. Only what they share stays.
void prepare_to_merge(Editor& edit, InstId kept, InstId removed);

// Call this before the instruction comes to run on paths where it did not. It may then be poison, but not
// undefined.
void prepare_to_speculate(Editor& edit, InstId id);

// The `!tbaa` for an access that moves those bytes of a copy, if they are exactly one field.
MetadataId type_tag_of_copy(const Function& fn, InstId copy, uint64_t offset, uint64_t size);

// Code that leaves its block gives up its source line, so that a debugger does not jump around.
void drop_source_line(Editor& edit, InstId id);

// For an instruction that now works on memory which other code accesses as another type. If it is a call that
// may be inlined, the copy of its callee must have no type tags. The mark is a `!tbaa.struct` without fields.
void distrust_callee_types(Editor& edit, InstId id);
bool distrusts_callee_types(const Function& fn, InstId call);

}  // namespace theriac
