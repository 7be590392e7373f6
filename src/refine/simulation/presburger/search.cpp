#include "refine/simulation/presburger/search.h"

#include <algorithm>

namespace theriac::presburger {
namespace {

// What a round costs, in steps of the Omega test, and how many literals of the trail add one more.
constexpr int64_t kStepsOfRound = 20;
constexpr size_t kLiteralsOfStep = 16;
constexpr unsigned kMaxUpdates = 4;
constexpr size_t kMaxShapeSize = 96;

// An unknown as a function of the terms under it that have values. Wider ones belong to the function.
struct Application {
  static std::optional<Application> of(Term unknown, Witness& witness) {
    const auto rank = [&](Term term) {
      const Term inner = term.width() > kMaxWidth && !term->operands.empty() ? term->operands.back() : term;
      return std::pair(inner == term ? smt::Op::kConstant : term->op,
                       inner.width() <= kMaxWidth ? witness.value(inner) : 0);
    };
    Application application;
    for (std::vector<Term> open = {unknown}; !open.empty();) {
      const Term term = open.back();
      open.pop_back();
      const bool is_argument = term != unknown && term.width() <= kMaxWidth;
      if (is_argument) application.arguments.push_back(term);
      const uint64_t kind = is_argument              ? 0
                            : term->operands.empty() ? 1
                                                     : 2 + static_cast<uint64_t>(term->op);
      const uint64_t identity = is_argument ? 0 : term->operands.empty() ? term->id : term->index;
      application.shape.insert(application.shape.end(), {kind, identity, term.width()});
      if (!is_argument && term.is(smt::Op::kSExt) && term[0].width() < kMaxWidth) {
        open.push_back(sext(term[0], kMaxWidth));  // so that a widened counter has the shape of a narrow one
      } else if (!is_argument) {
        open.insert(open.end(), term->operands.begin(), term->operands.end());
        const bool commutes = term.is(smt::Op::kMul) || term.is(smt::Op::kEqual);
        if (commutes && rank(term[1]) < rank(term[0])) std::swap(open.back(), open[open.size() - 2]);
      }
      if (application.shape.size() > kMaxShapeSize) return std::nullopt;
    }
    return application;
  }

  std::vector<uint64_t> shape;  // the same only for the same function
  std::vector<Term> arguments;
};

// Numbers the variables of some inequalities from zero, and adds what is known of each.
class Renumbering {
 public:
  explicit Renumbering(const Witness& witness) : witness_(witness) {}

  bool has(uint32_t variable) const {
    if (std::ranges::count(variables, variable) != 0) return true;
    return touches(witness_[variable].dividend);
  }
  bool touches(const Sum& sum) const {
    return std::ranges::any_of(sum.addends, [&](const Addend& addend) { return has(addend.variable); });
  }

  void add(const Sum& sum, const Reasons& reasons) {
    Sum own = Sum::number(sum.constant);
    for (const auto& [variable, factor] : sum.addends) own.addends.push_back({number_of(variable), factor});
    std::ranges::sort(own.addends);
    inequalities.push_back({std::move(own), reasons});
  }

  std::vector<uint32_t> variables;
  std::vector<Inequality> inequalities;

 private:
  uint32_t number_of(uint32_t variable) {
    const size_t number = std::ranges::find(variables, variable) - variables.begin();
    if (number < variables.size()) return number;
    variables.push_back(variable);
    const Witness::Variable& own = witness_[variable];
    add(Sum::of(variable) + -own.range.least, {});
    add(-1 * Sum::of(variable) + own.range.most, {});
    if (own.divisor != 0) {
      const Sum remainder = own.dividend - own.divisor * Sum::of(variable);
      add(remainder, {});
      add(-1 * remainder + (own.divisor - 1), {});
    }
    return number;
  }

