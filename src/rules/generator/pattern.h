// The source of a rule as tests on the instructions and constants around a root.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rules/typing.h"

namespace theriac::rules {

// Names a value by the operand numbers that lead to it: "t" is the root, "t01" operand 1 of its operand 0.
// It is also the variable of the generated code.
using Path = std::string;

struct Test {
  auto operator<=>(const Test&) const = default;
  bool is_switch() const { return !label.empty(); }

  std::string code;         // a condition, or what to switch on
  std::string label;        // the case of the switch
  std::vector<Path> paths;  // the values that it reads
  // The values whose switches must come first.
  std::vector<Path> after;
};

// One order of the commutative operands.
struct Pattern {
  std::string root_label;
  std::set<Test> tests;
  std::map<NodeIndex, Path> paths;
};

// Constants stand on the right of commutative operations, so no pattern looks for them on the left.
std::vector<Pattern> patterns_of(const Rule& rule, const Typing& typing);

// Whether a pattern tells the value of this constant, and not only that it is one.
bool is_matched_by_pattern(const Node& constant);

// C++ for the flags, with their names in a comment.
std::string flags_code(Flags flags);

}  // namespace theriac::rules
