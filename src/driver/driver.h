// Compiles with a clang that has no adapter. The driver asks clang for its jobs, and splits each compilation
// into clang's front end, theriac and clang's back end.
#pragma once

#include <optional>

#include "driver/command_line.h"
#include "driver/host.h"

namespace theriac::driver {

// Takes a command for clang, with the program as its first word, and returns the exit status. Returns nothing
// if the command is better left to clang, because it has nothing to optimize, an error to report, or an
// obstacle.
//
// Clang's jobs inherit the standard streams and TMPDIR, and the last is changed while they run. So a process
// can compile only one command at a time. Throws SystemError.
std::optional<int> compile_in_steps(const Words& words, const Host& host);

}  // namespace theriac::driver
