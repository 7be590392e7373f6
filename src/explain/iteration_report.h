// The part of a loop's report that is about its iterations: how many there are, and whether they depend on
// each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/count_tree.h"
#include "explain/report_printer.h"

namespace theriac {

using Names = std::vector<std::string>;

struct Reason {
  std::string text;
  std::optional<Mention> culprit;
};

struct CounterReport {
  std::string value;     // a phi, or the alloca that holds it
  std::string variable;  // its name in the source, if known
  std::string start;
  std::string step;
};

// A count says nothing unless its conditions hold.
struct CountCondition {
  std::string text;
  std::optional<CountTree>
      tree;  // about the values on entry; none if it says that the loop leaves memory alone
  Reason reason;
};

// How often the body runs each time the loop is entered, unless it unwinds or aborts.
struct TripReport {
  std::string formula;               // the text of the tree, and then of the conditions
  std::optional<uint64_t> constant;  // only without conditions
  bool is_exact = false;             // else the loop may end sooner
  CountTree tree;
  std::vector<CountCondition> conditions;
  std::optional<uint64_t> maximum;  // of a tree that is no constant, if it is small
  Names legend;                     // says what the names in the formula mean, where that is not plain
};

// The source touches some memory or sets a variable, and the sink may touch or use it in a later iteration.
struct DependenceReport {
  std::string_view kind;  // "flow", "anti", "output" or "unknown"
  std::optional<Mention> source;
  std::optional<Mention> sink;
  std::string variable;              // empty for memory
  std::optional<uint64_t> distance;  // the least number of iterations between the two
  std::string explanation;
};

enum class Independence : uint8_t { kIndependent, kDependent, kUnknown };

struct DependencesReport {
  Independence verdict = Independence::kUnknown;
  std::string explanation;
  std::vector<DependenceReport> listed;  // those with a distance first
  size_t left_out = 0;
};

struct IterationReport {
  std::vector<CounterReport> counters;
  std::optional<TripReport> trips;
  std::optional<Reason> why_not_exact;
  DependencesReport dependences;
};

}  // namespace theriac
