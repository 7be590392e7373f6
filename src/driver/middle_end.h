// theriac's part in a compilation of clang's, whether inside clang's process or between two of its jobs.
#pragma once

#include <optional>
#include <string>

#include "base/function_ref.h"
#include "base/source.h"
#include "pipeline/run.h"

namespace theriac::driver {

struct MiddleEndOptions {
  LlvmVersion version = kDefaultLlvm;
  unsigned level = 2;
  bool vectorizes_loops = true;
  bool vectorizes_straight_lines = true;
  bool wants_remarks = false;
  bool writes_text = false;
};

struct Optimized {
  std::optional<std::string> obstacle;  // why LLVM has to do it instead
  std::string ir;
  std::string warnings;  // whole lines, about the user's rules
};

// Sees the optimized module, unless an obstacle has turned up by then.
using Inspector = FunctionRef<void(const Module& module, const RunResult& result)>;

// Applies the rules that the environment names. Throws SystemError and RefusedRules if those cannot be used.
Optimized run_middle_end(const SourceFile& bitcode, const MiddleEndOptions& options, Inspector inspect);

}  // namespace theriac::driver
