#include "cli/dispatch.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include "base/check.h"
#include "base/error.h"
#include "base/spelling.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/plugins.h"
#include "cli/rule_options.h"
#include "cli/signals.h"

namespace theriac {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
  int failure_status;  // for a bad command line, or a file that cannot be used
};

constexpr std::array kCommands = {
    Command{"opt", "optimize IR, or run single passes on it", run_opt, 1},
    Command{"cc", "compile C as clang does, with theriac as its optimizer", run_cc, 1},
    Command{"c++", "the same for C++", run_cxx, 1},
    Command{"cargo", "build Rust as cargo does, with theriac as its optimizer", run_cargo, 101},
    Command{"loops", "show each loop's header, test, body and trip count", run_loops, 1},
    Command{"memory", "show what clobbers each access, and what keeps a load in its loop", run_memory, 1},
    Command{"view", "show loops, memory and each pass's changes in a web page", run_view, 1},
    Command{"prove", "check a rewrite against poison, undef and undefined behavior", run_prove, 2},
    Command{"run", "execute IR, and stop at the first undefined behavior", run_interpreter, 125},
    Command{"link", "join modules into one", run_link, 1},
    Command{"blame", "tell whether a program or a pass is at fault when optimizing changes it", run_blame, 2},
    Command{"eval", "compute an expression under each definition of poison", run_eval, 2},
};

constexpr int kUsageStatus = 2;

std::string overview() {
  std::string text =
      "theriac optimizes, explains and checks LLVM IR.\n\nusage: theriac COMMAND [ARGUMENTS]\n\n";
  for (const Command& command : kCommands)
    text.append("  ").append(command.name).append(8 - command.name.size(), ' ').append(command.summary) +=
        '\n';
  return text + "\n`theriac COMMAND --help` describes a command.\n";
}

// A file that is opened later must not take the number of a closed standard stream, or messages would end up
// in it. Clang discards what it writes to a closed stream; the other commands report that as an error.
void occupy_closed_streams(bool discards) {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const int useless_mode = stream == STDIN_FILENO ? O_WRONLY : O_RDONLY;
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", discards ? O_RDWR : useless_mode);
  }
}

int run_with_plugins(const Command& command, Arguments arguments) try {
  return command.run(arguments);
} catch (const NeedsPython&) {
  run_in_python(command.name, arguments);
}

int run_command(const Command& command, Arguments arguments) {
  const std::string prefix = "theriac " + std::string(command.name) + ": error: ";
  occupy_closed_streams(command.run == run_cc || command.run == run_cxx);
  clean_up_on_signals();
  try {
    return run_with_plugins(command, arguments);
  } catch (const InternalError& error) {
    print_err("theriac: " + std::string(error.what()));
    std::abort();
  } catch (const LocatedError& error) {
    print_err(error.what());
  } catch (const user_rules::RefusedRules& error) {
    print_err(error.what());
  } catch (const std::bad_alloc&) {
    print_err(prefix + "out of memory\n");
  } catch (const std::runtime_error& error) {
    print_err(prefix + error.what() + "\n");
  }
  return command.failure_status;
}

int dispatch(Arguments arguments) {
  const std::string_view name = arguments.empty() ? "help" : arguments[0];
  if (name == "help" && arguments.size() == 2)
    return dispatch(std::array<std::string_view, 2>{arguments[1], "--help"});
  if (name == "help" || name == "--help" || name == "-help" || name == "-h") {
    print_out(overview());
    return 0;
  }
  if (name == "--version" || name == "-version") {
    print_out(version_line());
    return 0;
  }
  const auto* const command = std::ranges::find(kCommands, name, &Command::name);
  if (command != kCommands.end()) return run_command(*command, arguments.subspan(1));
  if (name == user_rules::kAnswerCommand) return run_command({"prove", "", run_rule_prover, 2}, {});
  if (starts_rustc(arguments)) return run_command({"rustc", "", run_rustc, 1}, arguments);
  std::array<std::string_view, kCommands.size()> names;
  std::ranges::transform(kCommands, names.begin(), &Command::name);
  throw UsageError("unknown command '" + std::string(name) + "'; did you mean '" +
                   std::string(nearest_word(name, names)) + "'?");
}

// Build systems want a compiler of one word, so `theriac-cc` means `theriac cc`. So does a link named `cc`.
int dispatch_by_program(std::span<char*> words) {
  std::vector<std::string_view> arguments(words.begin(), words.end());
  if (arguments.empty()) return dispatch(arguments);
  const std::string_view program = arguments[0].substr(arguments[0].rfind('/') + 1);
  if (program == "theriac-llvm-ar" || program == "theriac-llvm-ranlib")
    return run_archiver(program.substr(program.rfind('-') + 1), Arguments(arguments).subspan(1));
  if (program == "cc" || program == "c++" || program.ends_with("theriac-cc") ||
      program.ends_with("theriac-c++")) {
    arguments[0] = program.substr(program.rfind('-') + 1);
  } else {
    arguments.erase(arguments.begin());
  }
  return dispatch(arguments);
}

}  // namespace

int run_command_line(std::span<char*> words) {
  try {
    return dispatch_by_program(words);
  } catch (const std::exception& error) {
    print_err("theriac: error: ");
    print_err(error.what());
    print_err("\n");
    return kUsageStatus;
  }
}

}  // namespace theriac
