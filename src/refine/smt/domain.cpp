#include "refine/smt/domain.h"

#include <bit>

#include "refine/smt/model.h"
#include "semantics/floats.h"

namespace theriac::smt {
namespace {

Term size_of(Term real) { return extract(real, 0, real.width() - 1); }
Term sign_of(Term real) { return bit(real, real.width() - 1); }

std::optional<WideInt> true_value(Role role, FloatOp op, uint32_t width, std::span<const WideInt> in) {
  for (const WideInt& bits : in) {
    if (op.kind != FloatOp::Kind::kFromInteger && !Float(op.format, bits).is_computable())
      return std::nullopt;
  }
  if (role == Role::kOpaqueRemainder) return Float(op.format, in[0]).remainder({op.format, in[1]}).bits();
  return compute({.op = Op::kFloat, .width = width, .index = std::bit_cast<uint32_t>(op)}, in);
}

}  // namespace

bool is_opaque(Term term) {
  const Role role = term->table->role(term);
  return role == Role::kOpaqueFloat || role == Role::kOpaqueRemainder;
}

std::optional<WideInt> opaque_value(Term term, std::span<const WideInt> operands) {
  const auto op = std::bit_cast<FloatOp>(static_cast<uint32_t>(operands[0].low_word()));
  return true_value(term->table->role(term), op, term.width(), operands.subspan(1));
}

// A solver takes minutes to see that `a - a / b * b` is the remainder.
Term TermDomain::sub(Term a, Term b) {
  for (size_t i = 0; b.is(Op::kMul) && i < 2; ++i) {
    const Term quotient = b[i];
    if ((quotient.is(Op::kUDiv) || quotient.is(Op::kSDiv)) && quotient[0] == a && quotient[1] == b[1 - i])
      return binary(quotient.is(Op::kUDiv) ? Op::kURem : Op::kSRem, a, quotient[1]);
  }
  return a - b;
}

Term TermDomain::product_overflows(Term a, Term b, bool is_signed) {
  const uint32_t width = a.width();
  if (a.is_constant()) std::swap(a, b);
  if (b.is_zero()) return truth(false);
  if (b.is_constant() && !(is_signed && b->value.is_negative())) {
    const WideInt& factor = b->value;
    // As for a shift, so that the two get the same term.
    if (factor.is_power_of_two()) {
      const Term amount = a.number(factor.trailing_zeros());
      return !equal(a, is_signed ? ashr(a * b, amount) : lshr(a * b, amount));
    }
    if (!is_signed) return ult(constant(WideInt::all_ones(width).udiv(factor)), a);
    return slt(constant(WideInt::signed_max(width).sdiv(factor)), a) ||
           slt(a, constant(WideInt::signed_min(width).sdiv(factor)));
  }
  const auto widen = [&](Term x) { return is_signed ? sext(x, 2 * width) : zext(x, 2 * width); };
  return !equal(widen(a * b), widen(a) * widen(b));
}

Term TermDomain::popcount(Term a) {
  const auto narrow = static_cast<uint32_t>(std::bit_width(a.width()));
  Term count = a->table->number(narrow, 0);
  for (uint32_t i = 0; i < a.width(); ++i) count = count + zext(extract(a, i, 1), narrow);
  return zext(count, a.width());
}

Term TermDomain::leading_zeros(Term a) {
  Term count = a.number(a.width());
  for (uint32_t i = 0; i < a.width(); ++i) count = ite(bit(a, i), a.number(a.width() - 1 - i), count);
  return count;
}

Term TermDomain::trailing_zeros(Term a) {
  Term count = a.number(a.width());
  for (uint32_t i = a.width(); i-- > 0;) count = ite(bit(a, i), a.number(i), count);
  return count;
}

Term TermDomain::reverse(Term a, uint32_t group) {
  Term result = extract(a, a.width() - group, group);
  for (uint32_t low = a.width() - group; low > 0; low -= group)
    result = concat(extract(a, low - group, group), result);
  return result;
}

// The first operand of the function says which operation it is.
Term TermDomain::opaque(Role role, FloatOp op, uint32_t width, std::initializer_list<Term> operands) {
  std::vector<Term> all = {terms_.number(32, std::bit_cast<uint32_t>(op))};
  std::vector<WideInt> numbers;
  for (const Term operand : operands) {
    all.push_back(operand);
    if (operand.is_constant()) numbers.push_back(operand->value);
    is_approximate_ |= operand.has(kSourceChoice);
  }
  const std::optional<WideInt> value =
      numbers.size() == operands.size() ? true_value(role, op, width, numbers) : std::nullopt;
  return value ? constant(*value) : terms_.symbol({role}, width, all);
}

Term TermDomain::apply(FloatOp op, uint32_t width, std::initializer_list<Term> operands) {
  const bool has_x87 = op.format == FloatFormat::kX87 || (op.kind == FloatOp::Kind::kConvert && width == 80);
  if (has_x87) return opaque(Role::kOpaqueFloat, op, width, operands);
  Term result = make(Op::kFloat, width, std::bit_cast<uint32_t>(op), operands);
  if (!rounding.exists() || op.kind == FloatOp::Kind::kRound || op.kind == FloatOp::Kind::kToInteger)
    return result;
  while (Rounding(op.rounding++) != Rounding::kUp) {
    const Term applies = equal(rounding, rounding.number(op.rounding));
    if (!applies.is_false())
      result = ite(applies, make(Op::kFloat, width, std::bit_cast<uint32_t>(op), operands), result);
  }
  return result;
}

// The sign is worked out apart, so that negated operands give the same term for the size.
Term TermDomain::product(FloatOp op, Term a, Term b) {
  const uint32_t width = a.width();
  // Rounding up or down depends on the sign.
  if (rounding.exists() && !rounding.is_zero())
    return op.kind == FloatOp::Kind::kMul ? commuted(op, a, b) : apply(op, width, {a, b});
  const Term x = zext(size_of(a), width);
  const Term y = zext(size_of(b), width);
  const Term size = op.kind == FloatOp::Kind::kMul ? commuted(op, x, y) : apply(op, width, {x, y});
  const Term is_negative = !equal(sign_of(a), sign_of(b)) && !semantics::is_nan(*this, op.format, size);
  return concat(semantics::as_bit(*this, is_negative), size_of(size));
}

Term TermDomain::frem(FloatFormat f, Term a, Term b) {
  return opaque(Role::kOpaqueRemainder, {FloatOp::Kind::kDiv, f}, a.width(), {a, b});
}

Term TermDomain::float_less(FloatFormat f, Term a, Term b) {
  const Term x = size_of(a);
  const Term y = size_of(b);
  const Term is_ordered = !semantics::is_nan(*this, f, a) && !semantics::is_nan(*this, f, b);
  return is_ordered &&
         ite(sign_of(a), ite(sign_of(b), ult(y, x), !(is_zero(x) && is_zero(y))), !sign_of(b) && ult(x, y));
}

Term TermDomain::float_equal(FloatFormat f, Term a, Term b) {
  if (a->id > b->id) std::swap(a, b);
  return (equal(a, b) && !semantics::is_nan(*this, f, a)) || (is_zero(size_of(a)) && is_zero(size_of(b)));
}

Term TermDomain::from_integer(FloatFormat f, Term a, bool is_signed) {
  if (a.is(Op::kConcat) && a[0].is_zero()) return from_integer(f, a[1], false);
  if (a.is(Op::kSExt) && is_signed) return from_integer(f, a[0], true);
  return apply({FloatOp::Kind::kFromInteger, f, is_signed}, float_width(f), {a});
}

// Floats of one sign are ordered like their bits.
Term TermDomain::fits_integer(FloatFormat f, Term a, uint32_t width, bool is_signed) {
  const auto size = [&](const WideInt& number) {
    return Float::from_integer(f, number, false).bits().trunc(a.width() - 1);
  };
  const WideInt limit = WideInt::one_bit(width + 1, is_signed ? width - 1 : width);
  const WideInt one(width + 1, 1);
  // The least size at which a negative number rounds to less than the minimum.
  WideInt negative_limit = size(is_signed ? limit + one : one);
  const bool is_finite = !Float::from_integer(f, limit, false).is_infinite();
  if (is_signed && is_finite && negative_limit == size(limit))
    negative_limit = negative_limit + WideInt(a.width() - 1, 1);
  return ult(size_of(a), ite(sign_of(a), constant(negative_limit), constant(size(limit))));
}

Term TermDomain::to_integer(FloatFormat f, Term a, uint32_t width, bool is_signed) {
  return ite(fits_integer(f, a, width, is_signed),
             apply({FloatOp::Kind::kToInteger, f, is_signed}, width, {a}), terms_.number(width, 0));
}

}  // namespace theriac::smt
