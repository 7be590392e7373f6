// `theriac cc` and `theriac c++`: runs the jobs that clang would run, with theriac as the middle end.
#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/subprocess.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/middle_end.h"
#include "driver/compilation.h"
#include "driver/workspace.h"

namespace theriac {
namespace {

using driver::Job;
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

std::string find_clang() {
  const char* chosen = std::getenv("THERIAC_CLANG");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  if (const std::optional<std::string> found = find_llvm_tool("clang")) return *found;
  throw SystemError("clang is not on the PATH; install it, or name it in THERIAC_CLANG");
}

bool mentions(Arguments arguments, std::string_view word) { return std::ranges::count(arguments, word) != 0; }

void note_fallback(std::string_view reason) {
  print_err("theriac: note: " + std::string(reason) + ", so plain clang compiles this\n");
}

class JobRunner {
 public:
  JobRunner(const driver::Workspace& workspace, Arguments arguments, LlvmVersion version)
      : workspace_(workspace), version_(version), is_verbose_(mentions(arguments, "-v")) {
    // Clang listed its jobs into a file, and so chose no colors.
    adds_color_ = stderr_has_color() && std::ranges::none_of(arguments, [](std::string_view word) {
                    return word.starts_with("-f") && word.find("color") != std::string_view::npos;
                  });
  }

  // Like clang, this goes on after a failure, and skips only the jobs that need the failed one's output.
  int run(const driver::Schedule& schedule) {
    print_err((is_verbose_ ? schedule.banner : "") + schedule.messages);
    int first_failure = 0;
    std::set<std::string> missing;
    for (const Job& job : schedule.jobs) {
      const std::string output(job.value("-o").value_or("-"));
      const bool is_ready =
          std::ranges::none_of(job.words, [&](const std::string& word) { return missing.contains(word); });
      const int status = is_ready ? run_job(job) : 1;
      if (status == 0) continue;
      if (first_failure == 0) first_failure = status;
      if (output != "-") missing.insert(output);
      std::error_code ignored;
      if (is_ready && output != "-" && std::filesystem::is_regular_file(output, ignored))
        std::filesystem::remove(output, ignored);
    }
    return first_failure;
  }

 private:
  int run_job(Job job) {
    if (job.is_compiler() && adds_color_) job.words.insert(job.words.begin() + 2, "-fcolor-diagnostics");
    if (driver::optimization_level(job) == 0) return execute(job);
    const std::string before = workspace_.file("before.ll");
    if (const int status = execute(driver::front_end(job, before)); status != 0) return status;

    const bool ends_as_text = job.has("-emit-llvm");
    const std::string after =
        ends_as_text ? std::string(job.value("-o").value_or("-")) : workspace_.file("after.ll");
    if (const std::optional<std::string> obstacle = optimize_for(job, version_, before, after)) {
      if (!std::exchange(has_noted_, true)) note_fallback(*obstacle);
      return execute(driver::back_end(job, before, driver::MiddleEnd::kOn));
    }
    return ends_as_text ? 0 : execute(driver::back_end(job, after, driver::MiddleEnd::kOff));
  }

  int execute(const Job& job) const {
    constexpr int kSignalBase = 128;
    if (driver::Workspace::is_interrupted()) return 1;
    if (is_verbose_) print_err(job.text());
    const int status = run_attached(job.words);
    if (status == 0 || driver::Workspace::is_interrupted() || (job.is_compiler() && status == 1))
      return status;
    const char* tool = job.is_compiler()                    ? "clang"
                       : job.has("-c") || job.has("-cc1as") ? "assembler"
                                                            : "linker";
    const std::string how = status > kSignalBase ? "due to signal " + std::to_string(status - kSignalBase)
                                                 : "with exit code " + std::to_string(status);
    print_err("theriac: error: " + (tool + (" command failed " + how)) + " (use -v to see invocation)\n");
    return status > kSignalBase ? 1 : status;
  }

  const driver::Workspace& workspace_;
  LlvmVersion version_;
  bool is_verbose_;
  bool adds_color_ = false;
  bool has_noted_ = false;
};

// Nothing if the command is better left to clang: it has nothing to optimize, or an error to report.
std::optional<int> compile(Words command, Arguments arguments) {
  const driver::Workspace workspace;
  command.insert(command.begin() + 1, "-###");
  const ProcessResult listing = run_process(command);
  const driver::Schedule schedule = driver::Schedule::parse(listing.errors);
  if (listing.status != 0 || schedule.messages.find("error: ") != std::string::npos ||
      std::ranges::none_of(schedule.jobs, driver::optimization_level))
    return std::nullopt;
  const LlvmVersion version = version_of_producer(schedule.banner).value_or(0);
  if (version < kOldestLlvm) {
    note_fallback("theriac needs clang 15 or later");
    return std::nullopt;
  }
  for (const Job& job : schedule.jobs) {
    if (const std::string_view feature = driver::unsupported_feature(job); !feature.empty()) {
      note_fallback(std::string(feature) + " need LLVM's own optimizer");
      return std::nullopt;
    }
  }
  return JobRunner(workspace, arguments, std::min(version, kNewestLlvm)).run(schedule);
}

int run_driver(std::string_view mode, Arguments arguments) {
  if (arguments.size() == 1 &&
      (arguments[0] == "--help" || arguments[0] == "-help" || arguments[0] == "-h")) {
    print_out(kHelp);
    return 0;
  }
  Words command = {find_clang(), "--driver-mode=" + std::string(mode)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  // Clang's lines come first, since build systems identify a compiler by them.
  if (mentions(arguments, "--version")) {
    const int status = run_attached(command);
    print_out("Optimizer: " + version_line());
    return status;
  }
  if (!mentions(arguments, "-###") && !mentions(arguments, "-E")) {
    if (const std::optional<int> status = compile(command, arguments)) return *status;
  }
  replace_process(command);
}

}  // namespace

int run_cc(Arguments arguments) { return run_driver("gcc", arguments); }

int run_cxx(Arguments arguments) { return run_driver("g++", arguments); }

}  // namespace theriac
