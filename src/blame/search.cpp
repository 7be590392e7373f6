#include "blame/search.h"

#include "base/error.h"
#include "blame/reduce.h"

namespace theriac::blame {
namespace {

constexpr size_t kMaxReductionTries = 300;
constexpr double kReductionTimeout = 1;

bool is_wrong(const std::optional<Judgement>& judgement) {
  return judgement && judgement->kind == refine::Verdict::Kind::kWrong;
}

Culprit culprit_at(const Optimizer& optimizer, const std::string& module, size_t number) {
  return {number, {optimizer.after(module, number - 1), optimizer.after(module, number)}};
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

std::optional<Culprit> first_refuted(const Optimizer& optimizer, const std::string& module,
                                     std::span<const Step> steps, const refine::Options& options,
                                     const std::vector<std::string>& flags) {
  if (!optimizer.is_llvm()) {
    const std::optional<size_t> number = optimizer.steps_until_refuted(module, flags);
    if (number == 0) return Culprit{0, {module, optimizer.after(module, 0)}};
    return number ? std::optional(culprit_at(optimizer, module, *number)) : std::nullopt;
  }
  Change change{.after = optimizer.after(module, 0)};
  for (size_t i = 0; i < steps.size(); ++i) {
    if (!steps[i].changes_ir) continue;
    change.before = std::exchange(change.after, optimizer.after(module, i + 1));
    if (is_wrong(judge(change, options))) return Culprit{i + 1, change};
  }
  return std::nullopt;
}

std::optional<Exhibit> exhibit(const Optimizer& optimizer, const Change& change, const Step& step,
                               const refine::Options& options) {
  // An internal function is judged through its callers, but the one that the pass has changed shows more.
  const std::optional<Judgement> whole = judge(change, options);
  if (!whole) return std::nullopt;
  const std::unique_ptr<Module> before = read_text(change.before);
  const GlobalId subject = before->find_global(step.subject);
  const std::string function = subject && (*before)[subject].body ? step.subject : whole->function;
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
    if (!is_interesting(extracted(change.before, function, keeps_callees), options)) continue;
    reduced(
        smallest.before, function, [&](const std::string& module) { return is_interesting(module, quick); },
        kMaxReductionTries);
    if (const std::optional<std::string> pair = as_pair(smallest, function))
      return Exhibit{function, *pair, true};
  }
  const std::optional<std::string> pair = as_pair(change, function);
  return pair ? std::optional(Exhibit{function, *pair}) : std::nullopt;
}

}  // namespace theriac::blame
