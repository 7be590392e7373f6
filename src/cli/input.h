// What the commands share in getting their input.
#pragma once

#include <string>
#include <vector>

#include "api/theriac.h"
#include "cli/front_end_options.h"
#include "driver/front_ends.h"

namespace theriac {

// A file of IR, or standard input for "-". Throws SystemError.
inline Input open_ir(const std::string& path) { return Input::open(path); }
// The same, but a C, C++ or Rust file is compiled.
SourceFile open_program(const std::string& path, driver::Hints hints, const FrontEndOptions& front_end);
// The same for the files of one program. Each gets the flags that are meant for its language.
std::vector<SourceFile> open_programs(std::span<const std::string> paths, driver::Hints hints,
                                      const FrontEndOptions& front_end);

// For the commands that explain, which change and prove nothing.
struct ExplainedInput {
  SourceFile source;
  std::vector<std::string> assumptions;
};
// As `open_program`, but a fragment of IR is completed, and what that assumes is printed. Throws LocatedError
// for a mistake in a fragment.
ExplainedInput open_to_explain(const std::string& path, driver::Hints hints,
                               const FrontEndOptions& front_end);

void print_warnings(const SourceFile& source, const InputNotes& notes);

// The functions that `--function NAME` selects. Without a name, all of them, but of a source program only
// those written in that file. Throws UsageError if none has the name.
std::vector<const Function*> select_functions(const Module& module, const std::string& input,
                                              const std::string& name);

}  // namespace theriac
