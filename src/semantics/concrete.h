// The domain of plain numbers.
#pragma once

#include <cstdint>

#include "base/float.h"
#include "base/wide_int.h"

namespace theriac::semantics {

struct ConcreteDomain {
  using Bits = WideInt;
  using Bool = bool;

  static Bits constant(WideInt value) { return value; }
  static uint32_t width(const Bits& a) { return a.width(); }

  static bool truth(bool value) { return value; }
  static bool negate(bool a) { return !a; }
  static bool both(bool a, bool b) { return a && b; }
  static bool either(bool a, bool b) { return a || b; }
  static Bits choose(bool condition, const Bits& a, const Bits& b) { return condition ? a : b; }

  static bool equal(const Bits& a, const Bits& b) { return a == b; }
  static bool ult(const Bits& a, const Bits& b) { return a.ult(b); }
  static bool slt(const Bits& a, const Bits& b) { return a.slt(b); }

  static Bits add(const Bits& a, const Bits& b) { return a + b; }
  static Bits sub(const Bits& a, const Bits& b) { return a - b; }
  static Bits mul(const Bits& a, const Bits& b) { return a * b; }
  static bool product_overflows(const Bits& a, const Bits& b, bool is_signed) {
    const auto widen = [&](const Bits& x) {
      return is_signed ? x.sext(2 * x.width()) : x.zext(2 * x.width());
    };
    return widen(a * b) != widen(a) * widen(b);
  }
  static Bits udiv(const Bits& a, const Bits& b) { return a.udiv(b); }
  static Bits sdiv(const Bits& a, const Bits& b) { return a.sdiv(b); }
  static Bits urem(const Bits& a, const Bits& b) { return a.urem(b); }
  static Bits srem(const Bits& a, const Bits& b) { return a.srem(b); }
  static Bits shl(const Bits& a, const Bits& b) { return a.shl(b.clamped(a.width())); }
  static Bits lshr(const Bits& a, const Bits& b) { return a.lshr(b.clamped(a.width())); }
  static Bits ashr(const Bits& a, const Bits& b) { return a.ashr(b.clamped(a.width())); }
  static Bits bit_and(const Bits& a, const Bits& b) { return a & b; }
  static Bits bit_or(const Bits& a, const Bits& b) { return a | b; }
  static Bits bit_xor(const Bits& a, const Bits& b) { return a ^ b; }
  static Bits bit_not(const Bits& a) { return ~a; }

  static Bits zext(const Bits& a, uint32_t width) { return a.zext(width); }
  static Bits sext(const Bits& a, uint32_t width) { return a.sext(width); }
  static Bits trunc(const Bits& a, uint32_t width) { return a.trunc(width); }

  // Counts have the width of their operand.
  static Bits popcount(const Bits& a) { return {a.width(), a.popcount()}; }
  static Bits leading_zeros(const Bits& a) { return {a.width(), a.leading_zeros()}; }
  static Bits trailing_zeros(const Bits& a) { return {a.width(), a.trailing_zeros()}; }
  static Bits reverse(const Bits& a, uint32_t group) { return a.reversed(group); }

  // Floats are their bits, and must be computable (see Float). Which NaN results is the domain's choice.
  static Bits fadd(FloatFormat f, const Bits& a, const Bits& b) { return (Float(f, a) + Float(f, b)).bits(); }
  static Bits fsub(FloatFormat f, const Bits& a, const Bits& b) { return (Float(f, a) - Float(f, b)).bits(); }
  static Bits fmul(FloatFormat f, const Bits& a, const Bits& b) { return (Float(f, a) * Float(f, b)).bits(); }
  static Bits fdiv(FloatFormat f, const Bits& a, const Bits& b) { return (Float(f, a) / Float(f, b)).bits(); }
  static Bits frem(FloatFormat f, const Bits& a, const Bits& b) {
    return Float(f, a).remainder({f, b}).bits();
  }
  static Bits fma(FloatFormat f, const Bits& a, const Bits& b, const Bits& c) {
    return Float(f, a).fused_multiply_add({f, b}, {f, c}).bits();
  }
  static Bits sqrt(FloatFormat f, const Bits& a) { return Float(f, a).sqrt().bits(); }
  static Bits round(FloatFormat f, const Bits& a, Rounding mode) {
    return Float(f, a).round_to_integral(mode).bits();
  }
  static bool float_less(FloatFormat f, const Bits& a, const Bits& b) {
    return Float(f, a).compare({f, b}) == FloatOrder::kLess;
  }
  static bool float_equal(FloatFormat f, const Bits& a, const Bits& b) {
    return Float(f, a).compare({f, b}) == FloatOrder::kEqual;
  }
  static Bits convert(FloatFormat from, const Bits& a, FloatFormat to) {
    return Float(from, a).convert(to).bits();
  }
  static Bits from_integer(FloatFormat f, const Bits& a, bool is_signed) {
    return Float::from_integer(f, a, is_signed).bits();
  }
  // Rounding toward zero. The bits mean nothing unless the result fits.
  static bool fits_integer(FloatFormat f, const Bits& a, uint32_t width, bool is_signed) {
    return Float(f, a).to_integer(width, is_signed).has_value();
  }
  static Bits to_integer(FloatFormat f, const Bits& a, uint32_t width, bool is_signed) {
    return Float(f, a).to_integer(width, is_signed).value_or(WideInt(width, 0));
  }
};

}  // namespace theriac::semantics
