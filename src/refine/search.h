// Decides a query by counterexample-guided quantifier instantiation (Ge and de Moura, 2009; Reynolds et al.,
// 2015).
//
// The pair is wrong if there are inputs and choices of the target under which, for ALL choices of the source,
// a fault happens. The quantifier is replaced by instances: terms for the source's choices. The first has the
// source choose as the target does, and usually suffices. If the solver finds a candidate that violates all
// instances so far, then either some other choice of the source matches the target there, and becomes the
// next instance, or the candidate is a counterexample.
//
// Any set of instances is sound for a proof. A counterexample must also have its objects apart, and no
// approximation may apply to it.
#pragma once

#include <optional>
#include <vector>

#include "refine/opaque_floats.h"
#include "refine/query.h"
#include "refine/smt/solver.h"

namespace theriac::refine {

struct Finding {
  enum class Kind : uint8_t { kHolds, kCounterexample, kApproximate, kTimeout };

  Kind kind;
  smt::Model model;  // of a counterexample, with one way for the source to choose
  Approximation approximation;
};

class Search {
 public:
  Search(Query& query, smt::Solver& solver);

  // If it need only prove, it gives up at the first candidate that no instance excludes.
  Finding run(bool only_proves);
  // Whether a condition can hold when the source chooses as in the first instance. Nothing if that is hard to
  // say.
  std::optional<bool> is_possible(Term condition);
  Term as_first_instance(Term condition);
  smt::Answer find_run(Term condition, double share);
  bool rules_out(Term condition, double share) { return find_run(condition, share).is_unsat(); }
  // Whether some input has no counterexample only because the source can choose to go beyond its bound.
  bool rests_on_a_cut();
  // Whether the facts about the environment on which the answer rests contradict each other.
  bool is_vacuous();

 private:
  // Terms for the source's choices, and a probe of its own.
  using Instance = smt::TermMap<Term>;

  Term violation() const;
  Term picks_only_members(Term formula) const;
  Term instantiate(Term term, const Instance& instance) const;
  Instance first_instance(std::span<const Term> formulas);
  void start_instances();
  Term formula();
  Term without_easy_faults();
  Term with_axioms(Term formula);
  smt::Answer solve(Term formula, double share = 1);
  smt::Answer guess_or_solve(Term formula, double share);
  smt::Answer next_case(Term formula);
  smt::Answer find_instance(const smt::Model& model, Instance& found);
  std::vector<Term> candidates_for(Term choice) const;
  std::optional<Finding> avoid(const Approximation& approximation, Term wish);
  std::optional<Finding> examine(const smt::Model& model, Term formula);
  const Approximation* applying(const smt::Model& model) const;
  smt::Model simplest(smt::Model model, Term formula);
  smt::Model with_source_choices(const smt::Model& model) const;

  Query& query_;
  World& world_;
  smt::Solver& solver_;
  Term violation_;          // the target fails to refine this run of the source
  Term first_formula_;      // the same for the first instance, less the faults that are known not to happen
  Term restriction_;        // further facts, and once `avoided_` is set, wishes
  smt::Seconds wide_time_;  // with no more time than this left, narrow candidates are no longer tried first
  bool has_added_instance_ = false;
  std::vector<Term> choices_;
  std::vector<Term> probes_;
  std::vector<Term> target_choices_;
  std::vector<Instance> instances_;
  OpaqueFloats opaque_;
  std::optional<Approximation> avoided_;
  unsigned avoidances_ = 0;
};

}  // namespace theriac::refine
