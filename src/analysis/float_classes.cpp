#include "analysis/float_classes.h"

#include "analysis/float_modes.h"
#include "analysis/float_range.h"
#include "ir/views.h"

namespace theriac {
namespace {

constexpr unsigned kMaxClassDepth = 3;
constexpr FloatClasses kZeros = kNegativeZero | kPositiveZero;

FloatClasses class_of(const Float& number) {
  if (number.is_nan())
    return number.bits().bit(float_precision(number.format()) - 2) ? kQuietNan : kSignalingNan;
  const FloatClasses size = number.is_infinite()    ? kPositiveInfinity
                            : number.is_subnormal() ? kPositiveSubnormal
                            : number.is_zero()      ? kPositiveZero
                                                    : kPositiveNormal;
  return number.is_negative() ? mirrored(size) : size;
}

FloatClasses classes_of_constant(const Function& fn, Value constant) {
  if (fn.constants().is_poison(constant)) return 0;
  if (const std::optional<Float> number = float_constant(fn, constant)) return class_of(*number);
  if (fn.constants().kind(constant) != ConstantKind::kAggregate) return kAllClasses;
  FloatClasses classes = 0;
  for (const Value lane : fn.constants()[constant].operands) classes |= classes_of_constant(fn, lane);
  return classes;
}

FloatClasses classes_in(const FloatRange& range) {
  const auto positive_part = [](double low, double high) {
    return (high > 0 ? kPositiveSubnormal | kPositiveNormal : 0) |
           (low <= 0 && high >= 0 ? kPositiveZero : 0) |
           (high == std::numeric_limits<double>::infinity() ? kPositiveInfinity : 0);
  };
  return (range.may_be_nan ? kNans : 0) | positive_part(range.low, range.high) |
         mirrored(positive_part(-range.high, -range.low));
}

// What the range cannot tell: the sign of a zero, and whether a number is subnormal.
FloatClasses finer_classes(const Function& fn, Value value, unsigned depth) {
  if (!value.is_local()) return classes_of_constant(fn, value);
  if (depth == kMaxClassDepth) return kAllClasses;
  const InstId id = value.inst();
  const auto of = [&](uint32_t position) { return finer_classes(fn, fn.operand(id, position), depth + 1); };
  const Opcode op = fn[id].op;
  FloatClasses classes = kAllClasses;
  if (op == Opcode::kSIToFP || op == Opcode::kUIToFP) {
    classes =
        kPositiveZero | kPositiveNormal | kPositiveInfinity | mirrored(kPositiveNormal | kPositiveInfinity);
  } else if (op == Opcode::kFNeg) {
    classes = mirrored(of(0));
  } else if (op == Opcode::kSelect) {
    classes = of(1) | of(2);
  } else if (op == Opcode::kFAdd) {
    if ((of(0) & of(1) & kNegativeZero) == 0 && keeps_subnormals(fn, fn[id].type)) classes &= ~kNegativeZero;
  } else if (intrinsic_of(fn, value) == Intrinsic::kFAbs) {
    const FloatClasses source = of(argument_position(0));
    classes = (source | mirrored(source)) & (kPositives | kNans);
  }
  if (fn[id].has(Flags::kNoSignedZeros) && (classes & kZeros) != 0) classes |= kZeros;
  return classes & promised_classes(fn, value);
}

}  // namespace

FloatClasses mirrored(FloatClasses classes) {
  FloatClasses result = classes & kNans;
  for (FloatClasses positive = kPositiveZero, negative = kNegativeZero; positive <= kPositiveInfinity;
       positive *= 2, negative /= 2)
    result |= ((classes & positive) != 0 ? negative : 0) | ((classes & negative) != 0 ? positive : 0);
  return result;
}

FloatClasses possible_classes(const Function& fn, Value value) {
  const FloatClasses classes = finer_classes(fn, value, 0);
  return value.is_local() ? classes & classes_in(FloatRange::despite_undef(fn, value)) : classes;
}

FloatClasses promised_classes(const Function& fn, Value value) {
  if (fn.op_of(value) == Opcode::kArgument)
    return kAllClasses & ~attributes_of_argument(fn, value).no_fp_class;
  if (!is_call_like(fn.op_of(value))) return kAllClasses;
  const CallRef call(fn, value.inst());
  return kAllClasses &
         ~(call.site_attributes(kResultSlot).no_fp_class | call.callee_attributes(kResultSlot).no_fp_class);
}

std::optional<Float> float_constant(const Function& fn, Value value) {
  if (!value.is_pooled()) return std::nullopt;
  const std::optional<WideInt> bits = fn.constants().float_bits(fn.constants().unsplat(value));
  if (!bits) return std::nullopt;
  const Float number(lane_format(fn, value), *bits);
  return number.is_computable() ? std::optional(number) : std::nullopt;
}

Value whole_float(const Function& fn, TypeId type, int64_t number) {
  const FloatFormat format = fn.types()[fn.types().scalar(type)].format;
  if (format == FloatFormat::kPpcDoubleDouble) return {};
  return fn.constants().floating(type,
                                 Float::from_integer(format, WideInt::from_signed(64, number), true).bits());
}

}  // namespace theriac
