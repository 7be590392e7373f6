// What it takes for "holds up to N iterations" to mean something.
//
// A small bound can leave whole loops out: a vector body that begins at eight elements is never reached by
// two iterations. It can also hide a target that runs on where the source has ended. So the bound must let
// each block be entered by a run that ends within it, the target must end whenever the source does, and both
// sides are also run on concrete inputs with long trip counts. A loop that the target has removed must be
// known to end, since the runs in which it does not are all beyond the bound.
#pragma once

#include <optional>

#include "refine/attempt.h"

namespace theriac::refine {

inline constexpr size_t kSampleCount = 8;

// What an attempt's bounds leave out.
struct Gap {
  // A block that no run within the bounds enters, though a longer one may. Without one, the target may go
  // beyond its bound in a run in which the source does not.
  std::optional<Place> block;
  bool may_be_endless = false;  // the block is instead the head of a loop that the target has removed
};

std::optional<Gap> find_gap(const Attempt& attempt, smt::Solver& solver);

// Nothing unless the two sides differ on one of these seeded samples. Undecided if an approximation may be to
// blame.
std::optional<Verdict> refute_by_samples(Attempt attempt, size_t first, size_t end, smt::Solver& solver);

}  // namespace theriac::refine
