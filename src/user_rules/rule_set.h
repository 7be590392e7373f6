// A user's own peephole rules, read from files and proved.
//
// Each rule is first checked as a whole, so that a mistake shows whatever code is compiled. That is no
// licence to use it: before it rewrites anything, it is proved at just the types that it has met there.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "rules/match_plan.h"
#include "rules/question.h"
#include "user_rules/proof_cache.h"

namespace theriac::user_rules {

// The message has whole lines, with the place and the reason of each refusal.
class RefusedRules : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Prover = std::function<rules::Answer(const rules::Question&)>;

// The first argument with which the program `theriac` answers a question on its standard input.
inline constexpr std::string_view kAnswerCommand = "--answer-for-rules";

// Starts that program for each question, so the asking process never loads the solver, and may have threads.
Prover prover_in(std::string program);

struct ProofOptions {
  Prover prover = prover_in("theriac");
  double timeout = 10;  // in seconds, for one proof
  std::string cache = default_cache_folder();
};

// What a rule and its variants have in common.
struct Family {
  const SourceFile& file;
  std::string name;
  uint32_t offset = 0;
};

// One member of a family, with one order of the edges of its phis.
struct UserRule {
  const Family& family;
  size_t position = 0;  // of the member, among those of its file
  std::string subject;  // of a proof
  rules::Rule rule;
  rules::Typing typing;
  rules::MatchPlan plan;
};

// Threads may share one.
class RuleSet {
 public:
  // Throws RefusedRules if a rule is malformed, wrong or undecided.
  RuleSet(const std::vector<SourceFile>& files, ProofOptions options);

  // In the order of their files.
  const std::deque<UserRule>& rules() const { return rules_; }
  // Whole lines about rules that hold, but can never apply.
  const std::string& warnings() const { return warnings_; }
  // Asks the prover only if no earlier call, and no other run, has.
  const rules::Answer& answer_at(const UserRule& rule, const rules::Instance& instance) const;

 private:
  // Returns the refusals.
  std::string add_file(const SourceFile& file);
  std::string add_family(const SourceFile& file, std::span<const rules::Rule> members, size_t first);
  rules::Answer ask(const std::string& subject, const rules::Question& question) const;

  ProofOptions options_;
  std::deque<SourceFile> files_;
  std::deque<Family> families_;
  std::deque<UserRule> rules_;
  std::string warnings_;
  mutable std::mutex answers_mutex_;
  mutable std::map<std::pair<const UserRule*, std::string>, rules::Answer> answers_;
};

}  // namespace theriac::user_rules
