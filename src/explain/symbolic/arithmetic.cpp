// Makes the formulas that stand for numbers.
#include "explain/symbolic/formula.h"

namespace theriac::symbolic {
namespace {

using Terms = SmallVector<Term, 2>;
using Operands = SmallVector<Formula, 3>;

constexpr size_t kMaxProductTerms = 16;

bool is_older(Formula a, Formula b) { return a->serial < b->serial; }

Number exact_product(Number a, Number b) {
  const Number product = saturated_product(a, b);
  if (!is_finite(product)) throw TooComplex();
  return product;
}

// The terms must be sorted, and none may be zero.
Formula sum_of(FormulaPool& pool, Terms terms, Number constant) {
  if (constant == 0 && terms.size() == 1 && terms[0].factor == 1) return terms[0].atom;
  Interval range{constant, constant};
  for (const Term& term : terms) range = range + term.atom->range * term.factor;
  return pool.intern({.constant = constant, .terms = std::move(terms), .range = range});
}

Formula plus_multiple(Formula a, Formula b, Number factor) {
  if (factor == 0) return a;
  Terms terms = a->terms;
  for (const Term& term : b->terms) {
    const auto place = std::ranges::lower_bound(terms, term.atom, is_older, &Term::atom);
    const Number added = exact_product(term.factor, factor);
    if (place == terms.end() || place->atom != term.atom) {
      terms.insert(place, {term.atom, added});
    } else if ((place->factor += added) == 0) {
      terms.erase(place);
    }
  }
  return sum_of(*a->pool, std::move(terms), a->constant + exact_product(b->constant, factor));
}

Formula make_atom(Kind kind, Operands operands, Interval range) {
  FormulaPool& pool = *operands[0]->pool;
  if (range.low == range.high) return pool.number(range.low);
  return pool.intern({.kind = kind, .operands = std::move(operands), .range = range});
}

// Constants come last, as people write them.
Operands in_order(Formula a, Formula b) {
  const bool keeps = a->is_constant() == b->is_constant() ? is_older(a, b) : b->is_constant();
  return keeps ? Operands{a, b} : Operands{b, a};
}

Formula product_of_atoms(Formula a, Formula b) {
  Operands factors;
  for (const Formula side : {a, b}) {
    const Operands own = side->kind == Kind::kProduct ? side->operands : Operands{side};
    factors.insert(factors.end(), own.begin(), own.end());
  }
  std::ranges::sort(factors, is_older);
  Interval range{1, 1};
  for (const Formula factor : factors) range = range * factor->range;
  if (factors.size() == 2 && a == b) range.low = std::max<Number>(range.low, 0);
  return make_atom(Kind::kProduct, factors, range);
}

Number divided_bound(Number bound, Number divisor) {
  return is_finite(bound) ? floor_quotient(bound, divisor) : bound;
}

// The only atom of `atom + constant`, if it is of this kind.
Formula lone_atom(Formula sum, Kind kind) {
  const bool is_lone = sum->terms.size() == 1 && sum->terms[0].factor == 1;
  return is_lone && sum->terms[0].atom->kind == kind ? sum->terms[0].atom : Formula();
}

Number nearest_to_zero(Number number, Number modulus) {
  const Number remainder = floor_remainder(number, modulus);
  return remainder > modulus / 2 ? remainder - modulus : remainder;
}

Formula extremum(Kind kind, Formula a, Formula b) {
  const bool is_max = kind == Kind::kMax;
  const Interval gap = (a - b)->range;
  if (gap.low >= 0) return is_max ? a : b;
  if (gap.high <= 0) return is_max ? b : a;
  const auto is_clamp = [](Formula side) { return side->kind == Kind::kMax && side[1]->is_constant(); };
  if (is_clamp(a) && is_clamp(b) && a[1] == b[1]) return maximum(extremum(kind, a[0], b[0]), a[1]);
  const auto pick = [&](Number x, Number y) { return is_max ? std::max(x, y) : std::min(x, y); };
  return make_atom(kind, a->is_constant() ? Operands{b, a} : Operands{a, b},
                   {pick(a->range.low, b->range.low), pick(a->range.high, b->range.high)});
}

Number digit_count(Number value, Number base) {
  Number count = 0;
  for (; value > 0; value /= base) ++count;
  return count;
}

Number root_of(Number value) {
  Number root = 0;
  for (Number bit = Number{1} << 60; bit != 0; bit >>= 1) {
    if ((root | bit) * (root | bit) <= value) root |= bit;
  }
  return root;
}

}  // namespace

Formula operator+(Formula a, Formula b) { return plus_multiple(a, b, 1); }

Formula operator-(Formula a, Formula b) { return plus_multiple(a, b, -1); }

Formula operator*(Formula a, Number factor) {
  return factor == 1 ? a : plus_multiple(a->pool->number(0), a, factor);
}

Formula operator+(Formula a, Number b) { return b == 0 ? a : sum_of(*a->pool, a->terms, a->constant + b); }

Formula operator*(Formula a, Formula b) {
  if (a->terms.size() * b->terms.size() > kMaxProductTerms) throw TooComplex();
  Formula sum = plus_multiple(a * b->constant, b - b->constant, a->constant);
  for (const Term& left : a->terms) {
    for (const Term& right : b->terms)
      sum = plus_multiple(sum, product_of_atoms(left.atom, right.atom),
                          exact_product(left.factor, right.factor));
  }
  return sum;
}

Formula quotient(Formula dividend, Number divisor) {
  if (divisor <= 0) throw TooComplex();
  Number common = divisor;
  for (const Term& term : dividend->terms) common = common_divisor(common, term.factor);
  if (common > 1) {
    Terms terms = dividend->terms;
    for (Term& term : terms) term.factor /= common;
    return quotient(sum_of(*dividend->pool, terms, floor_quotient(dividend->constant, common)),
                    divisor / common);
  }
  if (divisor == 1) return dividend;
  if (const Formula inner = lone_atom(dividend, Kind::kQuotient); inner && inner[1]->is_constant())
    return quotient(inner[0] + inner[1] * dividend->constant, exact_product(inner[1]->constant, divisor));
  return make_atom(
      Kind::kQuotient, {dividend, dividend->pool->number(divisor)},
      {divided_bound(dividend->range.low, divisor), divided_bound(dividend->range.high, divisor)});
}

Formula quotient(Formula dividend, Formula divisor) {
  if (divisor->is_constant()) return quotient(dividend, divisor->constant);
  return make_atom(Kind::kQuotient, {dividend, divisor},
                   {std::min<Number>(dividend->range.low, 0), std::max<Number>(dividend->range.high, 0)});
}

Formula truncated_quotient(Formula dividend, Formula divisor) {
  const Interval range = dividend->range;
  if (range.low >= 0) return quotient(dividend, divisor);
  if (range.high <= 0) return -quotient(-dividend, divisor);
  const Number least = std::max<Number>(divisor->range.low, 1);
  if (divisor->is_constant() && quotient(dividend, divisor) * divisor == dividend)
    return quotient(dividend, divisor);
  return make_atom(Kind::kTruncatedQuotient, {dividend, divisor},
                   {-divided_bound(-range.low, least), divided_bound(range.high, least)});
}

Formula modulo(Formula value, Number modulus) {
  Formula sum = value->pool->number(value->constant);
  for (const Term& term : value->terms) {
    Formula part = term.atom;
    if (part->kind == Kind::kWrap &&
        part->range.size() % (modulus / common_divisor(modulus, term.factor)) == 0) {
      part = modulo(part[0], part->range.size());
    } else if (part->kind == Kind::kProduct) {
      part = rebuilt(part, [&](Formula factor) { return modulo(factor, modulus); });
    }
    sum = plus_multiple(sum, part, nearest_to_zero(term.factor, modulus));
  }
  Terms terms;
  for (const Term& term : sum->terms) {
    if (term.factor % modulus != 0) terms.push_back({term.atom, nearest_to_zero(term.factor, modulus)});
  }
  return sum_of(*value->pool, terms, nearest_to_zero(sum->constant, modulus));
}

Formula wrap(Formula value, Interval window) {
  if (window.contains(value->range)) return value;
  if (const Formula inner = lone_atom(value, Kind::kChoice)) {
    return choice(inner[0], wrap(inner[1] + value->constant, window),
                  wrap(inner[2] + value->constant, window));
  }
  const Number modulus = window.size();
  const Formula plain = modulo(value, modulus);
  if (const Interval range = plain->range; is_finite(range.low) && is_finite(range.high)) {
    const Number shift = floor_quotient(range.low - window.low, modulus) * modulus;
    if (range.high - shift <= window.high) return plain - shift;
  }
  return make_atom(Kind::kWrap, {plain}, window);
}

Formula minimum(Formula a, Formula b) { return extremum(Kind::kMin, a, b); }

Formula maximum(Formula a, Formula b) { return extremum(Kind::kMax, a, b); }

Formula maximum(Formula a, Number b) { return maximum(a, a->pool->number(b)); }

Formula choice(Formula condition, Formula if_true, Formula if_false) {
  if (condition->is_true() || if_true == if_false) return if_true;
  if (condition->is_false()) return if_false;
  if (if_true->kind == Kind::kChoice && if_true[2] == if_false)
    return choice(both(condition, if_true[0]), if_true[1], if_false);
  return make_atom(Kind::kChoice, {condition, if_true, if_false},
                   {std::min(if_true->range.low, if_false->range.low),
                    std::max(if_true->range.high, if_false->range.high)});
}

Formula bitwise(Kind kind, Formula a, Formula b) {
  if (a->is_constant() && b->is_constant()) {
    const Number x = a->constant;
    const Number y = b->constant;
    return a->pool->number(kind == Kind::kBitAnd ? x & y : kind == Kind::kBitOr ? x | y : x ^ y);
  }
  const uint32_t bits = std::max({bit_length(a->range.low), bit_length(a->range.high),
                                  bit_length(b->range.low), bit_length(b->range.high)});
  Interval range = Interval::saturated(-(Number{1} << bits), (Number{1} << bits) - 1);
  if (a->range.low >= 0 && b->range.low >= 0) range.low = 0;
  for (const Formula side : {a, b}) {
    if (kind == Kind::kBitAnd && side->range.low >= 0) range = {0, std::min(range.high, side->range.high)};
  }
  return make_atom(kind, in_order(a, b), range);
}

Formula power_of_two(Formula exponent, Number limit) {
  const auto power = [&](Number number) {
    return Number{1} << std::clamp<Number>(number, 0, bit_length(limit) - 1);
  };
  return make_atom(Kind::kPowerOfTwo, {exponent}, {power(exponent->range.low), power(exponent->range.high)});
}

Formula digits(Formula value, Number base) {
  const Number most = is_finite(value->range.high) ? digit_count(value->range.high, base) : kInfinity;
  return make_atom(Kind::kDigits, {value, value->pool->number(base)},
                   {digit_count(value->range.low, base), most});
}

Formula square_root(Formula value) {
  const Number most = is_finite(value->range.high) ? root_of(value->range.high) : kInfinity;
  return make_atom(Kind::kSquareRoot, {value}, {root_of(value->range.low), most});
}

Formula population_count(Formula value) {
  if (!value->is_constant()) return make_atom(Kind::kPopCount, {value}, {0, bit_length(value->range.high)});
  return value->pool->number(std::popcount(static_cast<uint64_t>(value->constant)));
}

}  // namespace theriac::symbolic
