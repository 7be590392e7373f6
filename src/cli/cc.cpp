// `theriac cc` and `theriac c++`: asks clang for its jobs, and decides who runs them.
#include <algorithm>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/front_ends.h"
#include "cli/job_runner.h"
#include "driver/compilation.h"
#include "driver/database.h"
#include "driver/obstacles.h"

namespace theriac {
namespace {

using driver::CommandLine;
using driver::Words;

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

std::optional<std::string> find_obstacle(const CommandLine& command, const driver::Schedule& schedule) {
  for (const driver::Job& job : schedule.jobs) {
    if (std::optional<std::string> obstacle = driver::obstacle_in_job(job)) return obstacle;
  }
  return driver::obstacle_in_command(command);
}

// Nothing if the command is better left to clang: it has nothing to optimize, or an error to report.
std::optional<int> compile(Words words, const CommandLine& command) {
  if (const std::optional<std::string> obstacle = driver::obstacle_to_listing(command)) {
    note_fallback(*obstacle);
    return std::nullopt;
  }
  std::optional<driver::Workspace> workspace;
  try {
    workspace.emplace();
  } catch (const SystemError&) {
    note_fallback("there is no folder for temporary files");
    return std::nullopt;
  }
  words.insert(words.begin() + 1, "-###");
  const ProcessResult listing = run_process(words);
  const driver::Schedule schedule = driver::Schedule::parse(listing.errors);
  if (listing.status != 0 || schedule.messages.find("error: ") != std::string::npos ||
      std::ranges::none_of(schedule.jobs, driver::optimization_level))
    return std::nullopt;
  const LlvmVersion version = version_of_producer(schedule.banner).value_or(0);
  if (const std::optional<std::string> obstacle =
          version < kOldestLlvm ? "theriac needs clang 15 or later" : find_obstacle(command, schedule)) {
    note_fallback(*obstacle);
    return std::nullopt;
  }
  driver::write_database(command, *workspace);
  return JobRunner(*workspace, command, std::min(version, kNewestLlvm)).run(schedule);
}

int run_driver(std::string_view mode, Arguments arguments) {
  if (arguments.size() == 1 &&
      (arguments[0] == "--help" || arguments[0] == "-help" || arguments[0] == "-h")) {
    print_out(kHelp);
    return 0;
  }
  Words words = {find_clang(), "--driver-mode=" + std::string(mode)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const CommandLine command = CommandLine::expand(words);
  // Clang's lines come first, since build systems identify a compiler by them.
  if (command.has("--version")) {
    const int status = run_attached(words);
    print_out("Optimizer: " + version_line());
    return status;
  }
  if (!command.has("-###") && !command.has("-fdriver-only") && !command.has("-E")) {
    if (const std::optional<int> status = compile(words, command)) return *status;
  }
  replace_process(words);
}

}  // namespace

int run_cc(Arguments arguments) { return run_driver("gcc", arguments); }

int run_cxx(Arguments arguments) { return run_driver("g++", arguments); }

}  // namespace theriac
