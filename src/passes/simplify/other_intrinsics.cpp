#include "passes/simplify/other_intrinsics.h"

#include <cmath>

#include "analysis/float_classes.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/simplify/fold_lanes.h"
#include "passes/simplify/math_calls.h"

namespace theriac::simplify {
namespace {

// The LangRef leaves the direction of the rounding open. The code generators round down.
Value fold_fixed_product(const Function& fn, TypeId type, std::span<const Value> in, bool is_signed,
                         bool saturates) {
  ConstantPool& constants = fn.constants();
  const uint32_t width = fn.types().integer_width(fn.types().scalar(type));
  if (in.size() != 3 || width == 0 || fn.type_of(in[0]) != type || fn.type_of(in[1]) != type) return {};
  const uint64_t scale = constants.unsigned_value(in[2]).value_or(UINT64_MAX);
  if (scale > width) return {};
  for (size_t i = 0; i < 2; ++i) {
    if (constants.is_zero(in[i]) || constants.is_undef_or_poison(in[i])) return constants.zero(type);
    if (scale + (is_signed ? 1 : 0) < width &&
        in[i] == constants.integer(type, WideInt::one_bit(width, scale)))
      return in[1 - i];
  }
  return fold_each_lane(fn, type, in.first(2), [&](std::span<const Value> lanes) -> Value {
    WideInt product(2 * width + 1, 1);
    for (const Value lane : lanes) {
      const std::optional<WideInt> number =
          constants.is_undef(lane) ? WideInt(width, 0) : constants.integer_value(lane);
      if (!number) return {};
      product = product * (is_signed ? number->sext(product.width()) : number->zext(product.width()));
    }
    product = product.ashr(scale);
    const WideInt least = is_signed ? WideInt::signed_min(width) : WideInt(width, 0);
    const bool fits = is_signed ? product.sign_bits() > width + 1 : product.active_bits() <= width;
    return constants.integer(fits || !saturates      ? product.trunc(width)
                             : product.is_negative() ? least
                                                     : ~least);
  });
}

// The sum of the base and the index of a lane does not wrap.
Value fold_lane_mask(const Function& fn, TypeId type, std::span<const Value> in) {
  ConstantPool& constants = fn.constants();
  const Type& info = fn.types()[type];
  if (in.size() != 2 || !info.is_vector() || info.element != kI1) return {};
  const std::optional<uint64_t> base = constants.unsigned_value(in[0]);
  const std::optional<uint64_t> end = constants.unsigned_value(in[1]);
  if (end && *end <= base.value_or(0)) return constants.zero(type);
  if (!base || !end || info.scalable || info.count > kMaxFoldedLanes) return {};
  SmallVector<Value, 16> lanes;
  for (uint64_t i = 0; i < info.count; ++i) lanes.push_back(Value::boolean(i < *end - *base));
  return constants.aggregate(type, lanes);
}

// One half of the result of `frexp`. A double holds the narrower formats exactly.
Value split_float(const Function& fn, TypeId type, Value lane) {
  const std::optional<Float> number = float_constant(fn, lane);
  if (!number || number->bits().width() > 64 || number->is_subnormal()) return {};
  int exponent = 0;
  const bool is_finite = !number->is_nan() && !number->is_infinite();
  const double fraction = is_finite ? std::frexp(number->to_double(), &exponent) : number->to_double();
  if (fn.types()[type].is_integer()) return fn.constants().integer(type, exponent);
  return type == fn.type_of(lane)
             ? fn.constants().floating(type, Float::from_double(fraction).convert(number->format()).bits())
             : Value{};
}

Value fold_pair(const Function& fn, TypeId type, std::string_view name, Value argument) {
  const Type& pair = fn.types()[type];
  if (!pair.is_struct() || pair.members.size() != 2 || pair.members[0] != fn.type_of(argument)) return {};
  std::array<Value, 2> halves;
  for (size_t i = 0; i < 2; ++i) {
    const TypeId half = pair.members[i];
    halves[i] = name == "sincos"
                    ? fold_elementary(fn, i == 0 ? "sin" : "cos", half, argument)
                    : fold_each_lane(fn, half, std::array{argument}, [&](std::span<const Value> lanes) {
                        return split_float(fn, fn.types().scalar(half), lanes[0]);
                      });
    if (!halves[i]) return {};
  }
  return fn.constants().aggregate(type, halves);
}

}  // namespace

// Each type suffix has a digit, as in "v4f32", and the words of the names that are known here have none.
std::string_view other_intrinsic_name(const Function& fn, InstId call) {
  const Value callee = called_value(fn, call);
  if (!callee.is_global() || !fn.module()[callee.global()].name.starts_with(kIntrinsicPrefix)) return {};
  if (CallRef(fn, call).has_bundles() || fn[call].call().tail == TailKind::kMustTail) return {};
  const std::string_view name = fn.module()[callee.global()].name.substr(kIntrinsicPrefix.size());
  const size_t digit = name.find_first_of("0123456789");
  return digit == std::string_view::npos ? name : name.substr(0, name.rfind('.', digit));
}

Value simplify_other_intrinsic(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  const std::string_view name = other_intrinsic_name(fn, id);
  if (name.empty()) return {};
  if (const Value result = simplify_constrained_call(edit, id)) return result;
  const CallRef call(fn, id);
  const std::span<const Value> in = call.arguments();
  const TypeId type = fn[id].type;
  if (name == "smul.fix" || name == "umul.fix" || name == "smul.fix.sat" || name == "umul.fix.sat")
    return fold_fixed_product(fn, type, in, name.starts_with('s'), name.ends_with("sat"));
  if (name == "get.active.lane.mask") return fold_lane_mask(fn, type, in);
  if (in.size() != 1 || !in[0].is_constant() || call.has(Attribute::kStrictFp)) return {};
  return name == "frexp" || name == "sincos" ? fold_pair(fn, type, name, in[0])
                                             : fold_elementary(fn, name, type, in[0]);
}

}  // namespace theriac::simplify