  const Witness& witness_;
};

}  // namespace

Search::Truth Search::truth(Literal literal) {
  const Truth own = of(literal).truth;
  if (own == Truth::kOpen || literal % 2 == 0) return own;
  return own == Truth::kTrue ? Truth::kFalse : Truth::kTrue;
}

Search::Literal Search::literal_for(Term condition) {
  if (condition.is(smt::Op::kNot)) return literal_for(condition[0]) ^ 1;
  const auto [entry, is_new] = terms_.try_emplace(condition, propositions_.size());
  if (is_new) {
    propositions_.push_back({.term = condition});
    by_size_.emplace_back(witness_.size(condition), entry->second);
  }
  return 2 * entry->second;
}

Search::Literal Search::literal_for(const Sum& not_negative) {
  Limit limit = Limit::where_not_negative(not_negative);
  const bool is_negated = !std::exchange(limit.is_upper, true);
  if (is_negated) --limit.value;
  const auto [entry, is_new] = limits_.try_emplace({limit.form, limit.value}, propositions_.size());
  if (is_new) propositions_.push_back({.limit = std::move(limit)});
  return 2 * entry->second + (is_negated ? 1 : 0);
}

Sum Search::sum_of(Literal literal) {
  const Sum sum = of(literal).limit.as_sum();
  return literal % 2 == 0 ? sum : -1 * sum + -1;
}

bool Search::is_violated(Literal literal) {
  const Proposition& own = of(literal);
  const bool holds =
      own.term.exists() ? witness_.holds(own.term) : witness_.value(Sum{own.limit.form}) <= own.limit.value;
  return holds == (literal % 2 != 0);
}

void Search::assign(Literal literal, uint32_t reason) {
  Proposition& own = of(literal);
  own.truth = literal % 2 == 0 ? Truth::kTrue : Truth::kFalse;
  own.level = levels_.size();
  own.reason = reason;
  trail_.push_back(literal);
  if (!own.term.exists()) limit_trail_.push_back(literal);
  if (own.term.exists() && is_unknown(own.term))
    witness_.set(witness_.variable_for(own.term), 1 - literal % 2);
}

uint32_t Search::add(Clause clause) {
  for (const Literal literal : clause) of(literal).clauses[literal % 2].push_back(clauses_.size());
  clauses_.push_back(std::move(clause));
  return clauses_.size() - 1;
}

// Returns whether the clause has led to a conflict or to an assignment.
bool Search::inspect(uint32_t clause, bool may_decide) {
  std::optional<Literal> first;
  bool has_choice = false;
  for (const Literal literal : clauses_[clause]) {
    if (truth(literal) == Truth::kTrue) return false;
    if (truth(literal) == Truth::kFalse) continue;
    has_choice |= first && *first != literal;
    first = first.value_or(literal);
  }
  if (has_choice && !may_decide) return false;
  if (has_choice) levels_.push_back(trail_.size());
  first ? assign(*first, clause) : void(conflict_ = clause);
  return true;
}

// What the literal says of the operands of its connective.
SmallVector<Search::Clause, 2> Search::definition(Literal literal) {
  const Term term = of(literal).term;
  const Literal sign = literal % 2;
  if (!term.exists()) return {};
  if (term.is_constant() && term.is_true() == (sign != 0)) return {Clause{literal ^ 1}};
  if (term.is(smt::Op::kIte)) {
    const Literal condition = literal_for(term[0]);
    return {Clause{literal ^ 1, literal_for(term[1]) ^ sign, condition ^ 1},
            Clause{literal ^ 1, literal_for(term[2]) ^ sign, condition}};
  }
  if (!term.is(smt::Op::kAnd)) return {};
  const Literal a = literal_for(term[0]);
  const Literal b = literal_for(term[1]);
  if (sign != 0) return {Clause{literal ^ 1, b ^ 1, a ^ 1}};
  return {Clause{literal ^ 1, a}, Clause{literal ^ 1, b}};
}

void Search::propagate() {
  while (!conflict_ && propagated_ < trail_.size()) {
    const Literal literal = trail_[propagated_++];
    if (!std::exchange(of(literal).is_defined[literal % 2], true)) {
      for (Clause& clause : definition(literal)) add(std::move(clause));
    }
    for (const uint32_t clause : of(literal).clauses[1 - literal % 2]) {
      if (!conflict_) inspect(clause, false);
    }
  }
}

void Search::backtrack(uint32_t level) {
  if (level >= levels_.size()) return;
  for (; trail_.size() > levels_[level]; trail_.pop_back()) of(trail_.back()).truth = Truth::kOpen;
  while (!limit_trail_.empty() && truth(limit_trail_.back()) == Truth::kOpen) limit_trail_.pop_back();
  levels_.resize(level);
  propagated_ = std::min(propagated_, trail_.size());
}

// Resolves the conflict with the reasons of its latest literals, until only one is left of their level.
void Search::learn() {
  const uint32_t conflict = *std::exchange(conflict_, std::nullopt);
  uint32_t level = 0;
  for (const Literal literal : clauses_[conflict]) level = std::max(level, of(literal).level);
  is_refuted_ = level == 0;
  if (is_refuted_) return;
  backtrack(level);
  std::vector<bool> is_seen(propositions_.size());
  Clause learnt;
  size_t open = 0;
  uint32_t earlier_level = 0;
  size_t position = trail_.size();
  for (uint32_t clause = conflict;; clause = of(trail_[position]).reason) {
    for (const Literal literal : clauses_[clause]) {
      if (is_seen[literal / 2] || of(literal).level == 0) continue;
      is_seen[literal / 2] = true;
      if (of(literal).level == level) {
        ++open;
      } else {
        learnt.push_back(literal);
        earlier_level = std::max(earlier_level, of(literal).level);
      }
    }
    while (!is_seen[trail_[--position] / 2]) {
    }
    if (--open == 0) break;
  }
  learnt.push_back(trail_[position] ^ 1);
  backtrack(earlier_level);
  inspect(add(std::move(learnt)), false);
}

// The conclusion comes first, so that a decision tries to stay in the piece.
Search::Clause Search::lemma(const Piece& piece, const Sum& conclusion) {
  Clause clause;
  // The witness violates each of these sums, so one without a variable is negative.
  const auto allow = [&](const Sum& sum) {
    if (witness_.range_of(sum).most >= 0) clause.push_back(literal_for(sum));
  };
  allow(conclusion);
  for (const Term condition : piece.conditions) clause.push_back(literal_for(condition) ^ 1);
  for (const Sum& border : piece.borders) allow(-1 * border + -1);
  return clause;
}

// Moves the witness into the limits on the trail. Returns whether it has had to.
bool Search::mend_limits() {
  std::map<std::pair<Addends, bool>, Literal> tightest;
  const auto violated = std::ranges::find_if(limit_trail_, [&](Literal one) { return is_violated(one); });
  if (violated == limit_trail_.end()) return false;
  for (const Literal literal : limit_trail_) {
    const Limit& limit = of(literal).limit;
    Literal& best = tightest.try_emplace({limit.form, literal % 2 == 0}, literal).first->second;
    if ((limit.value < of(best).limit.value) == (literal % 2 == 0)) best = literal;
  }
  std::vector<std::pair<Literal, Sum>> others;
  others.reserve(tightest.size());
  for (const auto& [form, literal] : tightest) others.emplace_back(literal, sum_of(literal));
  Renumbering system(witness_);
  std::vector<Literal> used;
  const auto take = [&](const std::pair<Literal, Sum>& one) {
    if (!used.empty() && !system.touches(one.second)) return false;
    if (used.size() == Reasons().size()) throw GiveUp();
    system.add(one.second, Reasons().set(used.size()));
    used.push_back(one.first);
    return true;
  };
  take({*violated, sum_of(*violated)});
  while (std::erase_if(others, take) != 0) {
  }
  std::vector<Number> values;
  values.reserve(system.variables.size());
  for (const uint32_t variable : system.variables) values.push_back(witness_.value(variable));
  if (const std::optional<Reasons> reasons = solve(system.inequalities, values, budget_)) {
    Clause clause;
    for (size_t i = 0; i < used.size(); ++i) {
      if ((*reasons)[i]) clause.push_back(used[i] ^ 1);
    }
    conflict_ = add(std::move(clause));
    return true;
  }
  for (size_t i = 0; i < values.size(); ++i) witness_.set(system.variables[i], values[i]);
  return true;
}

// Takes a step towards the smallest term on the trail that the witness violates. Returns whether there is
// one.
bool Search::mend_term() {
  // Of facts that are alike, a later one is mostly stronger.
  const auto rank = [](const std::pair<uint32_t, uint32_t>& one) {
    return std::pair(one.first, ~one.second);
  };
  const auto unsorted = std::ranges::is_sorted_until(by_size_, {}, rank);
  std::ranges::sort(unsorted, by_size_.end(), {}, rank);
  std::ranges::inplace_merge(by_size_, unsorted, {}, rank);
  bool is_any_violated = false;
  // A term is larger than its parts, so none of those is violated, unless the sizes have reached their limit.
  for (size_t i = 0, count = by_size_.size(); i < count; ++i) {
    const Literal positive = 2 * by_size_[i].second;
    const Literal literal = truth(positive) == Truth::kTrue ? positive : positive + 1;
    if (truth(positive) == Truth::kOpen || !is_violated(literal)) continue;
    is_any_violated = true;
    const Term term = of(literal).term;
    if (is_unknown(term)) {
      witness_.set(witness_.variable_for(term), 1 - literal % 2);
      return true;
    }
    SmallVector<Clause, 2> clauses = definition(literal);
    if (clauses.empty()) {
      Piece piece(witness_);
      clauses.push_back(lemma(piece, piece.outcome(term, literal % 2 == 0)));
      clauses[0].push_back(literal ^ 1);
    }
    for (Clause& clause : clauses) {
      const auto is_false = [&](Literal one) { return one == (literal ^ 1) || is_violated(one); };
      if (std::ranges::all_of(clause, is_false) && inspect(add(std::move(clause)), true)) return true;
    }
  }
  if (is_any_violated) throw GiveUp();
  return false;
}

bool Search::is_limited(uint32_t variable) {
  return std::ranges::any_of(limit_trail_, [&](Literal literal) {
    return std::ranges::count(of(literal).limit.form, variable, &Addend::variable) != 0;
  });
}

// Returns whether the witness has given an unknown a value that is at odds with its operands.
bool Search::mend_application(std::span<const Term> applications) {
  std::map<std::vector<uint64_t>, std::pair<Term, std::vector<Term>>> results;
  bool has_moved = false;
  for (const Term term : applications) {
    if (term.is(smt::Op::kIte)) {
      const uint64_t arm = witness_.value(term[witness_.holds(term[0]) ? 1 : 2]);
      if (arm == witness_.value(term)) continue;
      // While nothing limits the choice, it may just take its value. It may have to again when its operands
      // move.
      if (!is_limited(witness_.variable_for(term)) && ++updates_[term] <= kMaxUpdates) {
        witness_.set(witness_.variable_for(term), arm);
        has_moved = true;
        continue;
      }
    }
    if (has_moved) continue;
    if (term.is(smt::Op::kIte) || term.is(smt::Op::kMul)) {
      Piece piece(witness_);
      const std::optional<Sum> sum = piece.agreement(term);
      if (sum && witness_.value(*sum) < 0 && inspect(add(lemma(piece, *sum)), true)) return true;
    }
    std::optional<Application> own = Application::of(term, witness_);
    if (!own) continue;
    for (const Term argument : own->arguments) own->shape.push_back(witness_.value(argument));
    const auto& [other, arguments] =
        results.try_emplace(std::move(own->shape), term, own->arguments).first->second;
    if (witness_.value(other) == witness_.value(term)) continue;
    Clause clause;
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (own->arguments[i] != arguments[i])
        clause.push_back(literal_for(!equal(own->arguments[i], arguments[i])));
    }
    clause.push_back(literal_for(equal(term, other)));
    if (inspect(add(std::move(clause)), true)) return true;
  }
  return has_moved;
}

void Search::assume(Term fact) {
  const Literal literal = literal_for(fact);
  is_refuted_ |= truth(literal) == Truth::kFalse;
  if (truth(literal) == Truth::kOpen) assign(literal, 0);
}

bool Search::satisfy(FunctionRef<std::vector<Term>()> applications, int64_t budget) {
  for (budget_ = budget; !is_refuted_;) {
    propagate();
    if (conflict_) {
      learn();
      continue;
    }
    budget_ -= kStepsOfRound + static_cast<int64_t>(trail_.size() / kLiteralsOfStep);
    if (budget_ < 0) throw GiveUp();
    if (!mend_limits() && !mend_term() && !mend_application(applications())) {
      forget_decisions();
      return true;
    }
  }
  return false;
}

}  // namespace theriac::presburger
