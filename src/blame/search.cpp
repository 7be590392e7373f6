#include "blame/search.h"

#include <fmt/format.h>

#include "base/error.h"
#include "blame/reduce.h"

namespace theriac::blame {
namespace {

constexpr size_t kMaxReductionTries = 300;
constexpr double kReductionTimeout = 1;
constexpr double kTrialsTimeout = 0.015;
constexpr size_t kMaxKeptResults = size_t{1} << 28;  // bytes

bool is_wrong(const std::optional<Judgement>& judgement) {
  return judgement && judgement->kind == refine::Verdict::Kind::kWrong;
}

Culprit culprit_at(const Optimizer& optimizer, const std::string& module, size_t number) {
  return {number, {optimizer.after(module, number - 1), optimizer.after(module, number)}};
}

refine::Options with_only_trials(refine::Options options) {
  if (!std::exchange(options.runs_only_trials, true)) options.timeout = kTrialsTimeout;
  return options;
}

Review review_own(const Optimizer& optimizer, const std::string& module, const refine::Options& options) {
  const Validation found = optimizer.validate(module, flags_for(options));
  if (!found.wrong_step) return {.undecided = found.undecided};
  return {*found.wrong_step == 0 ? Culprit{0, {module, optimizer.after(module, 0)}}
                                 : culprit_at(optimizer, module, *found.wrong_step)};
}

Review review_llvm(const Optimizer& optimizer, const std::string& module, std::span<const Step> steps,
                   const refine::Options& options) {
  Review found;
  Change change{.after = optimizer.after(module, 0)};
  for (size_t i = 0; i < steps.size() && !found.culprit; ++i) {
    if (!steps[i].changes_ir) continue;
    change.before = std::exchange(change.after,
                                  steps[i].result.empty() ? optimizer.after(module, i + 1) : steps[i].result);
    const std::optional<Judgement> verdict = judge(change, options, steps[i].function());
    if (is_wrong(verdict)) found.culprit = {i + 1, change};
    if (verdict && verdict->kind == refine::Verdict::Kind::kUndecided) ++found.undecided;
  }
  return found;
}

}  // namespace

Culprit first_to_alter(const Optimizer& optimizer, const std::string& module, size_t steps,
                       FunctionRef<bool(const std::string&)> behaves) {
  Culprit culprit{steps, {optimizer.after(module, 0), optimizer.after(module, steps)}};
  // The passes that no limit stops may be to blame themselves.
  if (steps == 0 || !behaves(culprit.change.before)) return {0, {module, culprit.change.before}};
  for (size_t good = 0; good + 1 < culprit.number;) {
    const size_t middle = good + (culprit.number - good) / 2;
    std::string text = optimizer.after(module, middle);
    const bool is_good = text == culprit.change.before || (text != culprit.change.after && behaves(text));
    (is_good ? good : culprit.number) = middle;
    (is_good ? culprit.change.before : culprit.change.after) = std::move(text);
  }
  return culprit;
}

std::vector<std::string> flags_for(const refine::Options& options) {
  std::vector<std::string> flags = {fmt::format("--timeout={}", options.timeout),
                                    fmt::format("--unroll={}", options.unroll), "--no-undef-input"};
  if (options.runs_only_trials) flags.emplace_back("--only-trials");
  return flags;
}

Review review(const Optimizer& optimizer, const std::string& module, std::vector<Step> steps,
              const refine::Options& options, FunctionRef<void(std::string_view)> announce) {
  // One run that prints each result spares a run for each change.
  if (optimizer.is_llvm() &&
      module.size() * std::ranges::count(steps, true, &Step::changes_ir) <= kMaxKeptResults)
    steps = optimizer.steps(module, true);
  const auto sweep = [&](const refine::Options& own) {
    return optimizer.is_llvm() ? review_llvm(optimizer, module, steps, own)
                               : review_own(optimizer, module, own);
  };
  announce("running each change on sample inputs");
  if (Review found = sweep(with_only_trials(options)); found.culprit || options.runs_only_trials)
    return found;
  announce(fmt::format("proving each change, for up to {} s", options.timeout));
  return sweep(options);
}

std::optional<Exhibit> exhibit(const Optimizer& optimizer, const Change& change, const Step& step,
                               const refine::Options& options) {
  // An internal function is judged through its callers, but the one that the pass has changed shows more.
  const std::unique_ptr<Module> before = read_text(change.before);
  const GlobalId subject = step.function().empty() ? GlobalId() : before->find_global(step.function());
  std::string function = step.function();
  if (!(*before)[subject].body) {
    const std::optional<Judgement> whole = judge(change, options);
    if (!whole) return std::nullopt;
    function = whole->function;
  }
  refine::Options quick = options;
  quick.timeout = std::min(options.timeout, kReductionTimeout);
  for (const bool keeps_callees : {false, true}) {
    Change smallest;
    const auto is_interesting = [&](const std::string& module, const refine::Options& own) {
      const std::optional<std::string> result = optimizer.with_pass(module, step.pass);
      if (!result || !is_wrong(judge({module, *result}, own, function))) return false;
      smallest = {module, *result};
      return true;
    };
    // Most tries are right rewrites, on which a proof would spend all its time.
    const std::string start = extracted(change.before, function, keeps_callees);
    const bool trials_suffice = is_interesting(start, with_only_trials(options));
    if (!trials_suffice && !is_interesting(start, options)) continue;
    const refine::Options each = trials_suffice ? with_only_trials(options) : quick;
    reduced(
        smallest.before, function, [&](const std::string& module) { return is_interesting(module, each); },
        kMaxReductionTries);
    if (const std::optional<std::string> pair = as_pair(smallest, function))
      return Exhibit{function, *pair, true};
  }
  const std::optional<std::string> pair = as_pair(change, function);
  return pair ? std::optional(Exhibit{function, *pair}) : std::nullopt;
}

}  // namespace theriac::blame
