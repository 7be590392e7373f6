#include "user_rules/rule_set.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/subprocess.h"
#include "rules/parser.h"
#include "text/pasted.h"

namespace theriac::user_rules {

Prover prover_in(std::string program) {
  return [program = std::move(program)](const rules::Question& question) -> rules::Answer {
    try {
      const ProcessResult result =
          run_process({program, std::string(kAnswerCommand)}, rules::encode(question));
      if (std::optional<rules::Answer> answer = rules::decode_answer(result.output);
          answer && result.status == 0)
        return *answer;
      return {.reason = fmt::format("'{}' gave no answer (status {}): {}", program, result.status,
                                    result.errors.substr(0, result.errors.find('\n')))};
    } catch (const SystemError& error) {
      return {.reason = error.what()};
    }
  };
}

RuleSet::RuleSet(const std::vector<SourceFile>& files, ProofOptions options) : options_(std::move(options)) {
  std::string refusals;
  for (const SourceFile& file : files) refusals += add_file(files_.emplace_back(as_plain_text(file)));
  if (!refusals.empty()) throw RefusedRules(refusals);
}

std::string RuleSet::add_file(const SourceFile& file) {
  std::vector<rules::Rule> all;
  try {
    all = rules::parse_rules(file.text());
  } catch (const InputError& error) {
    return file.render(error);
  }
  std::string refusals;
  for (size_t first = 0, end = 0; first < all.size(); first = end) {
    while (end < all.size() && all[end].offset == all[first].offset) ++end;
    refusals += add_family(file, std::span(all).subspan(first, end - first), first);
  }
  return refusals;
}

std::string RuleSet::add_family(const SourceFile& file, std::span<const rules::Rule> members, size_t first) {
  const uint32_t offset = members[0].offset;
  // The parser numbers the rules that have no name.
  const bool is_named = !members[0].name.starts_with('#');
  const Family& family = families_.emplace_back(
      Family{file, is_named ? members[0].name : fmt::format("{}:{}", file.name(), file.locate(offset).line),
             offset});
  try {
    for (size_t i = 0; i < members.size(); ++i) {
      std::vector<rules::Rule> variants = {rules::as_applied(members[i])};
      if (members[i].edge) variants.push_back(rules::mirrored(variants[0]));
      const rules::Typing typing = rules::infer_types(members[i]);
      for (const rules::Rule& variant : variants) {
        rules_.push_back({family, first + i, rules::canonical_text(members.subspan(i, 1)), variant, typing,
                          rules::plan_of(variant, typing)});
      }
    }
  } catch (const InputError& error) {
    return file.render(error);
  }

  const rules::Answer answer =
      ask("family " + rules::canonical_text(members),
          {.file = file, .first = first, .count = members.size(), .timeout = options_.timeout});
  const std::string rule = "the rule " + quoted(std::string_view(family.name));
  if (answer.kind == rules::Answer::Kind::kHolds) {
    if (!answer.reason.empty())
      warnings_ += file.render(offset, "warning", "in " + rule + ", " + answer.reason);
    return "";
  }
  const char* verdict = answer.kind == rules::Answer::Kind::kWrong ? " is wrong: " : " is undecided: ";
  return file.render(offset, "error", rule + verdict + answer.reason) + answer.example;
}

rules::Answer RuleSet::ask(const std::string& subject, const rules::Question& question) const {
  rules::Answer answer =
      cached_answer(options_.cache, subject, options_.timeout, [&] { return options_.prover(question); });
  if (answer.reason.starts_with("timeout"))
    answer.reason += "; --timeout, or in a build THERIAC_RULES_TIMEOUT, allows more time";
  return answer;
}

const rules::Answer& RuleSet::answer_at(const UserRule& rule, const rules::Instance& instance) const {
  const std::pair key(&rule, rules::encode(instance));
  const std::scoped_lock lock(answers_mutex_);
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  const rules::Question question{
      .file = rule.family.file, .first = rule.position, .instance = instance, .timeout = options_.timeout};
  return answers_.emplace(key, ask("instance " + key.second + " of " + rule.subject, question)).first->second;
}

}  // namespace theriac::user_rules
