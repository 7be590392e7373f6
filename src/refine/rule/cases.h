// The amount of a shift, or a power of two, has only as many interesting values as it has bits. With a number
// in its place, shifts and products become slices, which the builders of terms mostly cancel.
#pragma once

#include "refine/smt/solver.h"

namespace theriac::refine {

// True only if the formula is unsatisfiable. False at once if it has nothing to split on.
bool is_refuted_by_cases(smt::Term formula, smt::Solver& solver);

}  // namespace theriac::refine
