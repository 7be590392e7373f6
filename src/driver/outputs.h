#pragma once

#include "driver/command_line.h"

namespace theriac::driver {

// Throws SystemError if a file that the command writes is also one of its inputs, or another of its outputs.
// Only clang knows for sure which files those are. It is asked if the command may mean one file twice, which
// few commands do.
void refuse_overwriting(const Words& unexpanded, const CommandLine& command);

}  // namespace theriac::driver
