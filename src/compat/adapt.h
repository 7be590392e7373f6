// Keeps a module's meaning for a version of LLVM, older or newer, that would take the same text differently.
// What an older one cannot read at all is left to `downgrade`.
#pragma once

#include <optional>
#include <string_view>

#include "base/function_ref.h"
#include "compat/version.h"
#include "ir/module.h"

namespace theriac {

// A calling convention that LLVM has given up.
struct Removal {
  LlvmVersion last = kNewestLlvm;  // the last version that has it
  std::string_view word;
};

// Among the removed conventions that the module uses, the one that was removed first.
std::optional<Removal> find_removal(const Module& module);

// Gives the text of a type, for messages.
using TypeSpeller = FunctionRef<std::string(TypeId)>;

// Makes sizes, offsets and alignments explicit wherever the version lays out the target's types differently
// from the module. Throws InputError if some value cannot be written in such a way.
void pin_layout(Module& module, LlvmVersion version, TypeSpeller spell);

// Until LLVM 17 a compile unit also listed the `using` declarations inside functions. Later versions crash on
// those, so this takes them out of the list.
void drop_local_imports(Module& module, LlvmVersion version);

// Since LLVM 23 the enumerations and static variables inside a function are retained by its subprogram, and
// not listed by the compile unit. This moves them to where the version wants them.
void move_local_nodes(Module& module, LlvmVersion version);

// Drops the attributes and flags that promise more in the version than in the module's own.
void weaken_promises(Module& module, LlvmVersion version);

// Mends what the module's own version tolerates and the other one rejects.
void satisfy_verifier(Module& module, LlvmVersion version);

}  // namespace theriac
