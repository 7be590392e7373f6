// The operation is done in fp128, which has more than twice the precision. A product is exact there, and a
// quotient or root that is not exact is neither a narrow float nor halfway between two. A sum needs its error
// too, which Knuth's TwoSum gives. The nearest narrow float is then moved by one place if the mode says so.
#include "refine/smt/rounding.h"

#include "base/float.h"

namespace theriac::smt {
namespace {

constexpr FloatFormat kWide = FloatFormat::kQuad;

// The true result is `value + error`.
struct WideResult {
  Float value;
  Float error = Float(kWide, WideInt(float_width(kWide), 0));
};

WideResult two_sum(const Float& a, const Float& b, Rounding mode) {
  const Float sum = a + b;
  if (sum.is_nan() || sum.is_infinite()) return {sum};
  // Rounding down makes a zero negative unless both terms are positive.
  if (sum.is_zero() && mode == Rounding::kDown) return {sum.with_sign(a.is_negative() || b.is_negative())};
  const Float b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

WideResult compute_wide(FloatOp op, std::span<const WideInt> in) {
  using enum FloatOp::Kind;
  const auto wide = [&](size_t i) { return Float(op.format, in[i]).convert(kWide); };
  switch (op.kind) {
    case kAdd: return two_sum(wide(0), wide(1), Rounding(op.rounding));
    case kSub: return two_sum(wide(0), -wide(1), Rounding(op.rounding));
    case kFma: return two_sum(wide(0) * wide(1), wide(2), Rounding(op.rounding));
    case kMul: return {wide(0) * wide(1)};
    case kDiv: return {wide(0) / wide(1)};
    case kSqrt: return {wide(0).sqrt()};
    case kFromInteger: return {Float::from_integer(kWide, in[0], op.detail != 0)};
    default: return {wide(0)};
  }
}

}  // namespace

WideInt compute_rounded(FloatOp op, std::span<const WideInt> operands) {
  const FloatFormat format = op.kind == FloatOp::Kind::kConvert ? FloatFormat(op.detail) : op.format;
  const auto [value, error] = compute_wide(op, operands);
  if (value.is_nan()) return Float::preferred_nan(format).bits();
  const Float nearest = value.convert(format);
  // How the size of the true result compares with a number that is not negative.
  const auto size_against = [&](const Float& size) {
    const FloatOrder order = value.with_sign(false).compare(size);
    if (order != FloatOrder::kEqual || error.is_zero()) return order;
    return error.is_negative() == value.is_negative() ? FloatOrder::kGreater : FloatOrder::kLess;
  };
  const auto size_of = [&](const WideInt& bits) {
    return Float(format, bits).with_sign(false).convert(kWide);
  };
  const FloatOrder order = size_against(size_of(nearest.bits()));
  if (order == FloatOrder::kEqual) return nearest.bits();

  const WideInt one(nearest.bits().width(), 1);
  const WideInt inner = order == FloatOrder::kLess ? nearest.bits() - one : nearest.bits();
  const WideInt outer = inner + one;
  const auto mode = Rounding(op.rounding);
  if (mode == Rounding::kNearestAway) {
    // Past the largest number, the next would lie as far above it as the one before lies below.
    const Float step = Float(format, outer).is_infinite() ? size_of(inner) - size_of(inner - one)
                                                          : size_of(outer) - size_of(inner);
    const Float halfway = size_of(inner) + step / Float::from_double(2).convert(kWide);
    return size_against(halfway) == FloatOrder::kLess ? inner : outer;
  }
  return mode == (value.is_negative() ? Rounding::kDown : Rounding::kUp) ? outer : inner;
}

}  // namespace theriac::smt
