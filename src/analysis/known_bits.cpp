#include "analysis/known_bits.h"

#include <algorithm>

namespace theriac {
namespace {

// A bit of the sum is known where the least and the greatest operands agree on the carry into it.
KnownBits sum(const KnownBits& a, const KnownBits& b, bool carry) {
  const WideInt carry_in(a.width(), carry ? 1 : 0);
  const WideInt least = a.ones + b.ones + carry_in;
  const WideInt most = ~a.zeros + ~b.zeros + carry_in;
  const WideInt known = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(least ^ most);
  return {~least & known, least & known};
}

KnownBits shift(Opcode op, const KnownBits& a, const KnownBits& b) {
  const uint32_t width = a.width();
  const uint32_t amount = b.ones.clamped(width - 1);
  if (!b.is_constant()) {
    return {WideInt::low_ones(width, op == Opcode::kShl ? a.trailing_zeros() + amount : 0),
            WideInt(width, 0)};
  }
  if (op == Opcode::kShl) return {~(~a.zeros).shl(amount), a.ones.shl(amount)};
  if (op == Opcode::kLShr) return {~(~a.zeros).lshr(amount), a.ones.lshr(amount)};
  return {a.zeros.ashr(amount), a.ones.ashr(amount)};
}

}  // namespace

KnownBits KnownBits::of(const IntRange& range) {
  const WideInt least = range.umin();
  const WideInt common = WideInt::high_ones(range.width(), (least ^ range.umax()).leading_zeros());
  return {~least & common, least & common};
}

KnownBits KnownBits::binary(Opcode op, const KnownBits& a, const KnownBits& b) {
  const uint32_t width = a.width();
  switch (op) {
    case Opcode::kAdd: return sum(a, b, false);
    case Opcode::kSub: return sum(a, {b.ones, b.zeros}, true);
    case Opcode::kMul:
      return {WideInt::low_ones(width, a.trailing_zeros() + b.trailing_zeros()), WideInt(width, 0)};
    case Opcode::kAnd: return {a.zeros | b.zeros, a.ones & b.ones};
    case Opcode::kOr: return {a.zeros & b.zeros, a.ones | b.ones};
    case Opcode::kXor:
      return {(a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros)};
    default: return is_shift(op) ? shift(op, a, b) : unknown(width);
  }
}

}  // namespace theriac
