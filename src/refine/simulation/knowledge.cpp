#include "refine/simulation/knowledge.h"

#include <bit>

namespace theriac::refine {
namespace {

constexpr unsigned kMaxCases = 24;
constexpr uint32_t kWordBits = 64;

bool is_connective(Term term) { return term.is(smt::Op::kAnd) || term.is(smt::Op::kIte); }

}  // namespace

Knowledge Knowledge::joined(Term is_first, const Knowledge& first, const Knowledge& second) {
  Knowledge both;
  for (size_t truth = 0; truth < 2; ++truth) {
    Bits& common = both.terms_[truth];
    common.resize(std::min(first.terms_[truth].size(), second.terms_[truth].size()));
    for (size_t i = 0; i < common.size(); ++i) common[i] = first.terms_[truth][i] & second.terms_[truth][i];
  }
  const Knowledge shared = both;
  for (const auto& [own, guard] : {std::pair(&first, is_first), std::pair(&second, !is_first)}) {
    if (own->is_absurd_) both.add(!guard);
    for (const Term fact : own->facts(*is_first->table)) {
      if (!shared.lists(fact)) both.add(implies(guard, fact));
    }
  }
  return both;
}

std::optional<bool> Knowledge::listed_value(Term term) const {
  const size_t word = term->id / kWordBits;
  for (const bool truth : {false, true}) {
    const Bits& bits = terms_[truth ? 1 : 0];
    if (word < bits.size() && (bits[word] >> term->id % kWordBits & 1) != 0) return truth;
  }
  return std::nullopt;
}

bool Knowledge::lists(Term fact) const {
  return fact.is(smt::Op::kNot) ? listed_value(fact[0]) == false : listed_value(fact) == true;
}

std::vector<Term> Knowledge::facts(const smt::Terms& terms) const {
  std::vector<Term> all;
  for (size_t truth = 0; truth < 2; ++truth) {
    for (uint32_t word = 0; word < terms_[truth].size(); ++word) {
      for (uint64_t rest = terms_[truth][word]; rest != 0; rest &= rest - 1) {
        const Term term = terms.at(word * kWordBits + std::countr_zero(rest));
        all.push_back(truth != 0 ? term : !term);
      }
    }
  }
  return all;
}

std::optional<bool> Knowledge::value(Term condition) const {
  smt::TermMap<std::optional<bool>> done;
  return value(condition, done);
}

std::optional<bool> Knowledge::value(Term term, smt::TermMap<std::optional<bool>>& done) const {
  if (term.is_constant()) return term.is_true();
  if (term.is(smt::Op::kNot)) {
    const std::optional<bool> inner = value(term[0], done);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (const std::optional<bool> listed = listed_value(term); listed || !is_connective(term)) return listed;
  if (const auto found = done.find(term); found != done.end()) return found->second;
  const std::optional<bool> first = value(term[0], done);
  std::optional<bool> result;
  if (term.is(smt::Op::kAnd)) {
    const std::optional<bool> second = first == false ? first : value(term[1], done);
    if (second == false || first == true) result = second;
  } else if (first) {
    result = value(term[*first ? 1 : 2], done);
  } else if (value(term[1], done) == value(term[2], done)) {
    result = value(term[1], done);
  }
  return done[term] = result;
}

// Returns whether the clause has been reduced to its parts.
bool Knowledge::propagate(const Literal& clause, std::vector<Literal>* open) {
  const auto& [term, truth] = clause;
  const std::optional<bool> first = value(term[0]);
  if (term.is(smt::Op::kIte)) {
    if (first) add(term[*first ? 1 : 2], truth, open);
    return first.has_value();
  }
  const std::optional<bool> second = value(term[1]);
  if (first == true || second == true) add(term[first == true ? 1 : 0], false, open);
  return first || second;
}

void Knowledge::add(Term fact, bool truth, std::vector<Literal>* open) {
  if (fact.is(smt::Op::kNot)) return add(fact[0], !truth, open);
  const std::optional<bool> known = fact.is_constant() ? std::optional(fact.is_true()) : listed_value(fact);
  is_absurd_ |= known == !truth;
  if (is_absurd_ || (known && !is_connective(fact))) return;
  if (fact.is(smt::Op::kAnd) && truth) {
    // A conjunction that is known already would be walked once for each way to it.
    for (const Term part : fact->operands) {
      if (!part.is(smt::Op::kAnd) || !shows(part)) add(part, true, open);
    }
    return;
  }
  if (is_connective(fact) && propagate({fact, truth}, open)) return;
  Bits& bits = terms_[truth ? 1 : 0];
  bits.resize(std::max<size_t>(bits.size(), fact->id / kWordBits + 1));
  bits[fact->id / kWordBits] |= uint64_t{1} << fact->id % kWordBits;
  if (open != nullptr && is_connective(fact)) open->push_back({fact, truth});
}

bool Knowledge::closes(std::vector<Literal> open, unsigned& budget) {
  for (bool has_learnt = true; has_learnt && !is_absurd_;) {
    has_learnt = false;
    for (const Literal& clause : std::exchange(open, {}))
      propagate(clause, &open) ? void(has_learnt = true) : open.push_back(clause);
  }
  if (is_absurd_ || open.empty() || budget == 0) return is_absurd_;
  --budget;
  return std::ranges::all_of(std::array{true, false}, [&](bool truth) {
    Knowledge in_case = *this;
    std::vector<Literal> rest = open;
    in_case.add(open[0].term[0], truth, &rest);
    return in_case.closes(std::move(rest), budget);
  });
}

bool Knowledge::refutes(Term condition) const {
  if (const std::optional<bool> known = value(condition); known || is_absurd_) return is_absurd_ || !*known;
  Knowledge supposed = *this;
  std::vector<Literal> open;
  supposed.add(condition, true, &open);
  unsigned budget = kMaxCases;
  return supposed.closes(std::move(open), budget);
}

Term Knowledge::resolved(Term term) const {
  for (std::optional<bool> taken; term.is(smt::Op::kIte) && (taken = value(term[0]));)
    term = term[*taken ? 1 : 2];
  return term;
}

}  // namespace theriac::refine
