// What the commands share in getting their input.
#pragma once

#include <string>
#include <vector>

#include "api/theriac.h"
#include "cli/options.h"
#include "driver/front_ends.h"

namespace theriac {

// `-I` and `-D`.
struct PreprocessorOptions {
  void add_to(OptionParser& parser);

  std::vector<std::string> words;  // for clang
};

// A file of IR, or standard input for "-". Throws SystemError.
inline Input open_ir(const std::string& path) { return Input::open(path); }
// The same, but a C, C++ or Rust file is compiled.
SourceFile open_program(const std::string& path, driver::Hints hints,
                        const PreprocessorOptions& preprocessor);

void print_warnings(const SourceFile& source, const InputNotes& notes);

// The functions that `--function NAME` selects. Without a name, all of them, but of a source program only
// those written in that file. Throws UsageError if none has the name.
std::vector<const Function*> select_functions(const Module& module, const std::string& input,
                                              const std::string& name);

}  // namespace theriac
