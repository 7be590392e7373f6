// The files of a user's rules in a command for clang, which knows nothing of them.
#pragma once

#include "driver/command_line.h"

namespace theriac::driver {

// Removes each `--rules=FILE`, and returns the paths.
Words take_rule_files(Words& words);

// Makes the files count as inputs of the compilation, for make, ninja and ccache. Throws SystemError.
void depend_on_rule_files(Words& words, const Words& paths);

}  // namespace theriac::driver
