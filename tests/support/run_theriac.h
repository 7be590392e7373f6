#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/subprocess.h"
#include "compat/llvm_tools.h"

namespace theriac {

// Runs the binary of this build. In a process of its own, a crash fails only one test.
ProcessResult run_theriac(std::vector<std::string> arguments, std::string_view input = {});

// The path of a file given relative to the root of the repository.
std::string repository_path(std::string_view relative);

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace theriac
