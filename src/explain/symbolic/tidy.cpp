#include "explain/symbolic/tidy.h"

namespace theriac::symbolic {
namespace {

// The names and numbers that it takes to write the formula.
size_t length_of(Formula formula) {
  size_t length = formula->kind == Kind::kSymbol || formula->is_constant() || formula->constant != 0 ? 1 : 0;
  for (const Formula operand : formula->operands) length += length_of(operand);
  if (formula->kind != Kind::kSum) return length;
  for (const Term& term : formula->terms) length += length_of(term.atom);
  return length;
}

// `q + 1` if there is a remainder, and else `q`.
Formula as_rounded_up(Formula formula, Facts& facts) {
  if (formula->kind != Kind::kChoice) return formula;
  for (const Formula arm : {formula[1], formula[2]}) {
    if (arm->kind != Kind::kQuotient || !arm[1]->is_constant()) continue;
    const Formula rounded = quotient(arm[0] + arm[1] - 1, arm[1]);
    if (facts.prove(equal(formula, rounded))) return rounded;
  }
  return formula;
}

// A shorter formula that often has the same value, given what a loop's guard has tested. Null if there is
// none.
Formula likely_equal(Formula sum, Formula atom) {
  const bool is_one_more = sum == atom + 1;
  if (is_one_more && atom->kind == Kind::kWrap) return wrap(atom[0] + 1, atom->range);
  if (atom->kind != Kind::kQuotient || !atom[1]->is_constant() || (!is_one_more && sum != atom)) return {};
  Formula dividend = atom[0] - atom[0]->constant;
  for (const Term& term : atom[0]->terms) {
    if (term.atom->kind == Kind::kWrap) dividend = dividend - term.atom * term.factor;
  }
  return quotient(dividend, atom[1]);
}

// The sum with its other terms moved into this one. Null if that cannot be done.
Formula absorbed(Formula sum, const Term& term, Facts& facts) {
  const Formula atom = term.atom;
  const auto with = [&](Formula value) { return sum + (value - atom) * term.factor; };
  if (atom->kind == Kind::kChoice) return as_rounded_up(choice(atom[0], with(atom[1]), with(atom[2])), facts);
  if (atom->kind != Kind::kMin && atom->kind != Kind::kMax) return {};
  const bool is_max = (atom->kind == Kind::kMax) == (term.factor > 0);
  return is_max ? maximum(with(atom[0]), with(atom[1])) : minimum(with(atom[0]), with(atom[1]));
}

}  // namespace

Formula tidied(Formula formula, Facts& facts) {
  if (formula->kind >= Kind::kNotNegative) return formula;
  formula = rebuilt(formula, [&](Formula part) { return tidied(part, facts); });
  for (const Term& term : formula->terms) {
    // A count that wraps for a single value, as that of `do ... while (--n)` does, should show that value.
    if (const Formula atom = term.atom; atom->kind == Kind::kWrap && atom != formula && term.factor == 1 &&
                                        atom[0]->range == atom->range + Interval{-1, -1}) {
      const Formula rest = formula - atom;
      return choice(is_not_negative(atom[0] - atom->range.low), rest + atom[0], rest + atom->range.high);
    }
    const Formula guess = likely_equal(formula, term.atom);
    if (guess && guess != formula && facts.prove(equal(guess, formula))) return guess;
    // A number that is not zero has one digit more than its quotient by the base.
    if (const Formula atom = term.atom; formula == atom + 1 && atom->kind == Kind::kDigits &&
                                        atom[0]->kind == Kind::kQuotient && atom[0][1] == atom[1] &&
                                        atom[0][0]->range.low >= 0) {
      const Formula all = digits(atom[0][0], atom[1]->constant);
      return facts.prove(is_positive(atom[0][0])) ? all : maximum(all, 1);
    }
    const Formula moved = absorbed(formula, term, facts);
    if (moved && length_of(moved) < length_of(formula)) return tidied(moved, facts);
  }
  return formula;
}

}  // namespace theriac::symbolic
