// What an operation does over all fillings of its operands: whether one traps, whether one breaks a flag, and
// on which bits the results disagree. Every answer is exact, since a coarser mask is another semantics.
#pragma once

#include "semantics/poison/definition.h"

namespace theriac::semantics {

template <Domain D>
typename D::Bool may_trap(D& d, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  if (!is_integer_division(op)) return d.truth(false);
  if (op == Opcode::kUDiv || op == Opcode::kURem) return is_zero(d, b.bits);
  return d.either(is_zero(d, b.bits),
                  d.both(can_be(d, a, sign_bit(d, a.bits)), is_all_ones(d, greatest(d, b))));
}

// A divisor divides all fillings if it divides the two that differ only in the lowest poison bit.
template <Domain D>
typename D::Bool may_leave_remainder(Context<D>& c, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  using Bits = typename D::Bits;
  D& d = c.d;
  const Opcode remainder = op == Opcode::kUDiv ? Opcode::kURem : Opcode::kSRem;
  const auto is_nonzero = [&](const Bits& x) { return as_bit(d, d.negate(is_zero(d, x))); };
  const auto run = [&](const Bits& x, const Bits& y) { return is_nonzero(wrapping(d, remainder, x, y)); };
  const auto of = [&](const Bits& x) {
    return c.unite({"remainder", op, {x, number(d, x, 0)}, b, run, [&] { return is_nonzero(x); }});
  };
  return is_all_ones(d, d.bit_or(of(a.bits), of(d.bit_or(a.bits, lowest_bit(d, a.mask)))));
}

// But for an exact division, if any filling breaks a flag or shifts too far, then an extreme one does.
template <Domain D>
typename D::Bool may_violate(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  constexpr Flags kSigned = Flags::kNsw | Flags::kNonNeg | Flags::kSameSign;
  D& d = c.d;
  if (is_integer_division(op.op))
    return has(op.flags, Flags::kExact) ? may_leave_remainder(c, op.op, a, b) : d.truth(false);
  Operation part = op;
  part.flags = op.flags & ~kSigned;
  auto broken = run_on(d, part, op.op == Opcode::kSub ? a.bits : greatest(d, a), greatest(d, b)).poison;
  part.flags = op.flags & kSigned;
  if (part.flags == Flags::kNone) return broken;
  for (const auto& x : {least(d, a, true), greatest(d, a, true)}) {
    for (const auto& y : {least(d, b, true), greatest(d, b, !is_shift(op.op))})
      broken = d.either(broken, run_on(d, part, x, y).poison);
  }
  return broken;
}

template <Domain D>
typename D::Bits sum_spread(D& d, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  const bool adds = op == Opcode::kAdd;
  const auto low = wrapping(d, op, a.bits, adds ? b.bits : greatest(d, b));
  const auto high = wrapping(d, op, greatest(d, a), adds ? greatest(d, b) : b.bits);
  return d.bit_or(d.bit_xor(low, high), d.bit_or(a.mask, b.mask));
}

template <Domain D>
typename D::Bits shift_spread(Context<D>& c, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  D& d = c.d;
  auto bits = wrapping(d, op, a.mask, b.bits);
  if (c.known(b.mask) == WideInt(d.width(b.mask), 0)) return bits;
  const auto first = wrapping(d, op, a.bits, b.bits);
  for (uint32_t i = 0; i < d.width(a.bits); ++i) {
    const auto amount = number(d, a.bits, i);
    const auto changed =
        d.bit_or(wrapping(d, op, a.mask, amount), d.bit_xor(wrapping(d, op, a.bits, amount), first));
    bits = d.bit_or(bits, only_if(d, can_be(d, b, amount), changed));
  }
  return bits;
}

template <Domain D>
typename D::Bool comparison_varies(D& d, Predicate p, const Masked<D>& a, const Masked<D>& b) {
  if (is_equality(p)) {
    const auto known = d.bit_not(d.bit_or(a.mask, b.mask));
    return d.both(has_poison(d, a, b), is_zero(d, d.bit_and(d.bit_xor(a.bits, b.bits), known)));
  }
  const bool sign = is_signed(p);
  return differ(d, as_bit(d, compare_integers(d, p, least(d, a, sign), greatest(d, b, sign))),
                as_bit(d, compare_integers(d, p, greatest(d, a, sign), least(d, b, sign))));
}

// The bits on which products, quotients or remainders may disagree, by their range and their low zeros.
template <Domain D>
typename D::Bits product_ceiling(D& d, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  const auto x = greatest(d, a);
  const auto y = greatest(d, b);
  if (op == Opcode::kMul) {
    const auto steps = d.bit_or(d.mul(a.mask, lowest_bit(d, y)), d.mul(b.mask, lowest_bit(d, x)));
    const auto range = smear_down(d, d.bit_xor(d.mul(a.bits, b.bits), d.mul(x, y)));
    return d.bit_and(smear_up(d, steps), d.bit_or(range, all_if(d, d.product_overflows(x, y, false), x)));
  }
  const bool is_signed = op == Opcode::kSDiv || op == Opcode::kSRem;
  const auto any_sign = all_if(d, is_signed ? is_negative(d, d.bit_or(x, y)) : d.truth(false), x);
  if (op == Opcode::kUDiv || op == Opcode::kSDiv)
    return d.bit_or(any_sign, smear_down(d, d.bit_xor(d.udiv(a.bits, y), d.udiv(x, b.bits))));
  const auto range = d.bit_and(smear_down(d, x), smear_down(d, d.sub(y, number(d, y, 1))));
  return d.bit_and(d.bit_or(any_sign, range), d.bit_or(a.mask, smear_up(d, y)));
}

// The poison bits of a product, quotient or remainder.
template <Domain D>
typename D::Bits product_spread(Context<D>& c, Opcode op, const Masked<D>& a, const Masked<D>& b) {
  using Bits = typename D::Bits;
  D& d = c.d;
  const auto plain = [&](const Masked<D>& x) {
    return c.known(x.mask) == WideInt(d.width(x.mask), 0) ? c.known(x.bits) : std::nullopt;
  };
  if (op == Opcode::kMul && plain(a) && !plain(b)) return product_spread(c, op, b, a);
  if (const std::optional<WideInt> n = plain(b)) {
    const bool only_moves_bits =
        op == Opcode::kSDiv || op == Opcode::kSRem ? n->is_one() : n->popcount() <= 1;
    if (only_moves_bits) return wrapping(d, op, a.mask, b.bits);
    if (op == Opcode::kMul && n->is_all_ones()) return sum_spread(d, Opcode::kSub, {b.mask, b.mask}, a);
  }
  const Bits first = wrapping(d, op, a.bits, b.bits);
  const auto run = [&](const Bits& x, const Bits& y) { return d.bit_xor(wrapping(d, op, x, y), first); };
  // An unknown power of two only moves the mask too.
  const auto unless_moved = [&](const Masked<D>& x, const Masked<D>& y, const Bits& otherwise) {
    const auto only_moves_bits = d.both(is_zero(d, y.mask), d.equal(y.bits, lowest_bit(d, y.bits)));
    return d.choose(only_moves_bits, wrapping(d, op, x.mask, y.bits), otherwise);
  };
  const auto ceiling = [&] {
    Bits bits = only_if(d, has_poison(d, a, b), product_ceiling(d, op, a, b));
    if (op != Opcode::kSDiv && op != Opcode::kSRem) bits = unless_moved(a, b, bits);
    return op == Opcode::kMul ? unless_moved(b, a, bits) : bits;
  };
  return c.unite({"spread", op, a, b, run, ceiling});
}

// The spread: the bits on which the results of two fillings disagree. None may trap or shift too far.
template <Domain D>
typename D::Bits spread(Context<D>& c, const Operation& op, const Masked<D>& a, const Masked<D>& b) {
  D& d = c.d;
  if (is_cast(op.op)) return integer_cast(d, op, a.mask).bits;
  if (is_shift(op.op)) return shift_spread(c, op.op, a, b);
  auto either = d.bit_or(a.mask, b.mask);
  switch (op.op) {
    case Opcode::kICmp: return as_bit(d, comparison_varies(d, op.predicate, a, b));
    case Opcode::kAnd: return d.bit_and(either, d.bit_and(greatest(d, a), greatest(d, b)));
    case Opcode::kOr: return d.bit_and(either, d.bit_not(d.bit_or(a.bits, b.bits)));
    case Opcode::kXor: return either;
    case Opcode::kAdd:
    case Opcode::kSub: return sum_spread(d, op.op, a, b);
    default: return product_spread(c, op.op, a, b);
  }
}

}  // namespace theriac::semantics
