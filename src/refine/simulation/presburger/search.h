// The search for one answer of decide.h.
#pragma once

#include <optional>
#include <span>

#include "refine/simulation/presburger/omega.h"
#include "refine/simulation/presburger/piece.h"

namespace theriac::presburger {

class Search {
 public:
  explicit Search(Witness& witness) : witness_(witness) {}

  // No decision may stand.
  void assume(Term fact);
  void forget_decisions() { backtrack(0); }
  // Returns whether it has found a witness for all that is assumed, in which these unknowns are functions of
  // their operands. It may be called again with more assumptions. Throws GiveUp.
  bool satisfy(FunctionRef<std::vector<Term>()> applications, int64_t budget);

 private:
  using Literal = uint32_t;  // twice the number of a proposition, plus one for its negation
  using Clause = SmallVector<Literal, 4>;
  enum class Truth : uint8_t { kOpen, kTrue, kFalse };

  // A Boolean term, or else an upper limit.
  struct Proposition {
    Term term;
    Limit limit{};
    Truth truth = Truth::kOpen;
    std::array<bool, 2> is_defined{};
    uint32_t level = 0;
    uint32_t reason = 0;                              // the clause that has implied it
    std::array<SmallVector<uint32_t, 2>, 2> clauses;  // in which each of its literals occurs
  };

  Proposition& of(Literal literal) { return propositions_[literal / 2]; }
  Truth truth(Literal literal);
  Literal literal_for(Term condition);
  Literal literal_for(const Sum& not_negative);
  Sum sum_of(Literal literal);
  bool is_violated(Literal literal);

  void assign(Literal literal, uint32_t reason);
  uint32_t add(Clause clause);
  bool inspect(uint32_t clause, bool may_decide);
  void propagate();
  void backtrack(uint32_t level);
  void learn();

  SmallVector<Clause, 2> definition(Literal literal);
  Clause lemma(const Piece& piece, const Sum& conclusion);
  bool mend_limits();
  bool mend_term();
  bool is_limited(uint32_t variable);
  bool mend_application(std::span<const Term> applications);

  Witness& witness_;
  std::vector<Proposition> propositions_;
  smt::TermMap<uint32_t> terms_;
  std::map<std::pair<Addends, Number>, uint32_t> limits_;
  std::vector<std::pair<uint32_t, uint32_t>> by_size_;  // the size and the number of each term
  smt::TermMap<unsigned> updates_;  // how often each choice has been given the value of its arm
  std::vector<Clause> clauses_;
  std::vector<Literal> trail_;
  std::vector<Literal> limit_trail_;  // the part of it that is about limits
  std::vector<size_t> levels_;        // where each decision stands in the trail
  size_t propagated_ = 0;
  std::optional<uint32_t> conflict_;
  bool is_refuted_ = false;
  int64_t budget_ = 0;
};

}  // namespace theriac::presburger
