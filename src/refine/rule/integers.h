// Bit-blasting cannot prove much about wide products and quotients, and is slow even on wide sums. As
// statements about integers, the same formulas are equally hard at every width (Zohar et al., "Bit-precise
// reasoning via int-blasting", 2022).
#pragma once

#include "refine/smt/solver.h"

namespace theriac::refine {

// True only if the formula is unsatisfiable. Spends at most this share of the time that is left.
bool is_refuted_in_integers(smt::Term formula, smt::Solver& solver, double share = 1);

}  // namespace theriac::refine
