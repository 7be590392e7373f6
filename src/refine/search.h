// Looks for inputs and choices of the target on which no choices of the source save it from a fault.
//
// The quantifier over the source's choices is removed by trying instances. The first has the source choose as
// the target does. If the solver finds a case that defeats all instances so far, either some other choice
// repairs that case and becomes the next instance, or the case is a counterexample.
#pragma once

#include <optional>
#include <vector>

#include "refine/question.h"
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
  Search(Question& question, smt::Solver& solver);

  // If it need only prove, it gives up at the first case that cannot be repaired.
  Finding run(bool only_proves);
  // Whether a condition can hold when the source chooses as in the first instance. Nothing if that is hard to
  // say.
  std::optional<bool> is_possible(Term condition);

 private:
  // Terms for the source's choices, and a probe of its own.
  using Instance = smt::TermMap<Term>;

  Term defeat() const;
  Term instantiate(Term term, const Instance& instance) const;
  Instance first_instance(std::span<const Term> formulas);
  void start_instances();
  Term query();
  Term without_easy_faults();
  Term with_axioms(Term formula);
  smt::Answer solve(Term formula, double share = 1);
  smt::Answer next_case(Term formula);
  smt::Answer repair(const smt::Model& model, Instance& found);
  std::vector<Term> candidates_for(Term choice) const;
  std::optional<Finding> examine(const smt::Model& model, Term formula);
  const Approximation* applying(const smt::Model& model) const;
  smt::Model simplest(smt::Model model, Term formula);
  smt::Model with_source_choices(const smt::Model& model) const;

  Question& question_;
  World& world_;
  smt::Solver& solver_;
  Term defeat_;       // the target fails to refine this run of the source
  Term first_query_;  // the same for the first instance, less the faults that are known not to happen
  Term restriction_;
  smt::Seconds wide_time_;  // with no more than this left, it gives up on narrow cases
  bool has_repaired_ = false;
  std::vector<Term> choices_;
  std::vector<Term> probes_;
  std::vector<Term> target_choices_;
  std::vector<Instance> instances_;
  std::optional<Approximation> avoided_;
};

}  // namespace theriac::refine
