#include "refine/simulation/presburger/piece.h"

namespace theriac::presburger {
namespace {

// A quotient with so few values gets a piece for each, and no variable.
constexpr Number kFewPieces = 4;
// So do the first values of a quotient by a large number, since facts mostly rule out the others.
constexpr Number kLargeDivisor = 1 << 24;
constexpr Number kNearQuotient = 2;
constexpr size_t kMaxMultipliedAddends = 4;

Number power_of_two(uint32_t exponent) { return Number{1} << exponent; }

// With each number replaced by the congruent one that is nearest to zero.
Sum reduced(const Sum& sum, uint32_t width) {
  const auto nearest = [&](Number number) -> Number {
    return width == 1 ? number & 1 : WideInt(width, static_cast<uint64_t>(number)).signed_value();
  };
  Sum result = Sum::number(nearest(sum.constant));
  for (const auto& [variable, factor] : sum.addends) {
    if (nearest(factor) != 0) result.addends.push_back({variable, nearest(factor)});
  }
  return result;
}

}  // namespace

Sum Piece::outcome(Term comparison, bool holds) {
  if (comparison.is(smt::Op::kEqual)) {
    const uint32_t width = comparison[0].width();
    const Sum gap = wrapped(reduced(residue(comparison[0]) - residue(comparison[1]), width), width, false);
    return holds ? -1 * gap : gap + -1;
  }
  const bool is_signed = comparison.is(smt::Op::kSlt);
  const Sum left = number(comparison[0], is_signed);
  const Sum right = number(comparison[1], is_signed);
  return holds ? right - left + -1 : left - right;
}

std::optional<Sum> Piece::agreement(Term unknown) {
  std::optional<Sum> meaning;
  if (unknown.is(smt::Op::kIte)) meaning = arm_of(unknown);
  if (unknown.is(smt::Op::kMul)) meaning = expansion(unknown);
  if (!meaning) return std::nullopt;
  return -1 * wrapped(reduced(residue(unknown) - *meaning, unknown.width()), unknown.width(), false);
}

Sum Piece::arm_of(Term choice) {
  const bool is_first = witness_.holds(choice[0]);
  conditions.push_back(is_first ? choice[0] : !choice[0]);
  return residue(choice[is_first ? 1 : 2]);
}

std::optional<Sum> Piece::expansion(Term product) {
  const Sum& a = residue(product[0]);
  const Sum& b = residue(product[1]);
  if (std::max(a.addends.size(), b.addends.size()) > kMaxMultipliedAddends) return std::nullopt;
  try {
    Sum all = combined(a.constant, b, b.constant, {a.addends});
    for (const Addend& x : a.addends) {
      for (const Addend& y : b.addends)
        all = combined(1, all, times(x.factor, y.factor), Sum::of(witness_.product(x.variable, y.variable)));
    }
    all = reduced(all, product.width());
    witness_.range_of(all);  // throws if it is too large
    return all;
  } catch (const GiveUp&) {
    return std::nullopt;
  }
}

const Sum& Piece::residue(Term term) {
  if (const auto found = residues_.find(term); found != residues_.end()) return found->second;
  Sum sum = reduced(compute_residue(term), term.width());
  return residues_[term] = std::move(sum);
}

Sum Piece::compute_residue(Term term) {
  using enum smt::Op;
  if (is_unknown(term)) return Sum::of(witness_.variable_for(term));
  switch (term->op) {
    case kConstant: return Sum::number(term->value.low_word());
    case kIte: return arm_of(term);
    case kAdd:
    case kSub: {
      const Sum& first = residue(term[0]);
      return combined(1, first, term.is(kAdd) ? 1 : -1, residue(term[1]));
    }
    case kMul: return residue(term[1]).constant * residue(term[0]);
    case kBitXor: return -1 * residue(term[0]) + -1;
    case kExtract: return quotient(residue(term[0]), power_of_two(term->index));
    case kConcat: {
      const Sum& high = residue(term[0]);
      return combined(power_of_two(term[1].width()), high, 1, number(term[1], false));
    }
    case kSExt: return number(term[0], true);
    default: return division(term);
  }
}

// The divisor is a positive constant. A signed quotient is rounded towards zero.
Sum Piece::division(Term term) {
  using enum smt::Op;
  const Number divisor = term[1]->value.low_word();
  const Sum dividend = number(term[0], term.is(kSDiv) || term.is(kSRem));
  const Number sign = witness_.value(dividend) < 0 ? -1 : 1;
  borders.push_back(sign * dividend);
  const Sum result = sign * quotient(sign * dividend, divisor);
  return term.is(kUDiv) || term.is(kSDiv) ? result : dividend - divisor * result;
}

// Rounds down.
Sum Piece::quotient(const Sum& dividend, Number divisor) {
  if (divisor == 1) return dividend;
  Sum whole = Sum::number(floor_div(dividend.constant, divisor));
  Sum rest = Sum::number(dividend.constant - whole.constant * divisor);
  Number common = divisor;
  for (const auto& [variable, factor] : dividend.addends) {
    if (magnitude(factor) >= divisor && factor % divisor == 0) {
      whole.addends.push_back({variable, factor / divisor});
    } else {
      rest.addends.push_back({variable, factor});
      common = gcd(common, factor);
    }
  }
  const auto [least, most] = witness_.range_of(rest);
  const Number here = floor_div(witness_.value(rest), divisor);
  if (floor_div(most, divisor) - floor_div(least, divisor) < kFewPieces ||
      (divisor >= kLargeDivisor && magnitude(here) <= kNearQuotient)) {
    const Sum remainder = rest + -times(here, divisor);
    borders.push_back(remainder);
    borders.push_back(-1 * remainder + (divisor - 1));
    return whole + here;
  }
  for (Addend& addend : rest.addends) addend.factor /= common;
  rest.constant /= common;
  return whole + Sum::of(witness_.quotient(rest, divisor / common));
}

Sum Piece::wrapped(const Sum& sum, uint32_t width, bool is_signed) {
  const Number size = power_of_two(width);
  return sum - size * quotient(sum + (is_signed ? size / 2 : 0), size);
}

}  // namespace theriac::presburger
