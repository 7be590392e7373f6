// Turns rows of tests into nested switches and ifs that make each shared test once.
//
// Rows that have the most common test are tried before those that lack it. So a row is always tried before
// any other whose tests are a proper subset of its own, and rows with equal tests keep their order.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "rules/generator/pattern.h"

namespace theriac::rules {

struct Row {
  std::set<Test> tests;
  std::string attempt;     // an expression that is true if the rule applied
  std::vector<Path> uses;  // the values that it reads
};

// The body of a function that tries the groups in order and returns whether some row applied.
std::string decision_tree(const std::vector<std::vector<Row>>& groups);

}  // namespace theriac::rules
