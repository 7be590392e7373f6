// One encoding of a pair, and the search for a counterexample in it.
#pragma once

#include "refine/question.h"
#include "refine/smt/solver.h"
#include "refine/verdict.h"

namespace theriac::refine {

inline constexpr std::string_view kTimeout = "timeout";
inline constexpr std::string_view kAlwaysUndefined = "the source always has undefined behavior";

struct Attempt {
  const Function& source;
  const Function& target;
  Inputs& inputs;
  Strategy strategy;
  bool undef_inputs = true;
  bool warns = true;  // of a source that is always undefined
  semantics::Dialect dialect;

  // First without undef arguments, which is easier and gives plainer counterexamples.
  Verdict run(smt::Solver& solver) const;
  // The two halves of that. The second gets the verdict of the first.
  Verdict run_without_undef(smt::Solver& solver) const;
  Verdict run_with_undef(Verdict plain, smt::Solver& solver) const;
};

}  // namespace theriac::refine
