// Answers the many small questions of a proof by simulation.
//
// Most are linear, and presburger/decide.h answers them. Any other goes to Z3 with only the facts about its
// own symbols. More are added where a model violates them, so that the cost follows the question and not the
// function. Leaving facts out is always sound.
#pragma once

#include "refine/encode/world.h"
#include "refine/simulation/knowledge.h"
#include "refine/simulation/presburger/decide.h"
#include "refine/simulation/reductions.h"
#include "refine/smt/linear.h"
#include "refine/smt/solver.h"

namespace theriac::refine {

// A hunch only steers the search, and gets little time. A glance is not even worth asking Z3.
enum class Stake : uint8_t { kGlance, kHunch, kProof };

class Judge {
 public:
  Judge(World& world, smt::Solver& solver) : world_(world), solver_(solver) {}

  // The answer comes without a model.
  smt::Answer ask(const Knowledge& knowledge, Term condition, Stake stake);
  bool rules_out(const Knowledge& knowledge, Term condition, Stake stake = Stake::kHunch) {
    return ask(knowledge, condition, stake).is_unsat();
  }
  // Whether the condition holds of the last run that a glance has found. That run need not satisfy the facts
  // that are not linear.
  bool holds_in_example(Term condition) { return in_example(condition).is_one(); }
  bool is_out_of_time() const { return solver_.is_out_of_time(); }

  // Whether the target's lane may stand for the source's, with sums in any order.
  Term refines(const Knowledge& knowledge, Lane source, Lane target);
  // Whether the two are equal unless the condition holds, because they add up or reduce the same operands.
  bool agree(const Knowledge& knowledge, Term unless, Term a, Term b);
  // `a - b`, if a glance shows it to be a constant under the condition.
  std::optional<WideInt> difference(const Knowledge& knowledge, Term when, Term a, Term b);
  // `a - b`, if that is the same for a few assignments of small numbers. It is only a guess.
  std::optional<WideInt> likely_difference(Term a, Term b);
  bool look_alike(Term a, Term b);

  smt::LinearForms sums;
  // Whether to spend solver time on guesses that the terms do not suggest.
  bool is_thorough = false;

 private:
  static constexpr size_t kFingerprints = 3;
  using Fingerprint = std::array<WideInt, kFingerprints>;

  const Fingerprint& fingerprint(Term term);
  const std::vector<uint32_t>& symbols_of(Term term);
  smt::Answer solve(Term formula, Stake stake, bool is_last);
  WideInt in_example(Term term);
  smt::Answer glance(const Knowledge& knowledge, Term condition);
  smt::Answer ask_solver(const Knowledge& knowledge, Term condition, Stake stake);

  World& world_;
  smt::Solver& solver_;
  presburger::Decider decider_;
  Reductions reductions_{sums};
  smt::TermMap<Term> axioms_;  // those that bear on each fact
  smt::TermMap<Fingerprint> fingerprints_;
  smt::TermMap<std::vector<uint32_t>> symbols_;
  smt::TermMap<smt::Answer> answers_;                    // by formula
  smt::TermMap<std::vector<std::vector<Term>>> proofs_;  // the facts that have ruled out each condition
};

}  // namespace theriac::refine
