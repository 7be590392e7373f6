// Runs a module, and stops at the first undefined behavior.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/source_map.h"
#include "ir/module.h"
#include "semantics/poison/semantics.h"

namespace theriac::interp {

struct Settings {
  std::string function;                // empty for a whole program
  std::vector<std::string> arguments;  // all of `argv`, or the function's values
  uint64_t max_steps = 0;              // zero for no limit
  uint64_t max_memory = uint64_t{1} << 30;
  uint64_t seed = 0;
  bool trace = false;
  bool use_shortcuts = true;  // tests turn it off, to compare the fast path with the general one
  semantics::Dialect dialect;
  // The process belongs to another program, so the interpreted one may not fork, replace or reconfigure it.
  bool is_guest = false;
};

struct Ending {
  enum class Kind : uint8_t { kExit, kUndefinedBehavior, kFailure };

  Kind kind = Kind::kExit;
  int status = 0;      // of kExit
  std::string report;  // whole lines, for standard error
  std::string result;  // of the function that was asked for, with its type
};

// The module must be verified and have its bodies. The program shares this process's standard streams.
Ending interpret(Module& module, const SourceMap& source, const Settings& settings);

// Whether the interpreter has its own version of a function or variable of the C library, or of a runtime.
bool has_model(std::string_view name);

}  // namespace theriac::interp
