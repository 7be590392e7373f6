#include "passes/simplify/math_calls.h"

#include <cmath>

#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "analysis/library.h"
#include "passes/simplify/fold_lanes.h"

namespace theriac::simplify {
namespace {

// Reducing a larger argument to one period would take long.
constexpr double kMaxArgument = 0x1p100;

struct Model {
  Library library;
  Elementary function;
};
constexpr auto kModels = std::to_array<Model>({
    {Library::kSin, Elementary::kSin},
    {Library::kCos, Elementary::kCos},
    {Library::kTan, Elementary::kTan},
    {Library::kAsin, Elementary::kAsin},
    {Library::kAcos, Elementary::kAcos},
    {Library::kAtan, Elementary::kAtan},
    {Library::kExp, Elementary::kExp},
    {Library::kExp2, Elementary::kExp2},
    {Library::kLog, Elementary::kLog},
    {Library::kLog2, Elementary::kLog2},
    {Library::kLog10, Elementary::kLog10},
    {Library::kLog1p, Elementary::kLog1p},
    {Library::kSinh, Elementary::kSinh},
    {Library::kCosh, Elementary::kCosh},
    {Library::kTanh, Elementary::kTanh},
});

bool is_normal_or_zero(const Float& x) {
  return x.is_computable() && !x.is_nan() && !x.is_infinite() && !x.is_subnormal();
}

// An error of domain or range gives a NaN, an infinity, a subnormal, or a zero that is not exact. No function
// here has an exact zero but for an argument of zero or one, or as a remainder.
bool is_free_of_errors(const Float& result, const Float& first_argument, bool is_remainder) {
  const bool may_be_exact = is_remainder || first_argument.is_zero() || first_argument.to_double() == 1;
  return is_normal_or_zero(result) && (!result.is_zero() || may_be_exact);
}

std::optional<Float> compute(Library library, std::span<const Float> arguments) {
  const Float& x = arguments[0];
  if (library == Library::kPow) return x.power(arguments[1]);
  if (library == Library::kExp10) return Float::from_integer(x.format(), WideInt(8, 10), false).power(x);
  if (library == Library::kFMod) return x.remainder(arguments[1]);
  // Some libraries report an error for the angle of the origin.
  if (library == Library::kAtan2 && !arguments[1].is_zero()) return x.angle(arguments[1]);
  if (library == Library::kLdexp) {
    const Float factor = Float::from_integer(x.format(), WideInt(8, 2), false).power(arguments[1]);
    if (is_normal_or_zero(factor) && !factor.is_zero()) return x * factor;
  }
  for (const Model& model : kModels) {
    if (model.library == library) return x.apply(model.function);
  }
  return std::nullopt;
}

// An integer exponent counts as the float that equals it, if the format has one.
std::optional<Float> argument_as_float(const Function& fn, FloatFormat format, Value lane) {
  const std::optional<WideInt> whole = fn.constants().integer_value(lane);
  if (!whole) return float_constant(fn, lane);
  if (format == FloatFormat::kPpcDoubleDouble || whole->abs().active_bits() > float_precision(format))
    return std::nullopt;
  return Float::from_integer(format, *whole, true);
}

Value fold_function(const Function& fn, Library library, TypeId type, std::span<const Value> operands) {
  const TypeId scalar = fn.types().scalar(type);
  return fold_each_lane(fn, type, operands, [&](std::span<const Value> lanes) -> Value {
    SmallVector<Float, 2> arguments;
    for (const Value lane : lanes) {
      const std::optional<Float> number = argument_as_float(fn, fn.types()[scalar].format, lane);
      if (!number || !is_normal_or_zero(*number) || std::abs(number->to_double()) > kMaxArgument) return {};
      arguments.push_back(*number);
    }
    const std::optional<Float> result = compute(library, arguments);
    const bool is_exact = library == Library::kFMod;
    if (!result || !is_free_of_errors(*result, arguments[0], is_exact) ||
        (library == Library::kLdexp && result->is_zero() && !arguments[0].is_zero()))
      return {};
    return fn.constants().floating(scalar, result->bits());
  });
}

// C defines these cases for every other operand, NaNs included, and without an error.
Value fold_trivial_power(const Function& fn, TypeId type, Value base, Value exponent) {
  const Value one = whole_float(fn, type, 1);
  const std::optional<Float> power =
      argument_as_float(fn, fn.types()[fn.types().scalar(type)].format, exponent);
  if (base == one || (power && power->is_zero())) return one;
  const bool is_first_power = power && one && fn.constants().floating(type, power->bits()) == one;
  return is_first_power && reads_subnormals(fn, type) ? base : Value{};
}

}  // namespace

Value fold_math_call(const Function& fn, InstId id) {
  const TypeId type = fn[id].type;
  if (!fn.types()[fn.types().scalar(type)].is_float()) return {};
  const CallRef call(fn, id);
  const std::span<const Value> arguments = call.arguments();
  if (std::ranges::none_of(arguments, &Value::is_constant) || fn.type_of(arguments[0]) != type ||
      call.has(Attribute::kStrictFp) || call.has_bundles() || call.tail() == TailKind::kMustTail)
    return {};
  const Intrinsic intrinsic = call.intrinsic();
  const Library library = intrinsic == Intrinsic::kPowI   ? Library::kPow
                          : intrinsic != Intrinsic::kNone ? info(intrinsic).library
                                                          : library_function(fn, id);
  if (library < Library::kSqrt) return {};
  if (const Value trivial =
          library == Library::kPow ? fold_trivial_power(fn, type, arguments[0], arguments[1]) : Value{})
    return trivial;
  if (library == Library::kLdexp && fn.constants().is_zero(arguments[1]) && reads_subnormals(fn, type))
    return arguments[0];
  return fold_function(fn, library, type, arguments);
}

Value fold_elementary(const Function& fn, std::string_view name, TypeId type, Value argument) {
  const auto* model =
      std::ranges::find(kModels, name, [](const Model& one) { return info(one.library).name; });
  if (model == kModels.end() || fn.type_of(argument) != type ||
      !fn.types()[fn.types().scalar(type)].is_float())
    return {};
  return fold_function(fn, model->library, type, std::array{argument});
}

}  // namespace theriac::simplify
