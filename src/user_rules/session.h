// The front door to a user's own rules:
//
//   const auto rules = std::make_shared<RuleSet>(files, ProofOptions{});  // throws RefusedRules
//   PassRegistry passes = standard_passes();
//   Session session(rules);
//   session.join(passes);
//   optimize(*module, parse_pipeline(passes, "default<O2>"), pool);
//   std::cerr << session.warnings();
//
// A set of rules can serve any number of modules. A session serves one, and must outlive the results of its
// runs.
#pragma once

#include <memory>
#include <set>

#include "passes/peephole/extra_rules.h"
#include "pipeline/registry.h"
#include "user_rules/rule_set.h"

namespace theriac::user_rules {

class Session : public ExtraRules {
 public:
  explicit Session(std::shared_ptr<const RuleSet> rules);

  // Makes `instcombine` and `simplify` try these rules first, also in the pipelines that exist already.
  void join(PassRegistry& passes);

  // Whole lines about the rules that were not proved for some code, and those that were stopped. They do not
  // depend on the number of threads.
  std::string warnings() const;

  Rewrite rewrite(PassContext& context, peephole::Matcher& matcher, InstId root) override;
  bool stop_loop(const Function& fn, std::span<const std::string_view> trail) override;

 private:
  bool may_apply(PassContext& context, InstId root, const UserRule& rule, const rules::Instance& instance);

  std::shared_ptr<const RuleSet> rules_;
  std::vector<std::vector<const UserRule*>> by_head_;
  mutable std::mutex mutex_;                              // for the members below
  std::set<std::pair<uint32_t, const Family*>> stopped_;  // with the id of the function
  std::set<std::string> refusals_;
  // For each rule and the others in its loop, the first by name of the functions where that happened.
  std::map<std::pair<const Family*, std::string>, std::string> loops_;
};

}  // namespace theriac::user_rules
