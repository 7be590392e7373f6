// What the definitions of the operations are written in. The folder and the interpreter compute with
// numbers (ConcreteDomain); an encoder builds solver terms. Primitives are total, as in SMT-LIB.
#pragma once

#include <concepts>
#include <cstdint>

#include "base/float.h"
#include "base/wide_int.h"

namespace theriac::semantics {

// ConcreteDomain lists every primitive; this names the core of them.
template <typename D>
concept Domain = requires(D& d, const typename D::Bits& bits, const typename D::Bool& condition) {
  { d.constant(WideInt()) } -> std::same_as<typename D::Bits>;
  { d.truth(true) } -> std::same_as<typename D::Bool>;
  { d.width(bits) } -> std::same_as<uint32_t>;
  { d.add(bits, bits) } -> std::same_as<typename D::Bits>;
  { d.equal(bits, bits) } -> std::same_as<typename D::Bool>;
  { d.choose(condition, bits, bits) } -> std::same_as<typename D::Bits>;
};

// One element of a value. The bits of a poison lane mean nothing.
template <Domain D>
struct Lane {
  typename D::Bits bits;
  typename D::Bool poison;
};

template <Domain D>
struct Outcome {
  typename D::Bits bits;
  typename D::Bool poison;
  typename D::Bool ub;
};

template <Domain D>
typename D::Bits number(D& d, const typename D::Bits& like, int64_t value) {
  return d.constant(WideInt::from_signed(d.width(like), value));
}

template <Domain D>
typename D::Bool is_zero(D& d, const typename D::Bits& a) {
  return d.equal(a, number(d, a, 0));
}

template <Domain D>
typename D::Bool is_negative(D& d, const typename D::Bits& a) {
  return d.slt(a, number(d, a, 0));
}

template <Domain D>
typename D::Bool differ(D& d, const typename D::Bits& a, const typename D::Bits& b) {
  return d.negate(d.equal(a, b));
}

template <Domain D>
typename D::Bits sign_bit(D& d, const typename D::Bits& like) {
  return d.constant(WideInt::signed_min(d.width(like)));
}

template <Domain D>
typename D::Bits as_bit(D& d, const typename D::Bool& condition) {
  return d.choose(condition, d.constant(WideInt(1, 1)), d.constant(WideInt(1, 0)));
}

template <Domain D>
typename D::Bits resize(D& d, const typename D::Bits& a, uint32_t width) {
  if (width == d.width(a)) return a;
  return width > d.width(a) ? d.zext(a, width) : d.trunc(a, width);
}

}  // namespace theriac::semantics
