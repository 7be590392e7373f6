#include "passes/simplify/fold_lanes.h"

#include <algorithm>

#include "base/small_vector.h"

namespace theriac::simplify {

Value fold_each_lane(const Function& fn, TypeId type, std::span<const Value> operands,
                     FunctionRef<Value(std::span<const Value>)> fold_lane) {
  ConstantPool& constants = fn.constants();
  const Type& info = fn.types()[type];
  // A scalable constant is a splat.
  const uint64_t count = info.is_fixed_vector() ? info.count : 1;
  if (count > kMaxFoldedLanes || !std::ranges::all_of(operands, &Value::is_constant)) return {};
  SmallVector<Value> results;
  for (uint64_t i = 0; i < count; ++i) {
    SmallVector<Value, 3> lanes;
    for (const Value operand : operands)
      lanes.push_back(fn.types()[fn.type_of(operand)].is_vector() ? constants.element(operand, i) : operand);
    if (std::ranges::count(lanes, Value{}) != 0) return {};
    const bool has_poison = std::ranges::any_of(lanes, [&](Value lane) { return constants.is_poison(lane); });
    results.push_back(has_poison ? constants.poison(fn.types().scalar(type)) : fold_lane(lanes));
    if (!results.back()) return {};
  }
  return info.is_fixed_vector() ? constants.aggregate(type, results) : constants.splat(type, results[0]);
}

}  // namespace theriac::simplify
