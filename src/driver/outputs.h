#pragma once

#include "driver/command_line.h"

namespace theriac::driver {

// Throws SystemError if a file that the command writes is also one of its inputs, or another of its outputs.
// The names that the command leaves to clang are worked out here, since asking clang would start it twice.
void refuse_overwriting(const Words& unexpanded, const CommandLine& command);

}  // namespace theriac::driver
