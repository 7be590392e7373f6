// Finds LLVM's programs on the PATH, where their names often end in a version.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compat/version.h"

namespace theriac {

// The highest version number that is tried as the suffix of a tool.
inline constexpr LlvmVersion kLastLlvmSought = 40;

// The path of `llc-16`, given "llc" and 16.
std::optional<std::string> find_llvm_tool(std::string_view name, LlvmVersion version);
// Prefers `llc-22`, the version whose IR theriac writes, then the highest later version, then plain `llc`,
// then the highest earlier one.
std::optional<std::string> find_llvm_tool(std::string_view name);

}  // namespace theriac
