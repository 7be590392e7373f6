// A loop, as far as its count is concerned: variables, how an iteration changes them, and when it goes on.
#pragma once

#include "explain/symbolic/facts.h"

namespace theriac::symbolic {

// Its symbol stands for its value at the start of an iteration. Any other varying symbol stands for something
// that may be anything in each iteration.
struct Variable {
  Formula symbol;
  Formula start;
  Formula next;  // if the iteration passes all gates
};

// The loop ends in the first iteration that comes to a gate whose condition is false.
struct Gate {
  Formula condition;
  bool follows_body = false;
  uint32_t origin = 0;  // for the client
};

struct Recurrence {
  const Variable* find(Formula symbol) const;
  // Whether the variables and the invariants decide the formula.
  bool determines(Formula formula) const;
  Formula on_entry(Formula formula) const;
  Formula in_next_iteration(Formula formula) const;
  // Adds what holds in an iteration that is not the last.
  void assume_going_on(Facts& facts) const;

  std::vector<Variable> variables;
  std::vector<Gate> gates;  // in the order of an iteration
  std::vector<Formula>
      checks;  // they hold in each iteration, or else the loop does not end in an ordinary way
};

// Simplifies the gates and the steps, gives each gate a single condition, and replaces the variables that
// never change by their values. The loop's body runs as often as before.
void normalize(Recurrence& loop, Facts& facts);

// In iteration k, from zero, the variable is `start + step * k`, wrapped into its range if `wraps`.
struct Progression {
  Formula step;
  bool wraps = false;
};

// For a normalized loop.
std::optional<Progression> progression_of(const Variable& variable);
// The values in iteration `k` of the variables that have a progression.
std::vector<Binding> closed_forms(const Recurrence& loop, Formula k);

// The range of a symbol for the number of an iteration. No loop that ends has more than a 64-bit counter has
// values.
inline constexpr Interval kIterations = {0, Number{1} << 65};

}  // namespace theriac::symbolic
