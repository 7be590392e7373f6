#include "refine/simulation/readings.h"

#include <algorithm>
#include <ranges>

namespace theriac::refine {

namespace {

constexpr size_t kMaxMarkedParts = 32;

}  // namespace

Term Readings::mark(Term term) {
  Term& mark = marks_[term];
  if (!mark.exists()) mark = terms_.fresh("is stable", 0);
  return mark;
}

Term Readings::stability(Term term) {
  smt::TermMap<Term> done;
  return stability(term, done);
}

Term Readings::future_stability(Term term) {
  const std::vector<Term> parts = smt::subterms({&term, 1}, smt::kUndef);
  for (const Term part : parts | std::views::reverse | std::views::take(kMaxMarkedParts)) mark(part);
  return stability(term);
}

Term Readings::stability(Term term, smt::TermMap<Term>& done) {
  if (!term.has(smt::kUndef)) return terms_.truth(true);
  if (const auto found = done.find(term); found != done.end()) return found->second;
  Term by_parts = terms_.truth(!term->operands.empty());
  for (const Term operand : term->operands) by_parts = by_parts && stability(operand, done);
  // A choice by a condition without readings needs only the arm that it takes.
  if (term.is(smt::Op::kIte) && !term[0].has(smt::kUndef))
    by_parts = ite(term[0], stability(term[1], done), stability(term[2], done));
  return done[term] = marks_.contains(term) ? marks_[term] || by_parts : by_parts;
}

bool Readings::is_stable(const Knowledge& knowledge, Term term) {
  smt::TermMap<bool> done;
  return is_stable(knowledge, term, done);
}

bool Readings::is_stable(const Knowledge& knowledge, Term term, smt::TermMap<bool>& done) {
  if (!term.has(smt::kUndef)) return true;
  if (const auto mark = marks_.find(term); mark != marks_.end() && knowledge.lists(mark->second)) return true;
  if (const auto found = done.find(term); found != done.end()) return found->second;
  const auto is_part_stable = [&](Term part) { return is_stable(knowledge, part, done); };
  return done[term] = !term->operands.empty() && std::ranges::all_of(term->operands, is_part_stable);
}

Term Readings::consequences_of_stability(const Knowledge& knowledge, Term term) {
  using enum smt::Op;
  if (is_stable(knowledge, term)) return terms_.truth(true);
  Term all = mark(term);
  // A sum of independent parts varies if either part does.
  const auto lane_of = [&](Term bits) { return Lane{bits, terms_.truth(false)}; };
  const bool is_sum = (term.is(kAdd) || term.is(kSub) || term.is(kBitXor)) &&
                      are_independent(knowledge, std::array{lane_of(term[0]), lane_of(term[1])});
  const bool is_flag = term.is(kIte) && term[1].is_constant() && term[2].is_constant();
  if (is_sum || is_flag || term.is(kNot) || term.is(kConcat) || term.is(kSExt)) {
    for (const Term operand : term->operands) all = all && consequences_of_stability(knowledge, operand);
  }
  return all;
}

Term Readings::consequences_of_truth(const Knowledge& knowledge, Term condition) {
  const Term always = terms_.truth(true);
  if (!condition.has(smt::kUndef)) return always;
  if (condition.is(smt::Op::kAnd))
    return consequences_of_truth(knowledge, condition[0]) && consequences_of_truth(knowledge, condition[1]);
  if (!condition.is(smt::Op::kEqual) ||
      !are_independent(knowledge, std::array{Lane{condition[0], !always}, Lane{condition[1], !always}}))
    return always;
  return consequences_of_stability(knowledge, condition[0]) &&
         consequences_of_stability(knowledge, condition[1]);
}

Term Readings::stable_terms_agree(Term reading, Term other) const {
  std::vector<Term> marked;
  std::ranges::copy(marks_ | std::views::keys, std::back_inserter(marked));
  std::ranges::sort(marked, {}, [](Term term) { return term->id; });
  std::vector<Term> copies = marked;
  smt::substitute(copies, smt::kUndef, {{reading, other}});
  Term all = terms_.truth(true);
  for (size_t i = 0; i < marked.size(); ++i)
    all = all && implies(marks_.at(marked[i]), equal(marked[i], copies[i]));
  return all;
}

smt::TermSet Readings::unstable_readings(const Knowledge& knowledge, const Lane& lane) {
  smt::TermSet readings;
  smt::TermSet seen;
  // Whether a stable value is poison does not depend on its readings either.
  if (is_stable(knowledge, lane.bits) && knowledge.shows(!lane.poison)) return readings;
  for (std::vector<Term> open = {lane.bits, lane.poison}; !open.empty();) {
    const Term term = open.back();
    open.pop_back();
    if (!term.has(smt::kUndef) || !seen.insert(term).second) continue;
    if (const auto mark = marks_.find(term); mark != marks_.end() && knowledge.lists(mark->second)) continue;
    if (term->operands.empty()) readings.insert(term);
    open.insert(open.end(), term->operands.begin(), term->operands.end());
  }
  return readings;
}

bool Readings::are_independent(const Knowledge& knowledge, std::span<const Lane> lanes) {
  smt::TermSet seen;
  return std::ranges::all_of(lanes, [&](const Lane& lane) {
    return std::ranges::all_of(unstable_readings(knowledge, lane),
                               [&](Term one) { return seen.insert(one).second; });
  });
}

Lane Readings::renamed(const Lane& lane, const smt::TermSet& readings, uint8_t traits) {
  std::array parts{lane.bits, lane.poison, lane.object, lane.basis};
  smt::rewrite(parts, smt::kUndef, [&](Term term, std::span<const Term>) {
    if (!readings.contains(term)) return Term();
    const Term other = terms_.fresh(terms_.origin(term), term.width(), traits);
    if (traits == 0) pinned_readings_[other] = term;
    return other;
  });
  return {parts[0], parts[1], parts[2], parts[3]};
}

Term Readings::untangle(Side side, const Knowledge& knowledge, std::span<Lane> operands) {
  if (std::ranges::count_if(operands, [](const Lane& lane) { return lane.has(smt::kUndef); }) < 2)
    return terms_.truth(true);
  std::vector<uint32_t> key;
  for (const Lane& lane : operands) {
    for (const Term part : {lane.bits, lane.poison, lane.object, lane.basis})
      key.push_back(part.exists() ? part->id : 0);
  }
  if (side == Side::kTarget && !untangled_.contains(key) && !are_independent(knowledge, operands)) {
    auto& [result, fact] = untangled_[key];
    fact = terms_.truth(true);
    for (const Lane& lane : operands) {
      // Renaming all readings makes the result right on any path, whatever is stable there.
      smt::TermSet taken;
      for (const Lane& earlier : result) taken.merge(unstable_readings({}, earlier));
      result.push_back(renamed(lane, taken, smt::kUndef));
      const Term bits = result.back().bits;
      if (bits == lane.bits) continue;
      fact = fact && implies(future_stability(lane.bits), equal(bits, lane.bits) && mark(bits));
    }
  }
  const auto found = untangled_.find(key);
  if (found == untangled_.end()) return terms_.truth(true);
  std::ranges::copy(found->second.first, operands.begin());
  return found->second.second;
}

Term Readings::witness_for(std::span<const Term> conditions, Term assumed) const {
  Term all = terms_.truth(true);
  if (pinned_readings_.empty()) return all;
  const std::vector<Term> taken = smt::symbols_in({&assumed, 1}, smt::kUndef);
  smt::TermSet done(taken.begin(), taken.end());
  for (const Term symbol : smt::symbols_in(conditions)) {
    const auto reading = pinned_readings_.find(symbol);
    if (reading != pinned_readings_.end() && done.insert(reading->second).second)
      all = all && equal(symbol, reading->second);
  }
  return all;
}

Lane Readings::pinned(const Knowledge& knowledge, const Lane& lane) {
  return renamed(lane, unstable_readings(knowledge, lane), 0);
}

}  // namespace theriac::refine
