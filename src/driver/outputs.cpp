#include "driver/outputs.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/overwrite_guard.h"

namespace theriac::driver {
namespace {

// Each may be joined to its value. A name comes before those that it begins with.
constexpr auto kInputOptions =
    std::to_array<std::string_view>({"-include-pch", "-include", "--include=", "--include", "-imacros",
                                     "--imacros=", "--imacros", "-T", "--config=", "--config"});
// The driver itself writes or appends to the files that these name.
constexpr auto kDriverOutputs = std::to_array<std::string_view>({"-MJ", "-fproc-stat-report="});
// The options of a job that name a file to write besides `-o`.
constexpr auto kSideOutputs =
    std::to_array<std::string_view>({"-dependency-file", "-serialize-diagnostic-file", "-split-dwarf-output",
                                     "-opt-record-file", "-dependency-dot", "-stack-usage-file", "-Map"});
// The same, with the value joined. The last ones belong to the linker.
constexpr auto kJoinedSideOutputs = std::to_array<std::string_view>(
    {"-ftime-trace=", "-stats-file=", "-Map=", "--Map=", "--dependency-file="});

// The value of the last such option, whether it is joined to the name or is the next word.
std::optional<std::string> last_value(const CommandLine& command, std::string_view name) {
  std::optional<std::string> value;
  for (const Option option : command.options()) {
    if (option[0].starts_with(name)) value = option.size() > 1 ? option[1] : option[0].substr(name.size());
  }
  return value;
}

void add_inputs(OverwriteGuard& guard, const Words& unexpanded, const CommandLine& command) {
  for (const std::string& word : unexpanded) {
    if (word.starts_with('@')) guard.add_input(word.substr(1));
  }
  for (const Option option : command.options()) {
    if (option.size() == 1 && (option[0] == "-" || !option[0].starts_with('-'))) guard.add_input(option[0]);
    const auto* name = std::ranges::find_if(
        kInputOptions, [&](std::string_view start) { return option[0].starts_with(start); });
    if (name != kInputOptions.end())
      guard.add_input(option.size() > 1 ? option[1] : option[0].substr(name->size()));
  }
}

}  // namespace

void refuse_overwriting(const Words& unexpanded, const CommandLine& command, std::span<const Job> jobs) {
  OverwriteGuard guard;
  add_inputs(guard, unexpanded, command);
  for (const std::string_view name : kDriverOutputs) {
    if (const std::optional<std::string> path = last_value(command, name)) guard.add_output(*path);
  }
  if (jobs.empty()) {
    const std::optional<std::string> dependencies = last_value(command, "-MF");
    const std::optional<std::string> output = last_value(command, "-o");
    if (dependencies) guard.add_output(*dependencies);
    // `-M` and `-MM` write nothing but the dependencies.
    const bool is_unused = dependencies && (command.has("-M") || command.has("-MM"));
    if (output && !is_unused) guard.add_output(*output);
  }
  // Clang gives all files of one command the same side outputs, and build systems expect that.
  std::set<std::pair<std::string_view, std::string_view>> side_outputs;
  for (const Job& job : jobs) {
    if (const std::optional<std::string_view> path = job.value("-o")) guard.add_output(std::string(*path));
    const auto add_side_output = [&](std::string_view name, std::string_view path) {
      if (side_outputs.emplace(name, path).second) guard.add_output(std::string(path));
    };
    std::string_view previous;
    for (const std::string_view word : job.words) {
      if (std::ranges::count(kSideOutputs, previous) != 0) add_side_output(previous, word);
      previous = word;
      for (const std::string_view name : kJoinedSideOutputs) {
        if (word.starts_with(name)) add_side_output(name, word.substr(name.size()));
      }
    }
  }
}

}  // namespace theriac::driver
