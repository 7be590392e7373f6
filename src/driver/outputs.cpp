#include "driver/outputs.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <ranges>
#include <set>

#include "base/overwrite_guard.h"

namespace theriac::driver {
namespace {

using Path = std::filesystem::path;

// Each may be joined to its value. A name comes before those that it begins with.
constexpr auto kInputOptions =
    std::to_array<std::string_view>({"-include-pch", "-include", "--include=", "--include", "-imacros",
                                     "--imacros=", "--imacros", "-T", "--config=", "--config"});
// The options that name a file to write, besides `-o` and `-MF`.
constexpr auto kOutputOptions =
    std::to_array<std::string_view>({"-MJ", "-fproc-stat-report=", "-ftime-trace=", "--serialize-diagnostics",
                                     "-serialize-diagnostics", "-foptimization-record-file="});
// The same among the words that are passed on to the preprocessor, the compiler proper or the linker. The
// value is the next word, or follows an equals sign.
constexpr auto kPassedOutputOptions = std::to_array<std::string_view>(
    {"-MD", "-MMD", "-dependency-file", "--dependency-file", "-dependency-dot", "-serialize-diagnostic-file",
     "-split-dwarf-output", "-opt-record-file", "-stack-usage-file", "-stats-file", "-Map", "--Map"});

struct SideOutput {
  std::string_view option;
  std::string_view extension;
};

// Such a file is named after the object.
constexpr auto kSideOutputs = std::to_array<SideOutput>({{"-gsplit-dwarf", "dwo"},
                                                         {"-fstack-usage", "su"},
                                                         {"-ftime-trace", "json"},
                                                         {"-fsave-optimization-record", "opt.yaml"}});
constexpr auto kSourceExtensions = std::to_array<std::string_view>(
    {".c",    ".i",  ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C",   ".CC", ".CPP",
     ".cppm", ".ii", ".m",  ".mm", ".M",   ".cl",  ".cu",  ".hip", ".ll", ".bc"});

bool is_input(Option option) {
  return option.size() == 1 && (option[0] == "-" || !option[0].starts_with('-'));
}

bool has_any(const CommandLine& command, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return command.has(name); });
}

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
    if (is_input(option)) guard.add_input(option[0]);
    const auto* name = std::ranges::find_if(
        kInputOptions, [&](std::string_view start) { return option[0].starts_with(start); });
    if (name != kInputOptions.end())
      guard.add_input(option.size() > 1 ? option[1] : option[0].substr(name->size()));
  }
}

// The inputs that clang translates, as opposed to those that only the linker reads.
std::vector<Path> sources_of(const CommandLine& command) {
  const bool assembles = !command.has("-S");
  const std::vector<Option> options = command.options();
  std::vector<Path> sources;
  bool has_language = false;
  for (const Option option : std::span(options).subspan(1)) {
    if (option[0].starts_with("-x")) has_language = !option.back().ends_with("none");
    if (!is_input(option)) continue;
    const std::string extension = Path(option[0]).extension();
    if (has_language || std::ranges::count(kSourceExtensions, extension) != 0 ||
        (assembles && (extension == ".s" || extension == ".S")))
      sources.emplace_back(option[0]);
  }
  return sources;
}

// What `-Wl,` and `-Xlinker` and their kin pass on.
Words passed_words(const CommandLine& command) {
  Words words;
  for (const Option option : command.options()) {
    if (option.size() > 1 && option[0].starts_with("-X")) words.push_back(option[1]);
    if (!option[0].starts_with("-Wl,") && !option[0].starts_with("-Wp,")) continue;
    for (const auto word : std::views::split(std::string_view(option[0]).substr(4), ','))
      words.emplace_back(word.begin(), word.end());
  }
  return words;
}

void add_named_outputs(OverwriteGuard& guard, const CommandLine& command) {
  for (const std::string_view name : kOutputOptions) {
    if (const std::optional<std::string> path = last_value(command, name)) guard.add_output(*path);
  }
  // Build systems often repeat their flags.
  std::set<std::pair<std::string, std::string>> added;
  const Words words = passed_words(command);
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string name = words[at].substr(0, words[at].find('='));
    const bool is_joined = name.size() < words[at].size();
    if (std::ranges::count(kPassedOutputOptions, name) == 0 || (!is_joined && at + 1 == words.size()))
      continue;
    const std::string path = is_joined ? words[at].substr(name.size() + 1) : words[++at];
    if (added.emplace(name, path).second) guard.add_output(path);
  }
}

// Clang puts what it names after a source into the current folder.
std::string named_after(const Path& source, std::string_view extension) {
  return source.filename().replace_extension(extension);
}

// The extension of what a command makes of each source, if it stops short of linking.
std::optional<std::string_view> final_extension(const CommandLine& command) {
  if (command.has("-S")) return command.has("-emit-llvm") ? "ll" : "s";
  if (command.has("-c")) return command.has("-emit-llvm") ? "bc" : "o";
  return std::nullopt;
}

// The files that a compilation writes besides its result. The sources of one command may share them.
std::set<std::string> side_outputs(const CommandLine& command, const std::optional<std::string>& output,
                                   const Path& source) {
  const auto beside_output = [&](std::string_view extension) {
    return output ? std::string(Path(*output).replace_extension(extension)) : named_after(source, extension);
  };
  std::set<std::string> paths;
  if (has_any(command, {"-MD", "-MMD"}))
    paths.insert(last_value(command, "-MF").value_or(beside_output("d")));
  for (const auto& [option, extension] : kSideOutputs) {
    if (command.has(option)) paths.insert(beside_output(extension));
  }
  if (has_any(command, {"-save-temps", "--save-temps", "-save-temps=cwd"})) {
    for (const std::string_view extension : {"i", "ii", "bc", "s", "o"}) {
      if (extension == final_extension(command)) break;
      // Clang finds another name if the source itself has this one.
      if (source.filename() != named_after(source, extension)) paths.insert(named_after(source, extension));
    }
  }
  return paths;
}

}  // namespace

void refuse_overwriting(const Words& unexpanded, const CommandLine& command) {
  OverwriteGuard guard;
  add_inputs(guard, unexpanded, command);
  add_named_outputs(guard, command);

  std::optional<std::string> output;
  for (const std::string_view name : {"-o", "--output=", "--output"}) {
    if (!output) output = last_value(command, name);
  }
  if (has_any(command, {"-M", "-MM"})) {
    // These write nothing but the dependencies.
    const std::optional<std::string> dependencies = last_value(command, "-MF");
    if (dependencies || output) guard.add_output(dependencies ? *dependencies : *output);
    return;
  }

  const std::vector<Path> sources = sources_of(command);
  if (output) {
    guard.add_output(*output);
  } else if (!has_any(command, {"-E", "-fsyntax-only"})) {
    const std::optional<std::string_view> extension = final_extension(command);
    if (!extension) guard.add_output("a.out");
    for (const Path& source : extension ? sources : std::vector<Path>())
      guard.add_output(named_after(source, *extension));
  }
  std::set<std::string> others;
  for (const Path& source : sources) others.merge(side_outputs(command, output, source));
  for (const std::string& path : others) guard.add_output(path);
}

}  // namespace theriac::driver
