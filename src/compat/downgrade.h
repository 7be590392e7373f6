// Takes out of a module what an earlier LLVM cannot read, for `print_module` with the same version.
//
// The program does the same as before: promises and hints are weakened or dropped, and operations are
// spelled out in older terms. Afterwards the module is fit only for printing, so `write` works on a copy.
#pragma once

#include <string>
#include <string_view>

#include "compat/version.h"
#include "ir/module.h"

namespace theriac {

// The newest thing in a module that has no older form.
struct Obstacle {
  LlvmVersion since = kOldestLlvm;
  uint32_t source_offset = 0;
  std::string word;
  std::string_view circumstance;  // such as " without a declaration"
};

Obstacle find_obstacle(const Module& module);

// A quick test of whether the version is sure to read the module as it is.
bool surely_reads(LlvmVersion version, const Module& module);

// Which version of LLVM the metadata of a module fits.
enum class MetadataAge : uint8_t {
  kAny,
  kThatVersion,  // the version wrote the module, and no pass has run since
};

// The module must hold no obstacle for the version. Returns false if its debug information had to go.
bool downgrade(Module& module, LlvmVersion version, MetadataAge age = MetadataAge::kAny);

}  // namespace theriac
