// The parts of `downgrade`.
#pragma once

#include <optional>
#include <string>

#include "compat/downgrade.h"
#include "ir/function.h"

namespace theriac {

// attributes.cpp
AttributeListId downgrade_attributes(Module& module, AttributeListId list, LlvmVersion version);

// bytes.cpp
bool has_byte_types(const Module& module);
// The first use of a byte type that `replace_byte_types` cannot do without.
std::optional<Obstacle> find_byte_obstacle(const Module& module);
void replace_byte_types(Function& fn);

// intrinsics.cpp
void downgrade_intrinsics(Module& module, LlvmVersion version);
// Whether `downgrade_intrinsics` can do without this one.
bool has_older_form(const Module& module, const Global& intrinsic, const NewIntrinsic& entry);

// masked_division.cpp. The operation of an intrinsic such as `llvm.masked.udiv`, or else none.
Opcode masked_division_named(std::string_view name);
// Whether a call of one has the form that `expand_masked_divisions` needs.
bool fits_masked_division(const Function& fn, InstId call);
void expand_masked_divisions(Module& module);

// metadata.cpp. Returns false if the debug information cannot be said in the version's terms.
bool downgrade_nodes(Module& module, LlvmVersion version);
// Bitcode has only the number of a debug node's convention, and the name of one has changed since.
void respell_conventions(Module& module, LlvmVersion version);
void downgrade_attachments(Function& fn, LlvmVersion version);
// Also declares the `llvm.dbg.*` whose calls the printer writes for a version without records.
void downgrade_records(Function& fn, LlvmVersion version);

}  // namespace theriac
