#pragma once

#include <span>

namespace theriac {

// Runs the command that the words of `argv` name, reports its errors, and returns the exit status.
int run_command_line(std::span<char*> words);

}  // namespace theriac
