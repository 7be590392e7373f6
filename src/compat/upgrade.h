// What older versions of LLVM wrote differently, or left out. A reader of any format calls these as it
// meets the old forms, so that nothing after it has to know them.
#pragma once

#include <optional>
#include <string_view>

#include "base/small_vector.h"
#include "compat/version.h"
#include "ir/function.h"

namespace theriac {

inline constexpr std::string_view kOldDebugInfoWarning =
    "the debug information is too old to upgrade, or malformed, and is dropped";
inline constexpr std::string_view kUnknownLayoutWarning =
    "the sizes and byte order of this target are unknown, so nothing is optimized; add a 'target datalayout'";

// For a module that states no data layout. See `has_known_layout`.
DataLayout assumed_layout(std::string_view triple);

// The newest version of LLVM that the module names as its producer.
std::optional<LlvmVersion> find_producer(const Module& module);

// Gives all debug nodes today's fields. Returns false if they are too old for that, or malformed.
bool upgrade_debug_info(Module& module, std::optional<LlvmVersion> producer);

// Until LLVM 5 some operations of a DIExpression were followed by an operand. The second function appends
// what such a pair means today.
bool once_took_operand(uint64_t operation);
void append_old_operation(SmallVector<uint64_t>& elements, uint64_t operation, uint64_t operand);

// Gives each entry of `llvm.global_ctors` or `llvm.global_dtors` the third field that LLVM 3.5 added.
void upgrade_structor_list(Module& module, Global& global);

// LLVM no longer accepts an `llvm.used` or `llvm.compiler.used` without entries.
void erase_empty_used_lists(Module& module);

// Moves the module flag "Linker Options" to the named list that replaced it in LLVM 5.
void upgrade_linker_options(Module& module);

}  // namespace theriac
