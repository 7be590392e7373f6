// Remarks as diagnostics, and in the YAML that LLVM's opt-viewer reads. A place is shown in the source
// program if it has a debug location, and otherwise in the IR.
#pragma once

#include <span>
#include <string>

#include "passes/report.h"

namespace theriac {

// Selects remarks by the names of their passes. The patterns are POSIX extended regular expressions, as in
// LLVM, and an empty one selects nothing.
struct RemarkFilter {
  bool selects_any() const { return !passed.empty() || !missed.empty(); }

  std::string passed;
  std::string missed;
  bool names_clang_option = false;  // each remark ends in `[-Rpass=NAME]` or the like, and not in `[NAME]`
};

// A remark that outlives its module, for a compiler that prints diagnostics itself.
struct SourceRemark {
  Remark::Kind kind = Remark::Kind::kPassed;
  std::string pass;
  std::string name;
  std::string function;
  std::string message;
  std::string file;  // empty unless the remark has a place in the source program
  uint32_t line = 0;
  uint32_t column = 0;
};

// Leaves out the warnings.
std::vector<SourceRemark> remarks_in_source(const Module& module, std::span<const Remark> remarks);

// Throws std::runtime_error unless the text is a regular expression.
void check_remark_pattern(const std::string& pattern);

std::string remarks_as_text(const Module& module, std::span<const Remark> remarks,
                            const RemarkFilter& filter);
// The warnings about pragmas that could not be obeyed. They come among the remarks, even if none were asked
// for.
std::string warnings_as_text(const Module& module, std::span<const Remark> remarks);
std::string remarks_as_yaml(const Module& module, std::span<const Remark> remarks);

}  // namespace theriac
