#include "driver/compilation.h"

#include <algorithm>
#include <array>

namespace theriac::driver {
namespace {

// The actions that generate code.
constexpr std::array<std::string_view, 4> kActions = {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"};

// The back end does not get these options. The front end has acted on them, and a second run would repeat
// that, empty the files that they name, or reject them.
constexpr auto kFrontEndOptions = std::to_array<std::string_view>(
    {"-dependency-file", "-MT", "-dependency-dot", "-serialize-diagnostic-file", "-header-include-file", "-v",
     "-discard-value-names"});

bool is_action(Option option) { return std::ranges::count(kActions, option[0]) != 0; }

// A job ends in `-x LANGUAGE FILE`.
constexpr size_t kInputWords = 3;

CommandLine without_input(const Job& job) { return {{job.words.begin(), job.words.end() - kInputWords}}; }

}  // namespace

unsigned optimization_level(const Job& job) {
  const bool has_usual_form =
      job.words.size() > kInputWords && job.words[job.words.size() - kInputWords] == "-x";
  if (!job.is_compiler() || !has_usual_form || !job.value("-o") ||
      std::ranges::none_of(job.options(), is_action) || job.has("-disable-llvm-passes") ||
      job.has("-disable-llvm-optzns"))
    return 0;
  unsigned level = 0;
  for (const Option option : job.options()) {
    const std::string& name = option[0];
    if (name == "-O0") level = 0;
    if (name == "-O" || name == "-O1" || name == "-Og") level = 1;
    if (name == "-O2" || name == "-Os" || name == "-Oz") level = 2;
    if (name == "-O3" || name == "-Ofast") level = 3;
  }
  return level;
}

std::string_view remark_pattern(const Job& job, const std::string& kind) {
  const std::string with_pattern = "-R" + kind + "=";
  std::string_view pattern;
  for (const Option option : job.options()) {
    const std::string_view name = option[0];
    if (name.starts_with(with_pattern)) pattern = name.substr(with_pattern.size());
    if (name == "-R" + kind || name == "-Reverything") pattern = ".";
    if (name == "-Rno-" + kind || name == "-Rno-everything") pattern = {};
  }
  return pattern;
}

Job front_end(const Job& job, const std::string& ir) {
  const CommandLine original = without_input(job);
  Job front;
  for (const Option option : original.options()) {
    if (!is_action(option) && option[0] != "-o" && option[0] != "-emit-llvm-uselists") front.append(option);
  }
  front.append(Words{"-emit-llvm-bc", "-disable-llvm-passes", "-o", ir});
  front.append(Option(job.words).last(kInputWords));
  return front;
}

Job back_end(const Job& job, const std::string& ir, const std::string& output, LlvmPasses passes) {
  const CommandLine original = without_input(job);
  Job back;
  for (const Option option : original.options()) {
    if (option[0] != "-o" && std::ranges::count(kFrontEndOptions, option[0]) == 0) back.append(option);
  }
  // The front end has warned of these already.
  back.append(Words{"-Wno-unknown-warning-option", "-Wno-override-module"});
  if (passes == LlvmPasses::kSkipped) back.words.emplace_back("-disable-llvm-passes");
  back.append(Words{"-o", output, "-x", "ir", ir});
  return back;
}

}  // namespace theriac::driver
