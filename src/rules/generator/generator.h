// Compiles rules into the C++ of the peephole matcher. passes/peephole/matcher.h is what that code calls.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rules/generator/action.h"
#include "rules/generator/pattern.h"

namespace theriac::rules {

class Generator {
 public:
  // Adds the rules of one file. Throws InputError, also for a rule that earlier ones leave nothing to do.
  void add(std::string_view text);
  // Source text by file name. The names do not depend on the rules.
  std::map<std::string, std::string> files() const;

 private:
  struct Compiled {
    Rule rule;
    Action action;
    size_t counter;  // shared by the members of a family
  };
  struct Candidate {
    size_t compiled;
    Pattern pattern;
    std::set<std::string> conditions;  // in terms of paths
    bool is_shadowed = false;
  };
  class FileWriter;

  void add_rule(Rule rule);
  bool shadows(const Candidate& a, const Candidate& b) const;
  void reject_shadowed_rules(size_t first_new) const;

  // The first counter is that of the one rewrite that the matcher makes before it tries the rules.
  std::vector<std::string> names_ = {"constant_to_the_right"};
  std::vector<Compiled> compiled_;
  std::map<std::string, std::vector<Candidate>> candidates_;  // by the label of the root
};

}  // namespace theriac::rules
