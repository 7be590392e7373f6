#include "driver/outputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "base/error.h"
#include "base/overwrite_guard.h"
#include "base/subprocess.h"
#include "driver/jobs.h"
#include "driver/obstacles.h"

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

// Each part of the command that could be the name of a file.
Words possible_paths(const CommandLine& command) {
  constexpr auto kHarmless = std::to_array<std::string_view>({"-D", "-U", "-I", "-MT", "-MQ", "-m", "-x"});
  constexpr auto kJoined =
      std::to_array<std::string_view>({"-o", "-MF", "-MJ", "-T", "-include", "-imacros", "@"});
  Words paths;
  for (const Option option : command.options()) {
    if (std::ranges::any_of(kHarmless, [&](auto start) { return option[0].starts_with(start); })) continue;
    for (std::string_view rest : option) {
      while (!rest.empty()) {
        const auto* joined =
            std::ranges::find_if(kJoined, [&](auto start) { return rest.starts_with(start); });
        if (joined != kJoined.end()) rest.remove_prefix(joined->size());
        const size_t end = std::min(rest.find_first_of(",="), rest.size());
        if (!rest.starts_with('-')) {
          // The name itself may hold a separator.
          paths.emplace_back(rest);
          if (end < rest.size()) paths.emplace_back(rest.substr(0, end));
        }
        rest.remove_prefix(std::min(end + 1, rest.size()));
      }
    }
  }
  return paths;
}

// Each name that clang could make up for an output.
Words possible_default_paths(const CommandLine& command) {
  namespace fs = std::filesystem;
  const std::optional<std::string> output = last_value(command, "-o");
  Words extensions = {"dwo", "su", "json", "opt.yaml"};
  if (!command.joined_value("-MF")) extensions.emplace_back("d");
  Words paths;
  const auto add_names_after = [&](const fs::path& model) {
    for (const std::string& extension : extensions)
      paths.push_back(fs::path(model).replace_extension(extension));
  };
  if (output) {
    add_names_after(*output);
    return paths;
  }
  paths.emplace_back("a.out");
  extensions.insert(extensions.end(), {"o", "s", "ll", "bc", "pcm", "ast", "plist"});
  for (const Option option : command.options()) {
    if (option.size() > 1 || option[0].starts_with('-')) continue;
    add_names_after(fs::path(option[0]).filename());
    paths.push_back(option[0] + ".gch");
  }
  return paths;
}

bool may_mean_a_file_twice(const Words& unexpanded, const CommandLine& command) {
  if (command.joined_value("-save-temps") || command.joined_value("--save-temps")) return true;
  try {
    OverwriteGuard guard;
    guard.add_input("-");
    for (const std::string& word : unexpanded) {
      if (word.starts_with('@')) guard.add_input(word.substr(1));
    }
    for (const Words& paths : {possible_paths(command), possible_default_paths(command)}) {
      for (const std::string& path : paths) guard.add_output(path);
    }
    if (command.has("-E") || command.has("-M") || command.has("-MM") || command.value("-o") == "-")
      guard.add_output("-");
    return false;
  } catch (const SystemError&) {
    return true;
  }
}

std::vector<Job> jobs_of(Words unexpanded, const CommandLine& command) {
  if (command.has("-E") || obstacle_to_listing(command)) return {};
  unexpanded.insert(unexpanded.begin() + 1, "-###");
  return Schedule::parse(run_process(unexpanded).errors).jobs;
}

}  // namespace

void refuse_overwriting(const Words& unexpanded, const CommandLine& command) {
  if (!may_mean_a_file_twice(unexpanded, command)) return;
  const std::vector<Job> jobs = jobs_of(unexpanded, command);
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
