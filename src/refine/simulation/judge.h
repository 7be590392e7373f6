// Answers the many small questions of a proof by simulation.
//
// A question goes to the solver with only the facts about its own symbols. More are added where a model
// violates them, so that the cost follows the question and not the function. Leaving facts out is always
// sound.
#pragma once

#include "refine/encode/world.h"
#include "refine/simulation/knowledge.h"
#include "refine/smt/linear.h"
#include "refine/smt/solver.h"

namespace theriac::refine {

// A hunch only steers the search, and gets little time.
enum class Stake : uint8_t { kHunch, kProof };

class Judge {
 public:
  Judge(World& world, smt::Solver& solver) : world_(world), solver_(solver) {}

  // A model need not satisfy all the facts.
  smt::Answer ask(const Knowledge& knowledge, Term condition, Stake stake);
  bool rules_out(const Knowledge& knowledge, Term condition, Stake stake = Stake::kHunch) {
    return ask(knowledge, condition, stake).is_unsat();
  }
  bool is_out_of_time() const { return solver_.is_out_of_time(); }

  // Whether the target's lane may stand for the source's, with sums in any order.
  Term refines(const Knowledge& knowledge, Lane source, Lane target);
  // `a - b`, if that is the same for a few assignments of small numbers. It is only a guess.
  std::optional<WideInt> likely_difference(Term a, Term b);
  bool look_alike(Term a, Term b);

  smt::LinearForms sums;

 private:
  static constexpr size_t kFingerprints = 3;
  using Fingerprint = std::array<WideInt, kFingerprints>;

  const Fingerprint& fingerprint(Term term);
  const std::vector<uint32_t>& symbols_of(Term term);
  smt::Answer solve(Term formula, Stake stake, bool is_last);
  smt::Answer ask_solver(const Knowledge& knowledge, Term condition, Stake stake);

  World& world_;
  smt::Solver& solver_;
  smt::TermMap<Fingerprint> fingerprints_;
  smt::TermMap<std::vector<uint32_t>> symbols_;
  smt::TermMap<smt::Answer> answers_;                    // by formula
  smt::TermMap<std::vector<std::vector<Term>>> proofs_;  // the facts that have ruled out each condition
};

}  // namespace theriac::refine
