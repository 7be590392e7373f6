// Undef without a quantifier.
//
// An input that may be undef is a set, and its *reading* is a variable for any one member. Facts and proofs
// hold for all members at once, and both sides use the same readings. That is sound on two conditions.
//  - The source's term must give only values that the source may give. It does, since the source may pick the
//    same member at each use.
//  - The target's term must give all values that the target may give. So no reading may occur in two operands
//    of one operation: the later operand gets another reading of the same input.
//
// A term is *stable* if it has the same value for all members. The source shows that by branching on it or
// using it as an address, and the target needs it to do either.
#pragma once

#include <map>

#include "refine/simulation/knowledge.h"

namespace theriac::refine {

class Readings {
 public:
  explicit Readings(smt::Terms& terms) : terms_(terms) {}

  // A condition under which the term is stable.
  Term stability(Term term);
  // The same, for a term of which the source may yet show any part to be stable.
  Term future_stability(Term term);
  bool is_stable(const Knowledge& knowledge, Term term);
  // The facts that follow if the term is stable.
  Term consequences_of_stability(const Knowledge& knowledge, Term term);
  // The same if the condition holds for all readings.
  Term consequences_of_truth(const Knowledge& knowledge, Term condition);
  // That each term which is stable has the same value with another reading in place of this one.
  Term stable_terms_agree(Term reading, Term other) const;
  // The variable that stands for the stability of this very term.
  Term mark(Term term);

  // The source gets new readings only where the target has got them for the same operands. Returns the fact
  // that an operand is unchanged if it is stable.
  Term untangle(Side side, const Knowledge& knowledge, std::span<Lane> operands);
  smt::TermSet unstable_readings(const Knowledge& knowledge, const Lane& lane);
  bool are_independent(const Knowledge& knowledge, std::span<const Lane> lanes);
  // With variables that are not undef for its readings.
  Lane pinned(const Knowledge& knowledge, const Lane& lane);
  bool is_pinned(const Knowledge& knowledge, const Lane& lane) {
    return unstable_readings(knowledge, lane).empty();
  }
  // That readings are what the condition has pinned them to. Some assignment of members satisfies this
  // together with `assumed`, whose readings it leaves out.
  Term witness_for(std::span<const Term> conditions, Term assumed) const;

 private:
  Term stability(Term term, smt::TermMap<Term>& done);
  bool is_stable(const Knowledge& knowledge, Term term, smt::TermMap<bool>& done);
  Lane renamed(const Lane& lane, const smt::TermSet& readings, uint8_t traits);

  smt::Terms& terms_;
  smt::TermMap<Term> marks_;
  smt::TermMap<Term> pinned_readings_;  // by the variable that has taken the place of each
  std::map<std::vector<uint32_t>, std::pair<std::vector<Lane>, Term>> untangled_;
};

}  // namespace theriac::refine
