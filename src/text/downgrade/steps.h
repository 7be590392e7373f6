// The parts of `downgrade`.
#pragma once

#include <optional>
#include <string>

#include "ir/function.h"
#include "text/version.h"

namespace theriac {

// attributes.cpp
AttributeListId downgrade_attributes(Module& module, AttributeListId list, LlvmVersion version);

// intrinsics.cpp
void downgrade_intrinsics(Module& module, LlvmVersion version);
// Whether `downgrade_intrinsics` can do without this one.
bool has_older_form(const Module& module, const Global& intrinsic, const NewIntrinsic& entry);

// metadata.cpp. Returns false if the debug information cannot be said in the version's terms.
bool downgrade_nodes(Module& module, LlvmVersion version);
void downgrade_attachments(Function& fn, LlvmVersion version);
// Also declares the `llvm.dbg.*` whose calls the printer writes for a version without records.
void downgrade_records(Function& fn, LlvmVersion version);

}  // namespace theriac
