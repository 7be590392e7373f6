#include "driver/obstacles.h"

#include <array>
#include <filesystem>

namespace theriac::driver {
namespace {

struct Feature {
  std::string_view prefix;
  std::string_view name;  // a plural noun
};

constexpr auto kOptions = std::to_array<Feature>({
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
    {"-ftime-trace", "time traces"},
});

// Their back ends add passes to the middle end, and rely on them.
constexpr auto kTargets = std::to_array<Feature>({
    {"bpf", "BPF targets"},
    {"amdgcn", "GPU targets"},
    {"r600", "GPU targets"},
    {"nvptx", "GPU targets"},
    {"spir", "GPU targets"},
    {"dxil", "GPU targets"},
});

// Code generation rejects these, or gives them a default where the middle end would decide.
constexpr auto kIntrinsics = std::to_array<Feature>({
    {"llvm.coro.", "coroutines"},
    {"llvm.preserve.", "relocatable accesses"},
    {"llvm.type.", "type tests"},
    {"llvm.public.type.", "type tests"},
    {"llvm.allow.", "optional checks"},
    {"llvm.experimental.guard", "guards"},
    {"llvm.experimental.widenable.", "guards"},
    {"llvm.instrprof.", "profiles"},
    {"llvm.alloc.token.", "allocation tokens"},
    {"llvm.matrix.", "matrix types"},
});

std::string needs_llvm(std::string_view feature) {
  return std::string(feature) + " need LLVM's own optimizer";
}

std::optional<std::string> look_up(std::span<const Feature> features, std::string_view word) {
  for (const auto& [prefix, name] : features) {
    if (word.starts_with(prefix)) return needs_llvm(name);
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_fifo(path, ignored)) return std::nullopt;
  return "the pipe '" + path + "' can be read only once";
}

}  // namespace

std::optional<std::string> obstacle_to_listing(const CommandLine& command) {
  for (const std::string& word : command.words) {
    if (!word.starts_with('@')) continue;
    if (std::optional<std::string> obstacle = obstacle_in_file(word.substr(1))) return obstacle;
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_command(const CommandLine& command) {
  for (const std::string option : {"-gen-cdb-fragment-path", "-fproc-stat-report"}) {
    if (command.joined_value(option)) return option + " needs clang's own driver";
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_job(const Job& job) {
  if (!job.is_compiler()) return std::nullopt;
  for (const Option option : job.options()) {
    if (std::optional<std::string> obstacle = look_up(kOptions, option[0])) return obstacle;
  }
  if (job.joined_value("-fveclib=").value_or("none") != "none") return needs_llvm("vector libraries");
  if (std::optional<std::string> obstacle = look_up(kTargets, job.value("-triple").value_or("")))
    return obstacle;
  // Clang may have to start over, and only standard input is kept for that.
  return job.reads_standard_input() ? std::nullopt : obstacle_in_file(job.words.back());
}

std::optional<std::string> obstacle_in_declaration(std::string_view name) {
  return look_up(kIntrinsics, name);
}

}  // namespace theriac::driver
