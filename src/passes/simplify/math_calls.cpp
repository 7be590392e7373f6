#include "passes/simplify/math_calls.h"

#include <cmath>

#include "analysis/library.h"
#include "base/float.h"

namespace theriac::simplify {
namespace {

// Reducing a larger argument to one period would take long.
constexpr double kMaxArgument = 0x1p100;

struct Spelling {
  Library library;
  Intrinsic intrinsic;
  Elementary function;
};
constexpr auto kSpellings = std::to_array<Spelling>({
    {Library::kSin, Intrinsic::kSin, Elementary::kSin},
    {Library::kCos, Intrinsic::kCos, Elementary::kCos},
    {Library::kTan, Intrinsic::kTan, Elementary::kTan},
    {Library::kAsin, Intrinsic::kNone, Elementary::kAsin},
    {Library::kAcos, Intrinsic::kNone, Elementary::kAcos},
    {Library::kAtan, Intrinsic::kNone, Elementary::kAtan},
    {Library::kExp, Intrinsic::kExp, Elementary::kExp},
    {Library::kExp2, Intrinsic::kExp2, Elementary::kExp2},
    {Library::kLog, Intrinsic::kLog, Elementary::kLog},
    {Library::kLog2, Intrinsic::kLog2, Elementary::kLog2},
    {Library::kLog10, Intrinsic::kLog10, Elementary::kLog10},
});

// Errors of domain and range end in the other kinds of number.
bool is_normal(const Float& x) {
  return x.is_computable() && !x.is_nan() && !x.is_infinite() && !x.is_zero() && !x.is_subnormal();
}

std::optional<Float> compute(const Function& fn, const CallRef& call, std::span<const Float> arguments) {
  const Intrinsic intrinsic = call.intrinsic();
  const Library library = library_function(fn, call.id());
  if (library == Library::kPow || intrinsic == Intrinsic::kPow) return arguments[0].power(arguments[1]);
  for (const Spelling& spelling : kSpellings) {
    if (intrinsic != Intrinsic::kNone ? spelling.intrinsic == intrinsic : spelling.library == library)
      return arguments[0].apply(spelling.function);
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
    if (!is_normal(number) || std::abs(number.to_double()) > kMaxArgument) return {};
  }
  const std::optional<Float> result = compute(fn, call, arguments);
  return result && is_normal(*result) ? fn.constants().floating(fn[id].type, result->bits()) : Value{};
}

}  // namespace theriac::simplify
