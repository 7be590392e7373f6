// Extends a fold of scalar constants to vectors.
#pragma once

#include "base/function_ref.h"
#include "ir/function.h"

namespace theriac::simplify {

inline constexpr uint64_t kMaxFoldedLanes = 256;

// The constant of the type whose lanes the function gives, or none if it declines one. A scalar operand is
// the same for every lane, and a poison operand makes the lane poison.
Value fold_each_lane(const Function& fn, TypeId type, std::span<const Value> operands,
                     FunctionRef<Value(std::span<const Value>)> fold_lane);

}  // namespace theriac::simplify
