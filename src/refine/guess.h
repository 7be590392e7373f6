// Runs a formula on made-up inputs, which finds many counterexamples sooner than a solver.
#pragma once

#include <optional>

#include "refine/query.h"
#include "refine/smt/model.h"

namespace theriac::refine {

// Tries environments in which pointers are valid and calls return. Seeded.
std::optional<smt::Model> guess_environment(Query& query, Term formula);

// Changes a model at random while the formula still holds. A solver's values often coincide, and an instance
// made for such a candidate excludes few others.
smt::Model scramble(const smt::Model& model, Term formula, uint64_t seed);

// Whether the middle bits of each wide symbol are all alike. Such cases are quick to search, and many a
// rewrite fails on one of them.
Term varies_only_at_ends(Term formula);

}  // namespace theriac::refine
