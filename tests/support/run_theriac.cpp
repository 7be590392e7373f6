#include "support/run_theriac.h"

namespace theriac {

ProcessResult run_theriac(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), THERIAC_BINARY);
  return run_process(arguments, input);
}

std::string repository_path(std::string_view relative) { return THERIAC_ROOT "/" + std::string(relative); }

}  // namespace theriac
