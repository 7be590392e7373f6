#include "base/subprocess.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "driver/driver.h"
#include "driver/front_ends.h"

namespace theriac {
namespace {

constexpr std::string_view kHelp = R"(usage: theriac cc [CLANG-OPTIONS] FILES
       theriac c++ [CLANG-OPTIONS] FILES

Compiles and links as clang and clang++ do, with theriac as the optimizer. The commands theriac-cc and
theriac-c++ do the same. All options are clang's: see `clang --help`.

Sanitizers, profiles, LTO, coroutines and offloading are left to plain clang, with a note.

  THERIAC_CLANG   the clang to use, of version 15 or later (default: the one on the PATH)

Example:
  make CC=theriac-cc CXX=theriac-c++ CFLAGS=-O2

Exit status: clang's.
)";

std::optional<int> compile(const driver::Words& words) {
  const DeferredSignals signals;
  return driver::compile(words, {.print_output = print_out,
                                 .print_message = print_err,
                                 .is_interrupted = DeferredSignals::has_arrived,
                                 .shows_color = stderr_has_color()});
}

int run_driver(std::string_view mode, Arguments arguments) {
  if (arguments.size() == 1 &&
      (arguments[0] == "--help" || arguments[0] == "-help" || arguments[0] == "-h")) {
    print_out(kHelp);
    return 0;
  }
  driver::Words words = {driver::find_clang(), "--driver-mode=" + std::string(mode)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  // Clang's lines come first, since build systems identify a compiler by them.
  if (driver::CommandLine::expand(words).has("--version")) {
    const int status = run_attached(words);
    print_out("Optimizer: " + version_line());
    return status;
  }
  if (const std::optional<int> status = compile(words)) return *status;
  replace_process(words);
}

}  // namespace

int run_cc(Arguments arguments) { return run_driver("gcc", arguments); }

int run_cxx(Arguments arguments) { return run_driver("g++", arguments); }

}  // namespace theriac
