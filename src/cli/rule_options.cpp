#include "cli/rule_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "cargo/installation.h"
#include "cli/console.h"
#include "refine/rule/answer.h"
#include "user_rules/build.h"

namespace theriac {

void RuleOptions::add_to(OptionParser& parser) {
  parser.add("--rules=FILE", "also apply the peephole rules in FILE, once they are proved; may be repeated",
             [this](std::string_view path) { paths_.emplace_back(path); });
}

void RuleOptions::load(PassRegistry& passes, double timeout, OverwriteGuard& guard) {
  if (paths_.empty()) return;
  for (const std::string& path : paths_) {
    if (path == "-") throw UsageError("--rules takes a file, and not standard input");
    guard.add_input(path);
  }
  const auto rules = std::make_shared<user_rules::RuleSet>(
      user_rules::open_rule_files(paths_),
      user_rules::ProofOptions{.prover = refine::answer, .timeout = timeout});
  print_err(rules->warnings());
  session_ = std::make_shared<user_rules::Session>(rules);
  session_->join(passes);
}

std::vector<std::string> export_rules(const std::vector<std::string>& paths) {
  std::vector<std::string> given = user_rules::paths_in_environment();
  given.insert(given.end(), paths.begin(), paths.end());
  std::vector<std::string> all;
  for (const std::string& path : given) {
    // Each compilation reads the file again, and in another folder.
    const bool is_stream = path == "-" || std::filesystem::is_other(path);
    if (path.empty() || is_stream || path.find('\n') != std::string::npos)
      throw UsageError("in a build, --rules=FILE needs a regular file whose name is one line");
    std::string absolute = std::filesystem::absolute(path);
    if (std::ranges::count(all, absolute) == 0) all.push_back(std::move(absolute));
  }
  if (all.empty()) return all;
  setenv(user_rules::kRulesVariable, fmt::to_string(fmt::join(all, "\n")).c_str(), 1);
  setenv(user_rules::kProverVariable, cargo::own_program().c_str(), 1);
  print_err(user_rules::rules_in_environment()->warnings());
  return all;
}

int run_rule_prover(Arguments /*arguments*/) {
  const std::optional<rules::Question> question =
      rules::decode_question(std::string(SourceFile::open("-").text()));
  if (!question) throw UsageError("the question does not come from this version of theriac");
  print_out(rules::encode(refine::answer(*question)));
  return 0;
}

}  // namespace theriac
