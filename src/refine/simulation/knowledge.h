// The facts that hold on a path, and what follows from them without a solver.
#pragma once

#include <optional>
#include <vector>

#include "refine/encode/value.h"

namespace theriac::refine {

class Knowledge {
 public:
  // What holds of the runs of either, given that `is_first` tells them apart.
  static Knowledge joined(Term is_first, const Knowledge& first, const Knowledge& second);

  void add(Term fact) { add(fact, true, nullptr); }
  bool is_absurd() const { return is_absurd_; }
  // Whether the very fact is among `facts`.
  bool lists(Term fact) const;
  // Conjunctions have been taken apart.
  std::vector<Term> facts(const smt::Terms& terms) const;

  // Nothing if the connectives alone do not tell.
  std::optional<bool> value(Term condition) const;
  bool shows(Term condition) const { return value(condition) == true; }
  // Whether a few distinctions of cases show that the condition cannot hold.
  bool refutes(Term condition) const;
  // The arm that a choice is known to take.
  Term resolved(Term term) const;

 private:
  struct Literal {
    Term term;
    bool truth;
  };
  using Bits = std::vector<uint64_t>;

  void add(Term fact, bool truth, std::vector<Literal>* open);
  bool propagate(const Literal& clause, std::vector<Literal>* open);
  bool closes(std::vector<Literal> open, unsigned& budget);
  std::optional<bool> listed_value(Term term) const;
  std::optional<bool> value(Term term, smt::TermMap<std::optional<bool>>& done) const;

  std::array<Bits, 2> terms_;  // the ids of the terms that are false, and of those that are true
  bool is_absurd_ = false;
};

}  // namespace theriac::refine
