// The way in for `python -m theriac`, and for a command with a plugin in Python. It is part of the library,
// but not of its interface: it prints, handles signals and may end the process, as the program does.
#include "cli/dispatch.h"
#include "cli/plugins.h"

extern "C" [[gnu::visibility("default")]] int theriac_private_main(int argc, char** argv,
                                                                   theriac::PythonLoader loader) {
  theriac::set_python_loader(loader);
  return theriac::run_command_line({argv, argv + argc});
}
