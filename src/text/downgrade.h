// Takes out of a module what an earlier LLVM cannot read, for `print_module` with the same version.
//
// The program does the same as before: promises and hints are weakened or dropped, and operations are
// spelled out in older terms. Afterwards the module is fit only for printing.
#pragma once

#include <string_view>

#include "ir/module.h"
#include "text/version.h"

namespace theriac {

// The newest thing in a module that has no older form.
struct Obstacle {
  LlvmVersion since = kOldestLlvm;
  uint32_t source_offset = 0;
  std::string_view word;
  std::string_view circumstance;  // such as " without a declaration"
};

Obstacle find_obstacle(const Module& module);

enum class Provenance : uint8_t {
  kAny,
  kThatVersion,  // it wrote the module and no pass has run, so the metadata is its own
};

// The module must hold no obstacle for the version. Returns false if its debug information had to go.
bool downgrade(Module& module, LlvmVersion version, Provenance provenance = Provenance::kAny);

}  // namespace theriac
