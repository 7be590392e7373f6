// The domain of terms, over which the templates of src/semantics build formulas.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "base/float.h"
#include "refine/smt/term.h"

namespace theriac::smt {

inline constexpr uint32_t kRoundingWidth = 3;

// Whether the term is a float operation that the solver lacks, and sees as an unknown function.
bool is_opaque(Term term);
// What that function really gives for these operands. Nothing for an invalid `x86_fp80`.
std::optional<WideInt> opaque_value(Term term, std::span<const WideInt> operands);

// See semantics::ConcreteDomain for what each primitive means.
class TermDomain {
 public:
  using Bits = Term;
  using Bool = Term;

  explicit TermDomain(Terms& terms) : terms_(terms) {}

  // Whether, since the last call, an opaque operation was applied to a choice of the source. The search makes
  // the others exact.
  bool take_approximation() { return std::exchange(is_approximate_, false); }

  Term constant(const WideInt& value) { return terms_.constant(value); }
  static uint32_t width(Term a) { return a.width(); }

  Term truth(bool value) { return terms_.truth(value); }
  static Term negate(Term a) { return !a; }
  static Term both(Term a, Term b) { return a && b; }
  static Term either(Term a, Term b) { return a || b; }
  static Term choose(Term condition, Term a, Term b) { return ite(condition, a, b); }

  static Term equal(Term a, Term b) { return smt::equal(a, b); }
  static Term ult(Term a, Term b) { return smt::ult(a, b); }
  static Term slt(Term a, Term b) { return smt::slt(a, b); }

  static Term add(Term a, Term b) { return a + b; }
  static Term sub(Term a, Term b);
  static Term mul(Term a, Term b) { return a * b; }
  Term product_overflows(Term a, Term b, bool is_signed);
  static Term udiv(Term a, Term b) { return binary(Op::kUDiv, a, b); }
  static Term sdiv(Term a, Term b) { return binary(Op::kSDiv, a, b); }
  static Term urem(Term a, Term b) { return binary(Op::kURem, a, b); }
  static Term srem(Term a, Term b) { return binary(Op::kSRem, a, b); }
  static Term shl(Term a, Term b) { return binary(Op::kShl, a, b); }
  static Term lshr(Term a, Term b) { return binary(Op::kLShr, a, b); }
  static Term ashr(Term a, Term b) { return binary(Op::kAShr, a, b); }
  static Term bit_and(Term a, Term b) { return a & b; }
  static Term bit_or(Term a, Term b) { return a | b; }
  static Term bit_xor(Term a, Term b) { return a ^ b; }
  static Term bit_not(Term a) { return ~a; }

  static Term zext(Term a, uint32_t width) { return smt::zext(a, width); }
  static Term sext(Term a, uint32_t width) { return smt::sext(a, width); }
  static Term trunc(Term a, uint32_t width) { return extract(a, 0, width); }

  static Term popcount(Term a);
  static Term leading_zeros(Term a);
  static Term trailing_zeros(Term a);
  static Term reverse(Term a, uint32_t group);

  Term fadd(FloatFormat f, Term a, Term b) { return commuted({FloatOp::Kind::kAdd, f}, a, b); }
  Term fsub(FloatFormat f, Term a, Term b) {
    return fadd(f, a, b ^ constant(WideInt::signed_min(b.width())));
  }
  Term fmul(FloatFormat f, Term a, Term b) { return product({FloatOp::Kind::kMul, f}, a, b); }
  Term fdiv(FloatFormat f, Term a, Term b) { return product({FloatOp::Kind::kDiv, f}, a, b); }
  Term frem(FloatFormat f, Term a, Term b);
  Term fma(FloatFormat f, Term a, Term b, Term c) {
    if (a->id > b->id) std::swap(a, b);
    return apply({FloatOp::Kind::kFma, f}, a.width(), {a, b, c});
  }
  Term sqrt(FloatFormat f, Term a) { return apply({FloatOp::Kind::kSqrt, f}, a.width(), {a}); }
  Term round(FloatFormat f, Term a, Rounding mode) {
    return apply({FloatOp::Kind::kRound, f, static_cast<uint8_t>(mode)}, a.width(), {a});
  }
  Term float_less(FloatFormat f, Term a, Term b);
  Term float_equal(FloatFormat f, Term a, Term b);
  Term convert(FloatFormat from, Term a, FloatFormat to) {
    return apply({FloatOp::Kind::kConvert, from, static_cast<uint8_t>(to)}, float_width(to), {a});
  }
  Term from_integer(FloatFormat f, Term a, bool is_signed);
  Term fits_integer(FloatFormat f, Term a, uint32_t width, bool is_signed);
  Term to_integer(FloatFormat f, Term a, uint32_t width, bool is_signed);

  // The Rounding of arithmetic and of conversions to a float. Without one, they round to nearest.
  Term rounding;

 private:
  Term opaque(Role role, FloatOp op, uint32_t width, std::initializer_list<Term> operands);
  Term apply(FloatOp op, uint32_t width, std::initializer_list<Term> operands);
  Term product(FloatOp op, Term a, Term b);
  Term commuted(FloatOp op, Term a, Term b) {
    return a->id < b->id ? apply(op, a.width(), {a, b}) : apply(op, a.width(), {b, a});
  }

  Terms& terms_;
  bool is_approximate_ = false;
};

}  // namespace theriac::smt
