#include "driver/compilation.h"

#include <algorithm>
#include <array>

namespace theriac::driver {
namespace {

// The actions that generate code.
constexpr std::array<std::string_view, 4> kActions = {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"};

// The front end has written these files, and a second run would empty them.
constexpr std::array<std::string_view, 5> kFrontEndFiles = {
    "-dependency-file", "-MT", "-dependency-dot", "-serialize-diagnostic-file", "-header-include-file"};

struct Feature {
  std::string_view prefix;
  std::string_view name;
};
constexpr auto kUnsupported = std::to_array<Feature>({
    {"-fsanitize=", "sanitizers"},
    {"-fsanitize-coverage", "sanitizers"},
    {"-fprofile-instrument", "profiles"},
    {"-fprofile-sample-use", "profiles"},
    {"-fprofile-arcs", "profiles"},
    {"-ftest-coverage", "profiles"},
    {"-coverage-", "profiles"},
    {"-fmemory-profile", "profiles"},
    {"-fpseudo-probe", "profiles"},
    {"-finstrument-function", "profiles"},
    {"-flto=", "link-time optimizations"},
    {"-fthinlto-index", "link-time optimizations"},
    {"-fembed-bitcode=", "embedded bitcode files"},
    {"-fopenmp-targets", "offload targets"},
    {"--offload-targets", "offload targets"},
    {"-fopenmp-is-", "offload targets"},
    {"-fcuda-", "offload targets"},
    {"-fsycl-is-", "offload targets"},
    {"-mlink-", "linked bitcode files"},
    {"-fenable-matrix", "matrix types"},
    {"-fobjc-arc", "reference counts"},
    {"-fpass-plugin", "pass plugins"},
    {"-opt-record-file", "optimization records"},
});

bool is_action(std::string_view word) { return std::ranges::count(kActions, word) != 0; }

// A job ends in `-x LANGUAGE FILE`.
constexpr size_t kInputWords = 3;

}  // namespace

unsigned optimization_level(const Job& job) {
  const bool has_usual_form =
      job.words.size() > kInputWords && job.words[job.words.size() - kInputWords] == "-x";
  if (!job.is_compiler() || !has_usual_form || !job.value("-o") ||
      std::ranges::none_of(job.words, is_action) || job.has("-disable-llvm-passes") ||
      job.has("-disable-llvm-optzns"))
    return 0;
  unsigned level = 0;
  for (const std::string& word : job.words) {
    if (word == "-O0") level = 0;
    if (word == "-O" || word == "-O1" || word == "-Og") level = 1;
    if (word == "-O2" || word == "-Os" || word == "-Oz") level = 2;
    if (word == "-O3" || word == "-Ofast") level = 3;
  }
  return level;
}

std::string_view unsupported_feature(const Job& job) {
  for (const auto& [prefix, name] : kUnsupported) {
    if (job.is_compiler() && job.joined_value(prefix)) return name;
  }
  return {};
}

Job front_end(const Job& job, const std::string& ir) {
  Job front;
  for (size_t i = 0; i < job.words.size(); ++i) {
    const bool is_output = i > 0 && job.words[i - 1] == "-o";
    front.words.push_back(is_output ? ir : is_action(job.words[i]) ? "-emit-llvm" : job.words[i]);
  }
  std::erase(front.words, "-emit-llvm-uselists");
  front.words.insert(front.words.end() - kInputWords, "-disable-llvm-passes");
  return front;
}

Job back_end(const Job& job, const std::string& ir, MiddleEnd middle_end) {
  Job back;
  for (size_t i = 0; i < job.words.size() - kInputWords; ++i) {
    const std::string& word = job.words[i];
    if (std::ranges::count(kFrontEndFiles, word) != 0) {
      ++i;
    } else if (word != "-v" && word != "-discard-value-names" && !word.starts_with("-ftime-trace")) {
      back.words.push_back(word);
    }
  }
  if (middle_end == MiddleEnd::kOff) back.words.emplace_back("-disable-llvm-passes");
  // The front end has warned of these already.
  back.words.insert(back.words.end(),
                    {"-Wno-unknown-warning-option", "-Wno-override-module", "-x", "ir", ir});
  return back;
}

}  // namespace theriac::driver
