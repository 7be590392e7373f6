#include "refine/rule/answer.h"

#include <stdexcept>

#include "refine/isolation.h"
#include "refine/report.h"
#include "refine/rule/prove_rule.h"
#include "rules/match_plan.h"
#include "rules/parser.h"

namespace theriac::refine {
namespace {

rules::Answer answer_of(const rules::Question& question, const Verdict& verdict) {
  using enum rules::Answer::Kind;
  // Only the fitness of a family may rest on tests.
  if (question.instance ? verdict.kind == Verdict::Kind::kProved : verdict.holds())
    return {kHolds, verdict.warnings.empty() ? "" : verdict.warnings[0]};
  if (verdict.kind == Verdict::Kind::kWrong) {
    const std::string text = to_text({"", &question.file, &question.file}, verdict);
    return {kWrong, verdict.detail, text.substr(text.find('\n') + 1)};
  }
  // A verdict of the prover's own names its instance or its place. One without either is about the process.
  const bool is_final =
      verdict.place || verdict.detail.starts_with("timeout") || verdict.detail.ends_with(')');
  return {is_final ? kUndecided : kFailed, verdict.detail};
}

}  // namespace

rules::Answer answer(const rules::Question& question) {
  const std::vector<rules::Rule> all = rules::parse_rules(question.file.text());
  if (question.count == 0 || question.first >= all.size() || question.count > all.size() - question.first ||
      (question.instance && question.instance->types.size() != all[question.first].nodes.size()))
    throw std::invalid_argument("the question does not fit its file of rules");
  const std::span<const rules::Rule> members = std::span(all).subspan(question.first, question.count);
  const Options options{.timeout = question.timeout};
  const auto seconds = [&](size_t) { return question.timeout * static_cast<double>(question.count); };
  const auto prove = [&](size_t) {
    return question.instance ? prove_instance(rules::as_applied(members[0]), *question.instance, options)
                             : prove_rule(members, options, WideInstances::kTest);
  };
  rules::Answer result;
  const auto report = [&](size_t, const Verdict& verdict) { result = answer_of(question, verdict); };
  run_isolated({.seconds = seconds, .prove = prove, .report = report});
  return result;
}

}  // namespace theriac::refine
