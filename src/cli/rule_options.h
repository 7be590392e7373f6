// `--rules=FILE`, in each command that optimizes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/overwrite_guard.h"
#include "cli/options.h"
#include "user_rules/session.h"

namespace theriac {

// For a command that runs a pipeline itself.
class RuleOptions {
 public:
  void add_to(OptionParser& parser);
  // Proves the rules, and adds them to the passes. Throws SystemError and RefusedRules.
  void load(PassRegistry& passes, double timeout, OverwriteGuard& guard);
  // Whole lines, once the pipeline has run.
  std::string warnings() const { return session_ ? session_->warnings() : ""; }

 private:
  std::vector<std::string> paths_;
  std::shared_ptr<user_rules::Session> session_;
};

// For a command that starts a compiler: adds the files to those that the environment names, and proves them
// all, so that the build stops before it begins if one is refused. Returns the paths of all.
std::vector<std::string> export_rules(const std::vector<std::string>& paths);

// The command that proves for the others: see `prover_in`.
int run_rule_prover(Arguments arguments);

}  // namespace theriac
