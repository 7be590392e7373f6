// Finds the first iteration in which one gate of a loop is closed.
#pragma once

#include "explain/symbolic/recurrence.h"

namespace theriac::symbolic {

// If `when` holds on entry, the gate is closed in this iteration, counted from zero.
struct Closing {
  Formula when;
  Formula iteration;
};

struct GateSolution {
  // The earliest of those that apply is the first iteration that finds the gate closed. If none applies, the
  // gate stays open.
  SmallVector<Closing, 2> closings;
  Formula provided;      // the solution says nothing unless this holds on entry
  bool is_exact = true;  // else the gate may close sooner
};

// The loop must be normalized, and the facts must be those on entry.
std::optional<GateSolution> solve_gate(const Recurrence& loop, Formula condition, Facts& facts);

}  // namespace theriac::symbolic
