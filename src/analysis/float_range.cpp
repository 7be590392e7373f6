#include "analysis/float_range.h"

#include <algorithm>
#include <cmath>

#include "analysis/float_classes.h"
#include "ir/views.h"

namespace theriac {
namespace {

constexpr unsigned kMaxDepth = 6;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr FloatRange kNotBelowZero = {.low = 0};
constexpr FloatRange kOnlyNan = {.low = kInfinity, .high = -kInfinity};

constexpr bool includes(Predicate outcomes, Predicate outcome) {
  return common_outcomes(outcomes, outcome) == outcome;
}

FloatRange hull_of(const FloatRange& a, const FloatRange& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

bool is_finite(const FloatRange& range) { return range.low != -kInfinity && range.high != kInfinity; }

// A wider format has finite numbers beyond those of the bounds.
double largest_finite(FloatFormat format) {
  if (float_width(format) > float_width(FloatFormat::kDouble)) return kInfinity;
  return Float(format, Float::infinity(format).bits() - WideInt(float_width(format), 1)).to_double();
}

// The operand that is no NaN is the result, unless the other is a signaling NaN.
FloatRange range_of_extreme(Intrinsic id, const FloatRange& a, const FloatRange& b) {
  using enum Intrinsic;
  const bool is_max = id == kMaxNum || id == kMaximum || id == kMaximumNum;
  const auto pick = [&](double x, double y) { return is_max ? std::max(x, y) : std::min(x, y); };
  FloatRange range = {pick(a.low, b.low), pick(a.high, b.high), a.may_be_nan || b.may_be_nan};
  if (id == kMinimum || id == kMaximum) return range;
  if (a.may_be_nan) range = hull_of(range, b);
  if (b.may_be_nan) range = hull_of(range, a);
  if (id == kMinimumNum || id == kMaximumNum) range.may_be_nan = a.may_be_nan && b.may_be_nan;
  return range;
}

FloatRange range_of_constant(const Function& fn, Value constant) {
  if (fn.constants().kind(constant) == ConstantKind::kAggregate) {
    FloatRange range = {kInfinity, -kInfinity, false};
    for (const Value lane : fn.constants()[constant].operands) {
      if (!fn.constants().is_poison(lane)) range = hull_of(range, range_of_constant(fn, lane));
    }
    return range;
  }
  const std::optional<Float> number = float_constant(fn, constant);
  if (!number) return {};
  if (number->is_nan()) return kOnlyNan;
  const double nearest = number->to_double();
  FloatRange range = {nearest, nearest, false};
  if (!number->convert_exactly(FloatFormat::kDouble))
    range = {std::nextafter(nearest, -kInfinity), std::nextafter(nearest, kInfinity), false};
  // A function may be compiled to read subnormal inputs as zero.
  if (number->is_subnormal()) range = {std::min(range.low, 0.0), std::max(range.high, 0.0), false};
  return range;
}

// Rounding never takes an integer beyond the next power of two, unless that is too large for the format.
FloatRange range_of_conversion(const Function& fn, UnaryRef cast) {
  constexpr uint32_t kHalfExponentLimit = 15;
  constexpr uint32_t kSingleExponentLimit = 127;
  const bool is_signed = cast.op() == Opcode::kSIToFP;
  const uint32_t bits = fn.types().integer_width(fn.types().scalar(cast.source_type())) - (is_signed ? 1 : 0);
  const uint32_t limit =
      lane_format(fn, cast.id()) == FloatFormat::kHalf ? kHalfExponentLimit : kSingleExponentLimit;
  const double bound = bits <= limit ? std::ldexp(1.0, static_cast<int>(bits)) : kInfinity;
  return {is_signed ? -bound : 0, bound, false};
}

enum class UndefUses : uint8_t { kAgree, kMayDiffer };

FloatRange range_of(const Function& fn, Value value, UndefUses uses, unsigned depth);

FloatRange range_by_operands(const Function& fn, Value value, UndefUses uses, unsigned depth) {
  const auto of = [&](Value operand) { return range_of(fn, operand, uses, depth + 1); };
  const auto is_not_below_zero = [&](Value operand) { return of(operand).is_never_below_zero(); };
  const auto is_product_not_below_zero = [&](Value a, Value b) {
    return (a == b && uses == UndefUses::kAgree) || (is_not_below_zero(a) && is_not_below_zero(b));
  };
  const auto not_below_zero_if = [](bool holds) { return holds ? kNotBelowZero : FloatRange{}; };
  if (const std::optional<BinaryRef> binary = as<BinaryRef>(fn, value)) {
    if (binary->op() == Opcode::kFMul)
      return not_below_zero_if(is_product_not_below_zero(binary->left(), binary->right()));
    return not_below_zero_if(binary->op() == Opcode::kFAdd && is_not_below_zero(binary->left()) &&
                             is_not_below_zero(binary->right()));
  }
  switch (fn.op_of(value)) {
    case Opcode::kUIToFP:
    case Opcode::kSIToFP: return range_of_conversion(fn, UnaryRef(fn, value));
    case Opcode::kFPExt: return of(UnaryRef(fn, value).source());
    case Opcode::kFNeg: {
      const FloatRange source = of(UnaryRef(fn, value).source());
      return {-source.high, -source.low, source.may_be_nan};
    }
    case Opcode::kSelect:
      return hull_of(of(SelectRef(fn, value).if_true()), of(SelectRef(fn, value).if_false()));
    case Opcode::kFPTrunc: {
      const FloatRange source = of(UnaryRef(fn, value).source());
      return {source.low >= 0 ? 0 : -kInfinity, source.high <= 0 ? 0 : kInfinity, source.may_be_nan};
    }
    case Opcode::kExtractElement: return of(ExtractElementRef(fn, value).vector());
    default: break;
  }
  switch (intrinsic_of(fn, value)) {
    case Intrinsic::kFAbs: {
      const FloatRange source = of(IntrinsicRef(fn, value).argument(0));
      return {0, std::max({0.0, -source.low, source.high}), source.may_be_nan};
    }
    case Intrinsic::kSqrt: {
      const FloatRange source = of(IntrinsicRef(fn, value).argument(0));
      return {.low = 0, .may_be_nan = source.may_be_nan || !source.is_never_below_zero()};
    }
    case Intrinsic::kExp:
    case Intrinsic::kExp2:
    case Intrinsic::kExp10:
      return {.low = 0, .may_be_nan = of(IntrinsicRef(fn, value).argument(0)).may_be_nan};
    case Intrinsic::kSin:
    case Intrinsic::kCos: {
      // The bounds leave room for a library's error.
      const FloatRange source = of(IntrinsicRef(fn, value).argument(0));
      return {-2, 2, source.may_be_nan || !is_finite(source)};
    }
    case Intrinsic::kCopySign: {
      const FloatRange size = of(IntrinsicRef(fn, value).argument(0));
      const double most = std::max({0.0, -size.low, size.high});
      return {-most, most, size.may_be_nan};
    }
    case Intrinsic::kCanonicalize: return hull_of(of(IntrinsicRef(fn, value).argument(0)), {0, 0, false});
    case Intrinsic::kMinNum:
    case Intrinsic::kMaxNum:
    case Intrinsic::kMinimum:
    case Intrinsic::kMaximum:
    case Intrinsic::kMinimumNum:
    case Intrinsic::kMaximumNum: {
      const IntrinsicRef call(fn, value);
      return range_of_extreme(call.intrinsic(), of(call.argument(0)), of(call.argument(1)));
    }
    case Intrinsic::kFloor:
    case Intrinsic::kCeil:
    case Intrinsic::kTrunc:
    case Intrinsic::kRint:
    case Intrinsic::kNearbyInt:
    case Intrinsic::kRound:
    case Intrinsic::kRoundEven: {
      const FloatRange source = of(IntrinsicRef(fn, value).argument(0));
      return {std::floor(source.low), std::ceil(source.high), source.may_be_nan};
    }
    case Intrinsic::kFma:
    case Intrinsic::kFMulAdd: {
      const IntrinsicRef call(fn, value);
      return not_below_zero_if(is_product_not_below_zero(call.argument(0), call.argument(1)) &&
                               is_not_below_zero(call.argument(2)));
    }
    default: return {};
  }
}

FloatRange range_of(const Function& fn, Value value, UndefUses uses, unsigned depth) {
  if (!value.is_local()) return range_of_constant(fn, value);
  if (depth == kMaxDepth) return {};
  const FloatFormat format = lane_format(fn, value);
  FloatRange range = range_by_operands(fn, value, uses, depth).promised(fn[value.inst()].flags, format);
  const FloatClasses classes = promised_classes(fn, value);
  if (classes == kAllClasses) return range;
  const auto most = [&](FloatClasses side) {
    return (side & kPositiveInfinity) != 0                        ? kInfinity
           : (side & (kPositiveSubnormal | kPositiveNormal)) != 0 ? largest_finite(format)
                                                                  : 0;
  };
  return {std::max(range.low, -most(mirrored(classes))), std::min(range.high, most(classes)),
          range.may_be_nan && (classes & kNans) != 0};
}

// Whether the value comes from a conversion that cannot give the constant, as no integer gives 1.5.
bool cannot_equal(const Function& fn, Value value, Value constant) {
  const std::optional<Float> number = float_constant(fn, constant);
  if (!number || number->is_nan() || number->is_subnormal()) return false;
  if (const Value narrow = source_of(fn, Opcode::kFPExt, value))
    return !number->convert_exactly(lane_format(fn, narrow));
  const bool is_integer = fn.op_of(value) == Opcode::kSIToFP || fn.op_of(value) == Opcode::kUIToFP;
  return is_integer &&
         number->round_to_integral(Rounding::kTowardZero).compare(*number) != FloatOrder::kEqual;
}

}  // namespace

FloatRange FloatRange::of(const Function& fn, Value value) {
  return range_of(fn, value, UndefUses::kAgree, 0);
}

FloatRange FloatRange::despite_undef(const Function& fn, Value value) {
  return range_of(fn, value, UndefUses::kMayDiffer, 0);
}

FloatRange FloatRange::promised(Flags flags, FloatFormat format) const {
  const double limit = has(flags, Flags::kNoInfs) ? largest_finite(format) : kInfinity;
  return {std::max(low, -limit), std::min(high, limit), may_be_nan && !has(flags, Flags::kNoNans)};
}

FloatRange FloatRange::narrowed(Predicate outcomes, const FloatRange& other) const {
  const bool may_be_unordered = includes(outcomes, Predicate::kFUno);
  // A NaN on the other side would explain the outcome, whatever this value is.
  if (may_be_unordered && other.may_be_nan) return *this;
  return {includes(outcomes, Predicate::kFOlt) ? low : std::max(low, other.low),
          includes(outcomes, Predicate::kFOgt) ? high : std::min(high, other.high),
          may_be_nan && may_be_unordered};
}

Predicate possible_outcomes(const FloatRange& a, const FloatRange& b) {
  unsigned outcomes = 0;
  const auto add = [&](Predicate outcome, bool is_possible) {
    outcomes |= is_possible ? static_cast<unsigned>(outcome) : 0;
  };
  const bool have_numbers = a.low <= a.high && b.low <= b.high;
  add(Predicate::kFUno, a.may_be_nan || b.may_be_nan);
  add(Predicate::kFOlt, have_numbers && a.low < b.high);
  add(Predicate::kFOgt, have_numbers && a.high > b.low);
  add(Predicate::kFOeq, have_numbers && a.low <= b.high && b.low <= a.high);
  return Predicate(outcomes);
}

Predicate possible_outcomes(const Function& fn, Value a, Value b) {
  const Predicate by_ranges = possible_outcomes(FloatRange::of(fn, a), FloatRange::of(fn, b));
  if (a == b) return common_outcomes(by_ranges, Predicate::kFUeq);
  return cannot_equal(fn, a, b) || cannot_equal(fn, b, a) ? common_outcomes(by_ranges, Predicate::kFUne)
                                                          : by_ranges;
}

std::optional<bool> decide_float_test(Predicate possible, Predicate asked) {
  if (includes(asked, possible)) return true;
  if (common_outcomes(possible, asked) == Predicate::kFFalse) return false;
  return std::nullopt;
}

}  // namespace theriac
