// Writes a module as text or bitcode, for the user's version of LLVM.
#pragma once

#include <optional>
#include <string>

#include "base/source.h"
#include "base/task_pool.h"
#include "cli/options.h"
#include "ir/module.h"
#include "text/version.h"

namespace theriac {

struct OutputOptions {
  // `-o`, `-S` and `--llvm`.
  void add_to(OptionParser& parser);
  bool wants_bitcode() const { return !wants_text && path.ends_with(".bc"); }

  std::string path = "-";
  bool wants_text = false;
  std::optional<LlvmVersion> version;
};

// Where a module comes from.
struct Origin {
  LlvmVersion version = kNewestLlvm;
  bool is_changed = true;  // by a pass, or by another tool on its way here
};

// Afterwards the module is fit only for printing. Throws SystemError, or InputError if the version
// that the options ask for cannot express it.
void write_module(Module& module, const SourceFile& source, Origin origin, const OutputOptions& options,
                  TaskPool& pool);

}  // namespace theriac
