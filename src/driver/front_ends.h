// Turns C, C++ and Rust into IR with the compilers on the PATH.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/source.h"
#include "driver/command_line.h"

namespace theriac::driver {

// Whether the front end adds what only an optimizer uses: access types, `noalias`, lifetime markers.
enum class Hints : uint8_t {
  kOmitted,
  kKept,
  // Only those that leave the blocks of a loop as they are: for clang all but lifetime markers, which need
  // blocks of their own, and for rustc none, since it would inline.
  kPlainLoops,
};

// The one in THERIAC_CLANG, or else on the PATH. Throws SystemError.
std::string find_clang();

// By its extension.
bool is_source_program(std::string_view path);

// Unoptimized, with debug information. Throws SystemError, with the compiler's messages if it has failed.
SourceFile compile_to_ir(const std::string& path, Hints hints, const Words& flags);

}  // namespace theriac::driver
