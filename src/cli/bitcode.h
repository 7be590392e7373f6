// Converts between bitcode and text with LLVM's tools on the PATH. Failures throw SystemError.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"
#include "text/version.h"

namespace theriac {

bool is_bitcode(std::string_view bytes);
// Bitcode has named its writer since LLVM 3.8.
std::optional<LlvmVersion> version_of_bitcode(std::string_view bytes);
std::string disassemble(const SourceFile& file, std::optional<LlvmVersion> version);

struct Assembler {
  std::string path;
  LlvmVersion version;
};

// LLVM reads older bitcode but not newer. So this is the version's own `llvm-as`, or else the nearest
// older one, or else, if the version is not required, a newer one.
Assembler find_assembler(LlvmVersion version, bool is_required);
std::string assemble(const Assembler& assembler, std::string_view text);

}  // namespace theriac
