// Reads IR text. Everything here throws InputError at the first mistake.
//
// The reader checks what it needs to build the IR: syntax, names and the types written beside values.
// The rest is the verifier's job.
#pragma once

#include <cstdint>

#include "base/source.h"
#include "base/task_pool.h"
#include "compat/version.h"
#include "ir/function.h"

namespace theriac {

enum class OldIntrinsics : uint8_t {
  kUpgrade,  // give them today's names and parameters, and declare those that lack a declaration
  kKeep,     // for a module that is only printed back: they stay as written, as calls of unknown meaning
};

// Fills an empty module with all but the bodies of its functions, which wait in `Module::unread_bodies`.
void read_outline(const SourceFile& source, Module& module, OldIntrinsics old = OldIntrinsics::kUpgrade);

// For work whose result depends on the data layout: see `has_known_layout`.
void require_known_layout(const Module& module);

// Completes an outline from any source, without verifying it. Its layout must be known.
InputNotes read_all_bodies(Module& module, TaskPool& pool);
// Fills an empty module, bodies included. Its layout must be known.
InputNotes read_module(const SourceFile& source, Module& module, TaskPool& pool);
InputNotes read_module(const SourceFile& source, Module& module);

}  // namespace theriac
