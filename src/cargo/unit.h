// theriac's part in the compilation of a crate: one codegen unit, from bitcode to bitcode.
#pragma once

#include "api/theriac.h"

namespace theriac::cargo {

struct UnitOptions {
  uint64_t level = 2;
  std::vector<std::string> omitted_passes;
  LlvmVersion version = kDefaultLlvm;
  // The unit will come back once rustc has linked other code into it.
  bool is_before_lto = false;
};

struct OptimizedUnit {
  std::string bitcode;
  std::string warnings;  // whole lines, about the user's rules
};

// Applies the rules that the environment names. Throws InputError if LLVM has to do it instead.
OptimizedUnit optimize_unit(const SourceFile& bitcode, const UnitOptions& options);

}  // namespace theriac::cargo
