// Running other programs, such as LLVM's tools.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace theriac {

struct ProcessResult {
  int status;  // the exit status, or 128 plus the number of the signal that ended it
  std::string output;
  std::string errors;
};

// Runs `command[0]`, found on the PATH unless it holds a slash, without a shell.
// Throws SystemError if it cannot start.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input = {});

// The same with this process's own standard input.
ProcessResult run_capturing(const std::vector<std::string>& command);
// The same with this process's own streams. Returns the status.
int run_attached(const std::vector<std::string>& command);
// Becomes the program, or throws SystemError.
[[noreturn]] void replace_process(const std::vector<std::string>& command);

std::optional<std::string> find_on_path(const std::string& name);

}  // namespace theriac
