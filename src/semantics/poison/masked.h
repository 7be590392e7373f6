// Integers with poison bits. A filling of one replaces each poison bit by 0 or 1.
#pragma once

#include "semantics/domain.h"

namespace theriac::semantics {

template <Domain D>
struct Masked {
  bool operator==(const Masked&) const = default;

  typename D::Bits bits;  // zero under the mask, and so the least filling
  typename D::Bits mask;
};

template <Domain D>
Masked<D> masked(D& d, const typename D::Bits& bits, const typename D::Bits& mask) {
  return {d.bit_and(bits, d.bit_not(mask)), mask};
}

// All ones if the condition holds, and otherwise zero.
template <Domain D>
typename D::Bits all_if(D& d, const typename D::Bool& condition, const typename D::Bits& like) {
  return d.choose(condition, number(d, like, -1), number(d, like, 0));
}

template <Domain D>
typename D::Bits only_if(D& d, const typename D::Bool& condition, const typename D::Bits& bits) {
  return d.choose(condition, bits, number(d, bits, 0));
}

template <Domain D>
typename D::Bool is_all_ones(D& d, const typename D::Bits& a) {
  return d.equal(a, number(d, a, -1));
}

template <Domain D>
typename D::Bool has_poison(D& d, const Masked<D>& a) {
  return d.negate(is_zero(d, a.mask));
}

template <Domain D>
typename D::Bool has_poison(D& d, const Masked<D>& a, const Masked<D>& b) {
  return d.either(has_poison(d, a), has_poison(d, b));
}

template <Domain D>
typename D::Bool can_be(D& d, const Masked<D>& a, const typename D::Bits& filling) {
  return d.equal(d.bit_and(filling, d.bit_not(a.mask)), a.bits);
}

template <Domain D>
typename D::Bits greatest(D& d, const Masked<D>& a, bool is_signed = false) {
  return d.bit_or(a.bits, is_signed ? d.bit_and(a.mask, d.bit_not(sign_bit(d, a.bits))) : a.mask);
}

template <Domain D>
typename D::Bits least(D& d, const Masked<D>& a, bool is_signed) {
  return is_signed ? d.bit_or(a.bits, d.bit_and(a.mask, sign_bit(d, a.bits))) : a.bits;
}

template <Domain D>
typename D::Bits lowest_bit(D& d, const typename D::Bits& a) {
  return d.bit_and(a, d.sub(number(d, a, 0), a));
}

// The lowest set bit and all above it.
template <Domain D>
typename D::Bits smear_up(D& d, const typename D::Bits& a) {
  return d.bit_or(a, d.sub(number(d, a, 0), a));
}

// The highest set bit and all below it.
template <Domain D>
typename D::Bits smear_down(D& d, typename D::Bits a) {
  for (uint32_t step = 1; step < d.width(a); step *= 2) a = d.bit_or(a, d.lshr(a, number(d, a, step)));
  return a;
}

}  // namespace theriac::semantics
