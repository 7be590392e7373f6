#include "refine/simulation/presburger/decide.h"

#include <algorithm>

#include "refine/simulation/presburger/search.h"

namespace theriac::presburger {
namespace {

constexpr int64_t kStepsForFacts = 60'000;
constexpr int64_t kStepsForCondition = 300'000;

}  // namespace

const std::vector<Term>& Decider::applications_in(Term term) {
  const auto [entry, is_new] = applications_.try_emplace(term);
  if (is_new) {
    entry->second = smt::subterms({&term, 1});
    std::erase_if(entry->second, [](Term part) {
      return part->operands.empty() || part.width() > kMaxWidth || !is_unknown(part);
    });
  }
  return entry->second;
}

smt::Answer::Kind Decider::decide(std::span<const Term> facts, Term condition) {
  using enum smt::Answer::Kind;
  witness.keep();
  Search search(witness);
  for (const Term fact : facts) search.assume(fact);
  // A witness for the facts alone serves the next question too, whatever the answer to this one.
  try {
    if (!search.satisfy([] { return std::vector<Term>(); }, kStepsForFacts)) {
      witness.undo();
      return kUnsat;
    }
  } catch (const GiveUp&) {
    search.forget_decisions();  // a refutation seldom needs the facts that are hard to satisfy
  }
  witness.keep();
  search.assume(condition);
  std::optional<std::vector<Term>> all;
  const auto applications = [&] {
    if (all) return *all;
    all = applications_in(condition);
    for (const Term fact : facts) std::ranges::copy(applications_in(fact), std::back_inserter(*all));
    std::ranges::sort(*all, {}, [](Term term) { return term->id; });
    all->erase(std::ranges::unique(*all).begin(), all->end());
    return *all;
  };
  try {
    if (search.satisfy(applications, kStepsForCondition)) return kSat;
    witness.undo();
    return kUnsat;
  } catch (const GiveUp&) {
    witness.undo();
    return kUnknown;
  }
}

}  // namespace theriac::presburger
