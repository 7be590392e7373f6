// Bitcode from before LLVM 13 is turned into text by LLVM's own tool.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compat/version.h"

namespace theriac {

// Throws SystemError, which names the file, if there is no `llvm-dis` on the PATH or it fails.
std::string disassemble(const std::string& file_name, std::string_view bitcode,
                        std::optional<LlvmVersion> version);

}  // namespace theriac
