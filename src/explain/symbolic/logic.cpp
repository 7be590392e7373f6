// Makes the formulas that stand for conditions.
#include "explain/symbolic/formula.h"

namespace theriac::symbolic {
namespace {

using Conditions = SmallVector<Formula, 3>;

bool is_decided(Formula condition) { return condition->is_true() || condition->is_false(); }

Number common_factor(Formula sum) {
  Number common = 0;
  for (const Term& term : sum->terms) common = common_divisor(term.factor, common);
  return common;
}

Formula make_condition(Kind kind, Formula value) {
  return value->pool->intern({.kind = kind, .operands = {value}});
}

Formula make_list(FormulaPool& pool, Kind kind, const Conditions& parts) {
  return parts.size() == 1 ? parts[0] : pool.intern({.kind = kind, .operands = parts});
}

// Front ends pass truth values through integers, as in `(c ? 1 : 0) != 0`. Testing each arm undoes that.
Formula test_each_arm(Formula value, Formula (*test)(Formula)) {
  const auto is_choice = [](const Term& term) { return term.atom->kind == Kind::kChoice; };
  if (std::ranges::count_if(value->terms, is_choice) != 1) return {};
  const auto [atom, factor] = *std::ranges::find_if(value->terms, is_choice);
  const Formula rest = value - atom * factor;
  const Formula if_true = test(rest + atom[1] * factor);
  const Formula if_false = test(rest + atom[2] * factor);
  if (!rest->is_constant() && !is_decided(if_true) && !is_decided(if_false)) return {};
  return either(both(atom[0], if_true), both(negation(atom[0]), if_false));
}

// `atom * factor + rest >= 0` in terms of the atom's operands, if that can be done.
Formula solved_for_operands(const Term& term, Formula rest) {
  const Formula atom = term.atom;
  const bool is_added = term.factor > 0;
  if (atom->kind == Kind::kMin || atom->kind == Kind::kMax) {
    const Formula first = is_not_negative(atom[0] * term.factor + rest);
    const Formula second = is_not_negative(atom[1] * term.factor + rest);
    return is_added == (atom->kind == Kind::kMin) ? both(first, second) : either(first, second);
  }
  if (absolute(term.factor) != 1) return {};
  const bool is_truncated = atom->kind == Kind::kTruncatedQuotient;
  // Rounding toward zero matters only if the test tells a negative quotient from zero.
  const bool rounds_down = atom->kind == Kind::kQuotient ||
                           (is_truncated && (is_added ? rest->range.high < 0 : rest->range.low >= 0));
  if (!rounds_down || !atom[1]->is_constant()) return {};
  return is_not_negative(is_added ? atom[0] + rest * atom[1] : (rest + 1) * atom[1] - atom[0] - 1);
}

Formula join(Kind kind, Formula a, Formula b) {
  const Formula absorbing = a->pool->truth(kind == Kind::kAny);
  if (a == absorbing || b == absorbing || a == negation(b)) return absorbing;
  Conditions parts = parts_of(a, kind);
  for (const Formula part : parts_of(b, kind)) {
    if (std::ranges::count(parts, negation(part)) != 0) return absorbing;
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return make_list(*a->pool, kind, parts);
}

}  // namespace

Conditions parts_of(Formula condition, Kind kind) {
  return condition->kind == kind ? condition->operands : Conditions{condition};
}

Formula is_not_negative(Formula value) {
  if (value->range.low >= 0 || value->range.high < 0) return value->pool->truth(value->range.low >= 0);
  if (const Number common = common_factor(value); common > 1) return is_not_negative(quotient(value, common));
  if (const Formula split = test_each_arm(value, is_not_negative)) return split;
  for (const Term& term : value->terms) {
    if (term.atom->kind == Kind::kSymbol || (value->terms.size() > 1 && !term.atom->is_varying)) continue;
    const Formula rest = value - term.atom * term.factor;
    if (const Formula solved = rest->is_varying ? Formula() : solved_for_operands(term, rest)) return solved;
  }
  return make_condition(Kind::kNotNegative, value);
}

Formula is_zero(Formula value) {
  if (value->range.low >= 0) return is_not_negative(-value);
  if (value->range.high <= 0) return is_not_negative(value);
  const Number common = common_factor(value);
  if (value->constant % common != 0) return value->pool->truth(false);
  if (common > 1) return is_zero(quotient(value, common));
  if (const Formula split = test_each_arm(value, is_zero)) return split;
  return make_condition(Kind::kZero, value->terms[0].factor < 0 ? -value : value);
}

Formula is_within(Formula value, Interval range) {
  return both(is_not_negative(value - range.low), is_not_negative(-value + range.high));
}

Formula negation(Formula condition) {
  if (condition->negation) return condition->negation;
  Formula result;
  if (condition->kind == Kind::kNotNegative) {
    result = make_condition(Kind::kNotNegative, -condition[0] - 1);
  } else if (condition->kind == Kind::kZero || condition->kind == Kind::kNotZero) {
    result = make_condition(condition->kind == Kind::kZero ? Kind::kNotZero : Kind::kZero, condition[0]);
  } else {
    Conditions parts;
    for (const Formula part : condition->operands) parts.push_back(negation(part));
    result = make_list(*condition->pool, condition->kind == Kind::kAll ? Kind::kAny : Kind::kAll, parts);
  }
  result->negation = condition;
  return condition->negation = result;
}

Formula both(Formula a, Formula b) { return join(Kind::kAll, a, b); }

// What both sides demand is taken out, so that the ways into a block leave no trace of a branch that they
// only go around.
Formula either(Formula a, Formula b) {
  if (is_decided(a) || is_decided(b)) return join(Kind::kAny, a, b);
  const Conditions first = parts_of(a, Kind::kAll);
  const Conditions second = parts_of(b, Kind::kAll);
  Conditions shared;
  for (const Formula part : first) {
    if (std::ranges::count(second, part) != 0) shared.push_back(part);
  }
  const auto rest_of = [&](const Conditions& parts, Formula needless) {
    Conditions rest;
    for (const Formula part : parts) {
      if (part != needless && std::ranges::count(shared, part) == 0) rest.push_back(part);
    }
    return make_list(*a->pool, Kind::kAll, rest);
  };
  const Formula left = rest_of(first, negation(rest_of(second, {})));
  const Formula right = rest_of(second, negation(left));
  return both(make_list(*a->pool, Kind::kAll, shared), join(Kind::kAny, left, right));
}

}  // namespace theriac::symbolic
