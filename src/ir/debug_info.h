// Keeps source locations and variable records true while the code changes.
#pragma once

#include <optional>
#include <span>

#include "ir/function.h"

namespace theriac {

// For an instruction that stands for two: their location if they share it, else line 0.
MetadataId merged_location(MetadataTable& metadata, MetadataId a, MetadataId b);
// Line 0 in the same scope, for code that has left its source line.
MetadataId without_line(MetadataTable& metadata, MetadataId location);

// The name of the source file that a scope is in. Empty if it is unknown.
std::string_view file_name_of(const MetadataTable& metadata, MetadataId scope);

// How the bits of a variable that two expressions describe are related.
enum class PieceOverlap : uint8_t { kNone, kPartial, kSame };
PieceOverlap compare_pieces(const MetadataTable& metadata, MetadataId a, MetadataId b);

// Rewrites a record whose operands were erased in terms of what they were computed from, if that is a
// cast or a constant offset. Any other erased operand becomes poison.
void salvage(const Function& fn, DebugRecord& record, std::span<Value> operands);

// The expression that describes a variable by the value of `size` bytes at `offset` in its stack slot
// of `slot_size` bytes, given the variable's `#dbg_declare`. None if those bytes cannot describe it.
MetadataId expression_for_piece(MetadataTable& metadata, const DebugRecord& declare, uint64_t offset,
                                uint64_t size, uint64_t slot_size);

}  // namespace theriac
