// Checks that IR is well formed. Everything here throws InputError, at the source offset of the
// offending instruction or global. If a pass made that IR, the caller has found a bug in the pass.
#pragma once

#include <cstdint>

#include "cfg/dominators.h"
#include "ir/function.h"

namespace theriac {

enum class VerifyLevel : uint8_t {
  kInput,      // the rules of the LangRef: all that text can get wrong
  kInternals,  // also the IR's own invariants: use counts, links, both ends of each edge
};

// Builds `dominators` as scratch space, so that a thread can reuse one tree's storage.
void verify_function(const Function& fn, DominatorTree& dominators, VerifyLevel level = VerifyLevel::kInput);
void verify_function(const Function& fn, VerifyLevel level = VerifyLevel::kInput);

// Everything but the bodies: linkage, initializers, aliases, signatures, attributes, module flags.
void verify_globals(const Module& module);

// The globals, and each body that is present.
void verify_module(const Module& module, VerifyLevel level = VerifyLevel::kInput);

}  // namespace theriac
