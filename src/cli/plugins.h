// `--plugin`: passes from shared objects and from Python files.
//
// The program exports the C interface, so a shared object works on the module in place. A Python file needs
// an interpreter, which the program does not link, to keep its start quick. So it becomes Python, and that
// runs the same command from the library.
#pragma once

#include <theriac.h>

#include <string>
#include <vector>

#include "cli/options.h"
#include "pipeline/registry.h"

namespace theriac {

using PythonLoader = theriac_status (*)(theriac_registry registry, const char* path);

// Thrown for a Python file while there is no loader, before the command has read or written anything.
struct NeedsPython {};

// Python calls this before it runs a command.
void set_python_loader(PythonLoader loader);
// The arguments are those after the name of the command. Throws SystemError.
[[noreturn]] void run_in_python(std::string_view command, Arguments arguments);

// Throws NeedsPython, or a std::runtime_error for a plugin that cannot be used.
void add_plugin_passes(PassRegistry& registry, std::span<const std::string> paths);

}  // namespace theriac
