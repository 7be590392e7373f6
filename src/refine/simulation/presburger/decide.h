// Decides the questions about counters and addresses of which a proof about a loop has thousands, each under
// hundreds of facts that it hardly touches. Z3 has to take in all of them each time, or guess which matter.
//
// The search starts from the witness of the last question, and looks only at what that violates. For a
// violated comparison it adds a lemma, which says what the comparison means in the piece around the witness:
// see piece.h. The Omega test then moves the witness or finds a conflict, from which a clause is learnt as in
// a SAT solver.
//
// A refutation is sound because each clause holds for all values: it defines a connective, is such a lemma,
// says that a function of equal operands has equal results, or follows from those.
#pragma once

#include <span>

#include "refine/simulation/presburger/witness.h"
#include "refine/smt/solver.h"

namespace theriac::presburger {

class Decider {
 public:
  // Whether the condition can hold together with the facts. If it can, the witness shows how, though its
  // values for terms that are not linear may be impossible. The limits count steps, so the answer never
  // depends on time.
  smt::Answer::Kind decide(std::span<const Term> facts, Term condition);

  Witness witness;

 private:
  const std::vector<Term>& applications_in(Term term);

  smt::TermMap<std::vector<Term>> applications_;  // the unknowns with operands under each fact
};

}  // namespace theriac::presburger
