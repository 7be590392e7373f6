// Runs a formula on made-up inputs, which finds many counterexamples sooner than a solver.
#pragma once

#include <optional>

#include "refine/question.h"
#include "refine/smt/model.h"

namespace theriac::refine {

// Tries environments in which pointers are valid and calls return. Seeded.
std::optional<smt::Model> guess_environment(Question& question, Term formula);

}  // namespace theriac::refine
