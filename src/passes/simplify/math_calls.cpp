#include "passes/simplify/math_calls.h"

#include <cmath>

#include "analysis/library.h"
#include "base/float.h"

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

std::optional<Float> compute(const Function& fn, const CallRef& call, std::span<const Float> arguments) {
  const Intrinsic intrinsic = call.intrinsic();
  const Library library =
      intrinsic != Intrinsic::kNone ? info(intrinsic).library : library_function(fn, call.id());
  if (library == Library::kPow) return arguments[0].power(arguments[1]);
  if (library == Library::kFMod) return arguments[0].remainder(arguments[1]);
  // Some libraries report an error for the angle of the origin.
  if (library == Library::kAtan2 && !arguments[1].is_zero()) return arguments[0].angle(arguments[1]);
  for (const Model& model : kModels) {
    if (model.library == library) return arguments[0].apply(model.function);
  }
  return std::nullopt;
}

}  // namespace

Value fold_math_call(const Function& fn, InstId id) {
  const Type& type = fn.types()[fn[id].type];
  if (!type.is_float()) return {};
  const CallRef call(fn, id);
  if (call.has(Attribute::kStrictFp) || call.has_bundles() || call.tail() == TailKind::kMustTail) return {};
  SmallVector<Float, 2> arguments;
  for (const Value argument : call.arguments()) {
    const std::optional<WideInt> bits = fn.constants().float_bits(argument);
    if (!bits || fn.type_of(argument) != fn[id].type) return {};
    const Float& number = arguments.emplace_back(type.format, *bits);
    if (!is_normal_or_zero(number) || std::abs(number.to_double()) > kMaxArgument) return {};
  }
  const std::optional<Float> result = compute(fn, call, arguments);
  if (!result || !is_free_of_errors(*result, arguments[0], library_function(fn, id) == Library::kFMod))
    return {};
  return fn.constants().floating(fn[id].type, result->bits());
}

}  // namespace theriac::simplify
