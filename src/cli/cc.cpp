#include "base/subprocess.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/heap.h"
#include "cli/rule_options.h"
#include "cli/signals.h"
#include "driver/driver.h"
#include "driver/front_ends.h"
#include "driver/installed_adapter.h"
#include "driver/obstacles.h"
#include "driver/outputs.h"
#include "driver/rule_files.h"

namespace theriac {
namespace {

constexpr std::string_view kHelp = R"(usage: theriac cc [CLANG-OPTIONS] FILES
       theriac c++ [CLANG-OPTIONS] FILES

Compiles and links as clang and clang++ do, with theriac as the optimizer. The commands theriac-cc and
theriac-c++ do the same. All options are clang's: see `clang --help`.

Sanitizers, profiles, LTO and GPU targets are left to plain clang, with a note.

  THERIAC_CLANG     the clang to use, of version 15 or later (default: the one on the PATH)
  --rules=FILE      also apply the peephole rules in FILE, once they are proved; may be repeated
  --print-adapter   print the path of the plugin for `clang -fpass-plugin=`

Example:
  make CC=theriac-cc CXX=theriac-c++ CFLAGS=-O2

Exit status: clang's.
)";

std::optional<int> compile_in_steps(const driver::Words& words) {
  const DeferredSignals signals;
  return driver::compile_in_steps(words, {.print_output = print_out,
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
  const driver::Words rule_files = export_rules(driver::take_rule_files(words));
  const driver::CommandLine command = driver::CommandLine::expand(words);
  const std::optional<std::string> adapter = driver::adapter_for(words[0]);
  if (command.has("--print-adapter")) {
    if (!adapter) throw SystemError("this theriac has no adapter for '" + words[0] + "'");
    print_out(*adapter + "\n");
    return 0;
  }
  // Clang's lines come first, since build systems identify a compiler by them.
  if (command.has("--version")) {
    const int status = run_attached(words);
    print_out("Optimizer: " + version_line());
    return status;
  }
  if (!command.has("-###")) {
    // The rules are inputs too.
    driver::CommandLine whole = command;
    whole.append(rule_files);
    driver::refuse_overwriting(words, whole);
  }
  driver::depend_on_rule_files(words, rule_files);
  prepare_heap_of_children();
  if (adapter && !driver::obstacle_in_tuning(command)) replace_process(driver::with_adapter(words, *adapter));
  if (const std::optional<int> status = compile_in_steps(words)) return *status;
  replace_process(words);
}

}  // namespace

int run_cc(Arguments arguments) { return run_driver("gcc", arguments); }

int run_cxx(Arguments arguments) { return run_driver("g++", arguments); }

// Only the archiver of clang's own version can index the bitcode that `-flto` makes. The system's serves for
// all else.
int run_archiver(std::string_view name, Arguments arguments) {
  const std::string answer =
      run_process({driver::find_clang(), "-print-prog-name=llvm-" + std::string(name)}).output;
  driver::Words words = {answer.starts_with('/') ? answer.substr(0, answer.find('\n')) : std::string(name)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  replace_process(words);
}

}  // namespace theriac
