#pragma once

#include "driver/command_line.h"
#include "driver/workspace.h"

namespace theriac::driver {

// Writes the entries of a compilation database that `-MJ` asks for, if it does: clang writes none while it
// only lists its jobs. Throws SystemError.
void write_database(const CommandLine& command, const Workspace& workspace);

}  // namespace theriac::driver
