// Removes from a formula what the facts decide: tests, wraps that cannot happen, and arms that are never
// taken.
#include "explain/symbolic/facts.h"

namespace theriac::symbolic {

Formula Facts::simplified(Formula formula) {
  if (formula->kind == Kind::kAll || formula->kind == Kind::kAny) return simplified_list(formula);
  if (formula->kind == Kind::kChoice) return simplified_choice(formula);
  const Formula result = rebuilt(formula, [&](Formula part) { return simplified(part); });
  if (formula->kind < Kind::kNotNegative) return simplified_atom(result);
  if (prove(result)) return result->pool->truth(true);
  return rule_out(result) ? result->pool->truth(false) : result;
}

Formula Facts::roughly_simplified(Formula formula) const {
  if (formula->kind >= Kind::kNotNegative) {
    if (std::ranges::count(facts_, formula) != 0) return formula->pool->truth(true);
    if (std::ranges::count(facts_, negation(formula)) != 0) return formula->pool->truth(false);
  }
  return rebuilt(formula, [&](Formula part) { return roughly_simplified(part); });
}

// A part matters only if those before it have not decided the list.
Formula Facts::simplified_list(Formula condition) {
  const bool is_all = condition->kind == Kind::kAll;
  const Scope scope(*this);
  Formula result = condition->pool->truth(is_all);
  for (const Formula part : condition->operands) {
    const Formula plain = simplified(part);
    result = is_all ? both(result, plain) : either(result, plain);
    add(is_all ? plain : negation(plain));
  }
  return result;
}

Formula Facts::simplified_choice(Formula formula) {
  const Formula condition = simplified(formula[0]);
  if (condition->is_true() || condition->is_false()) return simplified(formula[condition->is_true() ? 1 : 2]);
  const auto arm = [&](size_t position, Formula assumed) {
    const Scope scope(*this, assumed);
    return simplified(formula[position]);
  };
  const Formula otherwise = negation(condition);
  const Formula first = arm(1, condition);
  const Formula second = arm(2, otherwise);
  if (first->is_varying || second->is_varying || (first->is_constant() && second->is_constant()))
    return choice(condition, first, second);

  const auto holds_if = [&](Formula assumed, Formula claim) {
    const Scope scope(*this, assumed);
    return prove(claim);
  };
  if (holds_if(condition, equal(first, second))) return second;
  if (holds_if(otherwise, equal(first, second))) return first;
  if (holds_if(condition, at_most(second, first)) && holds_if(otherwise, at_most(first, second)))
    return maximum(first, second);
  if (holds_if(condition, at_most(first, second)) && holds_if(otherwise, at_most(second, first)))
    return minimum(first, second);
  return choice(condition, first, second);
}

Formula Facts::simplified_atom(Formula atom) {
  using enum Kind;
  switch (atom->kind) {
    case kWrap: {
      SmallVector<Number, 4> shifts = shifts_of(atom);
      if (shifts.empty()) shifts = {0};
      std::ranges::sort(shifts, {}, absolute);
      for (const Number shift : shifts) {
        if (prove(is_within(atom[0] - shift, atom->range))) return atom[0] - shift;
      }
      return atom;
    }
    case kMin:
    case kMax:
      if (prove(at_most(atom[0], atom[1]))) return atom[atom->kind == kMin ? 0 : 1];
      return prove(at_most(atom[1], atom[0])) ? atom[atom->kind == kMin ? 1 : 0] : atom;
    case kTruncatedQuotient: return prove(is_not_negative(atom[0])) ? quotient(atom[0], atom[1]) : atom;
    case kQuotient: {
      // What rounds a multiple of the divisor up is needless.
      if (atom[0]->constant == 0 || !atom[1]->is_constant() || atom->is_varying) return atom;
      const Formula plain = quotient(atom[0] - atom[0]->constant, atom[1]);
      return prove(equal(atom, plain)) ? plain : atom;
    }
    default: return atom;
  }
}

}  // namespace theriac::symbolic
