// How often the body of a loop runs: until the first of its gates closes.
#pragma once

#include "explain/symbolic/recurrence.h"

namespace theriac::symbolic {

struct Count {
  bool is_exact() const { return runs && !unsolved; }

  Formula runs;      // over invariants; null if not even a bound is known
  Formula provided;  // `runs` says nothing unless this holds on entry
  // Unless this holds on entry, no gate ever closes. `runs` says nothing then either.
  Formula ends_if;
  std::optional<Gate> unsolved;  // the first gate that may close sooner
};

// The loop must be normalized, and the facts must be those on entry.
Count count_runs(const Recurrence& loop, FormulaPool& pool, Facts& facts);

}  // namespace theriac::symbolic
