#include "refine/simulation/judge.h"

#include <set>

#include "base/hash.h"
#include "refine/simulation/lemmas.h"

namespace theriac::refine {
namespace {

constexpr unsigned kHunchRounds = 5;
constexpr unsigned kProofRounds = 12;
constexpr size_t kMaxFactsOfRound = 32;
// How many numbers a fact may bring in that the formula does not mention yet.
constexpr size_t kNearFacts = 2;
constexpr smt::Seconds kHunchTime{0.15};
constexpr smt::Seconds kIntegerProofTime{0.6};
constexpr double kProofShare = 0.5;
constexpr uint64_t kSmallNumbers = 97;
constexpr uint32_t kComparedBits = 32;

// Both sides compute a float in the same way or not at all, so its meaning would only slow the solver down.
Term with_opaque_floats(Term formula) {
  smt::rewrite({&formula, 1}, smt::kFloating, [](Term term, std::span<const Term> operands) {
    if (!term.is(smt::Op::kFloat)) return Term();
    return term->table->symbol({.name = "float " + std::to_string(term->index)}, term.width(), operands);
  });
  return formula;
}

bool is_linear(Term formula) {
  return std::ranges::none_of(smt::subterms({&formula, 1}), [](Term term) {
    if (term->op >= smt::Op::kMul && term->op <= smt::Op::kSRem) return !term[1].is_constant();
    return term->op >= smt::Op::kShl && term->op <= smt::Op::kBitXor;
  });
}

// Z3 seldom finds anything about a wide product or division in the time that a hunch has.
bool has_wide_product(Term formula) {
  return std::ranges::any_of(smt::subterms({&formula, 1}), [](Term term) {
    return term->op >= smt::Op::kMul && term->op <= smt::Op::kSRem && !term[1].is_constant() &&
           term.width() >= kComparedBits;
  });
}

// Facts about low bits, such as those of alignment, are costly in linear arithmetic and seldom matter.
bool is_about_low_bits(Term fact) {
  const Term atom = fact.is(smt::Op::kNot) ? fact[0] : fact;
  constexpr uint32_t kFewBits = 8;
  return atom.is(smt::Op::kEqual) && atom[0].width() < kFewBits;
}

}  // namespace

const std::vector<uint32_t>& Judge::symbols_of(Term term) {
  const auto [entry, is_new] = symbols_.try_emplace(term);
  if (is_new) {
    for (const Term symbol : smt::symbols_in({&term, 1})) entry->second.push_back(symbol->id);
  }
  return entry->second;
}

smt::Answer Judge::solve(Term formula, Stake stake, bool is_last) {
  const auto found = answers_.find(formula);
  if (found != answers_.end() && (!is_last || found->second.is_unsat() || found->second.model.holds(formula)))
    return found->second;
  const auto share_of = [&](smt::Seconds time) { return std::min(time / solver_.time_left(), kProofShare); };
  const bool is_hunch = stake == Stake::kHunch;
  smt::Answer answer =
      found != answers_.end()
          ? found->second
          : solver_.solve_as_integers(formula, share_of(is_hunch ? kHunchTime : kIntegerProofTime));
  if (is_last ? !answer.is_unsat() && !(answer.is_sat() && answer.model.holds(formula))
              : answer.kind == smt::Answer::Kind::kUnknown)
    answer = solver_.solve(formula, is_hunch ? share_of(kHunchTime) : kProofShare);
  if (answer.kind != smt::Answer::Kind::kUnknown) answers_[formula] = answer;
  return answer;
}

smt::Answer Judge::ask(const Knowledge& knowledge, Term condition, Stake stake) {
  const auto still_applies = [&](const std::vector<Term>& facts) {
    return std::ranges::all_of(facts, [&](Term fact) { return knowledge.lists(fact); });
  };
  if (knowledge.refutes(condition) || std::ranges::any_of(proofs_[condition], still_applies))
    return {smt::Answer::Kind::kUnsat};
  if (is_out_of_time()) return {};
  smt::Answer answer = glance(knowledge, condition);
  const bool is_enough = stake == Stake::kHunch && answer.is_sat() &&
                         (is_linear(condition) || has_wide_product(condition) || holds_in_example(condition));
  return answer.is_unsat() || stake == Stake::kGlance || is_enough ? answer
                                                                   : ask_solver(knowledge, condition, stake);
}

smt::Answer Judge::glance(const Knowledge& knowledge, Term condition) {
  std::vector<Term> facts = knowledge.facts(world_.terms);
  smt::TermSet axioms;
  const auto add_axioms = [&](Term subject) {
    const auto [entry, is_new] = axioms_.try_emplace(subject);
    if (is_new) entry->second = world_.axioms(subject) && lemmas_for(subject);
    if (!entry->second.is_true() && axioms.insert(entry->second).second) facts.push_back(entry->second);
  };
  for (size_t i = facts.size(); i-- > 0;) add_axioms(facts[i]);
  add_axioms(condition);
  return {decider_.decide(facts, condition)};
}

WideInt Judge::in_example(Term term) {
  smt::Model model;
  for (const uint32_t id : symbols_of(term)) {
    const Term symbol = world_.terms.at(id);
    if (symbol.width() <= presburger::kMaxWidth)
      model.assign(symbol, WideInt(std::max(symbol.width(), 1U), decider_.witness.value(symbol)));
  }
  return model.value(term);
}

smt::Answer Judge::ask_solver(const Knowledge& knowledge, Term condition, Stake stake) {
  std::vector<Term> rest = knowledge.facts(world_.terms);
  std::vector<Term> used;
  std::set<uint32_t> mentioned(symbols_of(condition).begin(), symbols_of(condition).end());
  // A fact that shares no symbol with the formula is infinitely far from it.
  const auto distance = [&](Term fact) {
    size_t shared = 0;
    size_t strangers = 0;
    for (const uint32_t id : symbols_of(fact)) {
      shared += mentioned.count(id);
      strangers += !mentioned.contains(id) && world_.terms.at(id).width() != 0 ? 1 : 0;
    }
    return shared == 0 && !condition.is_constant() ? SIZE_MAX : strangers;
  };
  Term formula = condition;
  const auto take = [&](size_t reach, size_t limit, FunctionRef<bool(Term)> is_wanted) {
    std::vector<std::pair<size_t, Term>> found;
    for (const Term fact : rest) {
      if (const size_t far = distance(fact); far <= reach && is_wanted(fact)) found.emplace_back(far, fact);
    }
    std::ranges::sort(found, {}, [](const auto& one) { return std::pair(one.first, ~one.second->id); });
    for (const auto& [far, fact] : std::span(found).first(std::min(found.size(), limit))) {
      formula = formula && fact;
      used.push_back(fact);
      std::erase(rest, fact);
      mentioned.insert(symbols_of(fact).begin(), symbols_of(fact).end());
    }
    return !found.empty();
  };
  const auto is_given = [&](Term term) {
    return term.width() == 0 && term->operands.empty() && knowledge.value(term);
  };
  take(0, 2 * kMaxFactsOfRound, [&](Term fact) {
    const auto is_mentioned = [&](uint32_t id) {
      return mentioned.contains(id) || is_given(world_.terms.at(id));
    };
    return !is_about_low_bits(fact) && std::ranges::all_of(symbols_of(fact), is_mentioned);
  });
  // Linear arithmetic goes first, even with false models, as long as those point to further facts.
  bool is_exact = false;
  for (unsigned round = 1;; ++round) {
    take(0, SIZE_MAX, [&](Term fact) { return is_given(fact.is(smt::Op::kNot) ? fact[0] : fact); });
    const Term question = with_opaque_floats(formula && world_.axioms(formula));
    smt::Answer answer = solve(question, stake, is_exact);
    if (answer.is_unsat()) proofs_[condition].push_back(used);
    if (!answer.is_sat()) return answer;
    const bool may_grow = round < (stake == Stake::kHunch ? kHunchRounds : kProofRounds);
    smt::Model whole = answer.model.assignments();
    for (const Term fact : rest) {
      if (is_given(fact)) whole.assign(fact, WideInt(1, 1));
    }
    const auto is_violated = [&](Term fact) { return !whole.holds(with_opaque_floats(fact)); };
    if (may_grow && (take(kNearFacts, kMaxFactsOfRound, is_violated) ||
                     take(SIZE_MAX - 1, kMaxFactsOfRound, is_violated)))
      continue;
    if (std::exchange(is_exact, true) || answer.model.holds(question) ||
        (stake == Stake::kHunch && is_linear(condition)))
      return answer;
  }
}

Term Judge::refines(const Knowledge& knowledge, Lane source, Lane target) {
  if (source == target) return world_.terms.truth(true);
  source.bits = knowledge.resolved(source.bits);
  target.bits = knowledge.resolved(target.bits);
  const bool is_any_value =
      world_.terms.role(source.bits) == Role::kUndefConstant && source.bits.has(smt::kUndef);
  if (is_any_value) {
    source.bits = target.bits;
  } else if (source.bits.width() == target.bits.width() &&
             agree(knowledge, source.poison, source.bits, target.bits)) {
    // A promise about the target's value, such as its range, follows from what is known of the source's.
    if (is_thorough && source.bits != target.bits && !target.bits.is_constant())
      smt::substitute({&target.poison, 1}, 0, {{target.bits, source.bits}});
    source.bits = target.bits;
  }
  if (source.has_provenance() && target.has_provenance()) {
    source.object = knowledge.resolved(source.object);
    target.object = knowledge.resolved(target.object);
  }
  return refine::refines(source, target);
}

bool Judge::agree(const Knowledge& knowledge, Term unless, Term a, Term b) {
  if (sums.agree(a, b)) return true;
  const std::optional<Reductions::Equations> equations = is_thorough ? reductions_.split(a, b) : std::nullopt;
  return equations && std::ranges::all_of(*equations, [&](const std::array<Term, 2>& sides) {
           return rules_out(knowledge, !unless && !equal(sides[0], sides[1]),
                            look_alike(sides[0], sides[1]) ? Stake::kHunch : Stake::kGlance);
         });
}

std::optional<WideInt> Judge::difference(const Knowledge& knowledge, Term when, Term a, Term b) {
  if (const std::optional<WideInt> gap = sums.difference(a, b)) return gap;
  if (a.width() != b.width() || a.width() > presburger::kMaxWidth ||
      !ask(knowledge, when, Stake::kGlance).is_sat())
    return std::nullopt;
  const WideInt gap = in_example(a - b);
  return rules_out(knowledge, when && !equal(a, b + world_.terms.constant(gap)), Stake::kGlance)
             ? std::optional(gap)
             : std::nullopt;
}

const Judge::Fingerprint& Judge::fingerprint(Term term) {
  if (const auto found = fingerprints_.find(term); found != fingerprints_.end()) return found->second;
  Fingerprint values;
  for (size_t i = 0; i < kFingerprints; ++i) {
    SmallVector<WideInt, 3> operands;
    uint64_t hash = hash_words(term.is(smt::Op::kSymbol) ? hash_bytes(world_.terms.origin(term).name) : 0,
                               world_.terms.role(term), i);
    for (const Term operand : term->operands) {
      operands.push_back(fingerprint(operand)[i]);
      hash = hash_mix(hash, operands.back().low_word());
    }
    const bool is_poison = world_.terms.role(term) == Role::kPoison;
    values[i] = term.is(smt::Op::kSymbol)
                    ? WideInt(std::max(term.width(), 1U), is_poison ? 0 : 1 + hash % kSmallNumbers)
                    : smt::compute(*term, operands);
  }
  return fingerprints_[term] = std::move(values);
}

std::optional<WideInt> Judge::likely_difference(Term a, Term b) {
  if (a.width() != b.width()) return std::nullopt;
  // A negative number that one side extends with its sign and the other with zeros differs only in the high
  // bits.
  const auto gap_in = [&](size_t i) {
    return (fingerprint(a)[i] - fingerprint(b)[i]).trunc(std::min(a.width(), kComparedBits)).sext(a.width());
  };
  for (size_t i = 1; i < kFingerprints; ++i) {
    if (gap_in(i) != gap_in(0)) return std::nullopt;
  }
  return gap_in(0);
}

bool Judge::look_alike(Term a, Term b) {
  const std::optional<WideInt> gap = likely_difference(a, b);
  return gap && gap->is_zero();
}

}  // namespace theriac::refine
