#include "cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/output_file.h"

namespace theriac {

void print_out(std::string_view text) { OutputFile("-").write(text); }

void print_err(std::string_view text) {
  // There is nowhere left to report a failure.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

bool stderr_has_color() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return isatty(STDERR_FILENO) != 0 && variable("NO_COLOR").empty() && !variable("TERM").empty() &&
         variable("TERM") != "dumb";
}

std::string version_line() { return "theriac " THERIAC_VERSION "\n"; }

}  // namespace theriac
