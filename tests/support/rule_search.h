// Looks for a counterexample to a rule by running both sides on numbers, poison and undef.
//
// A value is the set of what one use of it may see, which is exact for undef: every use picks again, even
// of a result computed from undef. Predicates answer true whenever their fact holds, like a perfect analysis.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/wide_int.h"
#include "rules/typing.h"

namespace theriac::rules {

struct SearchResult {
  uint64_t applicable_cases = 0;  // those where the precondition held and the source was defined
  bool is_exhaustive = false;     // over all numbers, poison and undef
  std::optional<std::string> counterexample;
};

// Whether the rule has only lane-wise statements, and uses each freeze once.
bool is_searchable(const Rule& rule);

// Tries every case if there are at most `budget`, and otherwise that many, seeded and leaning to edges.
SearchResult search(const Rule& rule, const Instance& instance, uint64_t budget);

// The values of all constant nodes, by node, for symbols that the precondition may accept.
std::optional<std::vector<WideInt>> sample_constants(const Rule& rule, const Instance& instance,
                                                     uint64_t seed);

}  // namespace theriac::rules
