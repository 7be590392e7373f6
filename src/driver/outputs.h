#pragma once

#include <span>

#include "driver/jobs.h"

namespace theriac::driver {

// Throws SystemError if a file that the command writes is also one of its inputs, or another of its outputs.
// The jobs name the files that the command line leaves to clang, and may be absent.
void refuse_overwriting(const Words& unexpanded, const CommandLine& command, std::span<const Job> jobs);

}  // namespace theriac::driver
