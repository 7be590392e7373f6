// Keeps a module's meaning for a version of LLVM, older or newer, that would take the same text differently.
// What an older one cannot read at all is left to `downgrade`.
#pragma once

#include <optional>
#include <string_view>

#include "ir/module.h"
#include "text/version.h"

namespace theriac {

// A calling convention that LLVM has given up.
struct Removal {
  LlvmVersion last = kNewestLlvm;  // that has it
  std::string_view word;
};

// The earliest among those that the module uses.
std::optional<Removal> find_removal(const Module& module);

// Makes sizes, offsets and alignments explicit wherever the version lays out the target's types differently
// from the module. Throws InputError if some value cannot be written in such a way.
void pin_layout(Module& module, LlvmVersion version);

// Takes the imports of functions out of their unit's list, for a version that crashes on them there.
void drop_local_imports(Module& module, LlvmVersion version);

}  // namespace theriac
