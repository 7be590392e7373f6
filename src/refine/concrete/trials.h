// Looks for a counterexample by running both sides in the interpreter, which follows a loop far longer than a
// solver can, and knows more of the C library.
//
// A difference counts only if audit.h finds no doubt in either run, and difference.h compares them
// cautiously. No input is poison or undef, no callee unwinds, and volatile accesses are plain ones, so faults
// that need those are left to the solver.
#pragma once

#include <memory>

#include "refine/encode/world.h"
#include "refine/smt/solver.h"
#include "refine/verdict.h"

namespace theriac::refine::concrete {

class Trials {
 public:
  Trials(const Pair& pair, const Options& options);
  ~Trials();

  // Goes on with one seeded sequence of inputs until `count` have been tried in all, or the time is used up.
  // The short runs come first. A counterexample is then made smaller, in a time of its own.
  std::optional<Verdict> refute(size_t count, smt::Seconds time);

 private:
  class Search;

  std::unique_ptr<Search> search_;
};

}  // namespace theriac::refine::concrete
