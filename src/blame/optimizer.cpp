#include "blame/optimizer.h"

#include <fmt/format.h>

#include <sstream>

#include "base/error.h"
#include "base/subprocess.h"

namespace theriac::blame {
namespace {

constexpr std::string_view kRunning = "BISECT: running pass (";
constexpr std::string_view kDump = "*** IR D";

std::vector<Step> steps_in(const std::string& log, bool keeps_results = false) {
  std::vector<Step> steps;
  std::istringstream lines(log);
  bool is_in_dump = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kDump) && !steps.empty()) {
      is_in_dump = steps.back().changes_ir = true;
      steps.back().result.clear();
      continue;
    }
    is_in_dump &= !line.starts_with("BISECT: ");
    if (is_in_dump && keeps_results) steps.back().result += line + "\n";
    const size_t pass = line.find(") ");
    const size_t subject = line.find(" on ");
    if (line.starts_with(kRunning) && subject != std::string::npos && pass < subject)
      steps.push_back({line.substr(pass + 2, subject - pass - 2), line.substr(subject + 4)});
  }
  return steps;
}

// The optimizer's own messages come after its list of steps.
[[noreturn]] void fail(const std::string& program, const ProcessResult& result) {
  const std::vector<Step> steps = steps_in(result.errors);
  const size_t last = result.errors.rfind("BISECT: ");
  const std::string place =
      steps.empty() ? "" : fmt::format(" in {} on {}", steps.back().pass, steps.back().subject);
  std::string messages =
      last == std::string::npos ? result.errors : result.errors.substr(result.errors.find('\n', last) + 1);
  if (messages.ends_with('\n')) messages.pop_back();
  throw SystemError(
      fmt::format("'{}' failed with status {}{}:\n{}", program, result.status, place, messages));
}

}  // namespace

std::vector<std::string> Optimizer::command_with(const std::string& passes,
                                                 std::vector<std::string> flags) const {
  flags.insert(flags.begin(), command_.begin(), command_.end());
  flags.insert(flags.end(), {"-passes=" + passes, "-S", "-"});
  return flags;
}

std::string Step::function() const {
  constexpr std::string_view kOfLoop = " in function ";
  if (const size_t at = subject.rfind(kOfLoop); at != std::string::npos)
    return subject.substr(at + kOfLoop.size());
  return subject.starts_with('[') || subject.starts_with('(') ? "" : subject;
}

std::vector<Step> Optimizer::steps(const std::string& module, bool with_results) const {
  std::vector<std::string> flags = {"-opt-bisect-limit=-1", "-disable-output"};
  if (is_llvm_) flags.emplace_back("-print-changed=quiet");
  if (is_llvm_ && with_results) flags.emplace_back("-print-module-scope");
  const ProcessResult result = run_process(command_with(passes_, flags), module);
  if (result.status != 0) fail(command_[0], result);
  return steps_in(result.errors, with_results);
}

std::string Optimizer::after(const std::string& module, size_t steps) const {
  ProcessResult result =
      run_process(command_with(passes_, {fmt::format("-opt-bisect-limit={}", steps)}), module);
  if (result.status != 0) fail(command_[0], result);
  return std::move(result.output);
}

// With one proof at a time, the run ends before the next step begins.
Validation Optimizer::validate(const std::string& module, const std::vector<std::string>& flags) const {
  std::vector<std::string> all = {"-opt-bisect-limit=-1", "-disable-output", "--validate", "-j", "1"};
  all.insert(all.end(), flags.begin(), flags.end());
  const ProcessResult result = run_process(command_with(passes_, all), module);
  Validation validation;
  for (size_t at = 0; (at = result.errors.find(": undecided: ", at)) != std::string::npos; ++at)
    ++validation.undecided;
  if (result.status == 0) return validation;
  if (result.errors.find(": wrong: ") == std::string::npos) fail(command_[0], result);
  validation.wrong_step = steps_in(result.errors).size();
  return validation;
}

std::optional<std::string> Optimizer::with_pass(const std::string& module, const std::string& pass) const {
  std::vector<std::string> spellings = {pass};
  // LLVM's `instcombine` alone insists on reaching a fixpoint, and some loop passes need MemorySSA.
  if (is_llvm_)
    spellings.insert(spellings.end(), {pass + "<no-verify-fixpoint>", "function(loop-mssa(" + pass + "))"});
  for (const std::string& spelling : spellings) {
    if (ProcessResult result = run_process(command_with(spelling, {}), module); result.status == 0)
      return std::move(result.output);
  }
  return std::nullopt;
}

}  // namespace theriac::blame
