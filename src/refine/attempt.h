// One encoding of a pair, and the search for a counterexample in it.
#pragma once

#include <memory>

#include "refine/query.h"
#include "refine/smt/solver.h"
#include "refine/verdict.h"

namespace theriac::refine {

struct Outcome {
  Verdict verdict;
  bool has_timed_out = false;
  bool needs_more_iterations = false;  // no run ends within the bound
  bool may_meet_undef = false;
  bool is_inexact = false;  // the two sides differ, but only where an approximation applies
};

struct Attempt {
  Pair pair;
  Inputs& inputs;
  Strategy strategy;
  bool undef_inputs = true;
  bool warns = true;  // of a source that is always undefined
  semantics::Dialect dialect;
  std::optional<Sample> sample;
  bool replays = false;  // a counterexample in the interpreter

  // Runs both sides, with the locals of the target paired with those of the source. Throws Unsupported and
  // smt::TooLarge.
  std::unique_ptr<Query> encode(bool with_undef) const;

  // First without undef inputs, which is easier and gives plainer counterexamples.
  Outcome run(smt::Solver& solver) const { return run_with_undef(run_without_undef(solver), solver); }
  // The two halves of that. The second gets the outcome of the first.
  Outcome run_without_undef(smt::Solver& solver) const;
  Outcome run_with_undef(Outcome plain, smt::Solver& solver) const;
};

// Any argument may be poison, or undef in any way, unless the source says `noundef`.
class Arguments : public Inputs {
 public:
  bool may_be_undef(const World& world) const override { return world.meets_undef_inputs(); }
  std::vector<Lanes> arguments(World& world, Side side, const Execution* source) override;
};

Verdict verdict_for(const Unsupported& unsupported);

}  // namespace theriac::refine
