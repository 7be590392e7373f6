// Arithmetic on bit-vectors is linear in pieces: in each, every choice takes one arm, and every sum wraps a
// fixed number of times. This finds the piece around the witness, and what a term is there.
#pragma once

#include <optional>

#include "refine/simulation/presburger/witness.h"

namespace theriac::presburger {

class Piece {
 public:
  explicit Piece(Witness& witness) : witness_(witness) {}

  // A sum that is not negative just where the comparison of two numbers comes out as given.
  Sum outcome(Term comparison, bool holds);
  // A sum that is not negative if the unknown for a choice is the arm that is taken, or if that for a product
  // agrees with the products of its factors' variables. Nothing for other unknowns, or if those are too many
  // or too large.
  std::optional<Sum> agreement(Term unknown);

  // The results above hold wherever these conditions do, and these sums are not negative.
  std::vector<Term> conditions;
  std::vector<Sum> borders;

 private:
  const Sum& residue(Term term);
  Sum compute_residue(Term term);
  Sum arm_of(Term choice);
  std::optional<Sum> expansion(Term product);
  Sum division(Term term);
  Sum quotient(const Sum& dividend, Number divisor);
  Sum wrapped(const Sum& sum, uint32_t width, bool is_signed);
  Sum number(Term term, bool is_signed) { return wrapped(residue(term), term.width(), is_signed); }

  Witness& witness_;
  smt::TermMap<Sum> residues_;  // each is congruent to its term
};

}  // namespace theriac::presburger
