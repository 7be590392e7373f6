// The door through which every command gets its IR.
#pragma once

#include <optional>
#include <string>

#include "base/source.h"
#include "cli/front_ends.h"
#include "text/reader.h"

namespace theriac {

struct Input {
  SourceFile source;                   // plain text, in UTF-8
  std::optional<LlvmVersion> version;  // that wrote it, if it was bitcode
};

// A file, or standard input for "-", of text in any usual encoding or of bitcode. Throws SystemError.
Input open_ir(const std::string& path);
// The same, but a C, C++ or Rust file is compiled.
SourceFile open_program(const std::string& path, Promises promises, const PreprocessorOptions& preprocessor);

void print_warnings(const SourceFile& source, const InputNotes& notes);

}  // namespace theriac
