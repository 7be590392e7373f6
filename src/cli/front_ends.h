// Turns C, C++ and Rust into IR with the compilers on the PATH.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "cli/options.h"

namespace theriac {

// What a front end adds only for an optimizer: access types, `noalias`, lifetime markers.
enum class Promises : uint8_t { kOmitted, kKept };

// `-I` and `-D`.
struct PreprocessorOptions {
  void add_to(OptionParser& parser);

  std::vector<std::string> words;  // for clang
};

// The one in THERIAC_CLANG, or else on the PATH. Throws SystemError.
std::string find_clang();

// By its extension.
bool is_source_program(std::string_view path);

// Unoptimized, with debug information. Throws SystemError, with the compiler's messages if it has failed.
SourceFile compile_to_ir(const std::string& path, Promises promises, const PreprocessorOptions& preprocessor);

}  // namespace theriac
