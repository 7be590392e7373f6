// Runs a function with the constant folder, so that tests can hold an analysis against what really happens.
#pragma once

#include <optional>
#include <random>
#include <span>

#include "base/function_ref.h"
#include "ir/function.h"

namespace theriac {

class Tracer {
 public:
  Tracer(const Function& fn, std::span<const Value> arguments, std::mt19937& random);

  // Calls `visit` after each instruction, until that returns false or the function ends. Memory is not
  // modeled: a load gives zero, and a call of anything but an intrinsic gives a random truth value. Returns
  // false at undefined behavior.
  bool run(FunctionRef<bool(InstId)> visit);
  // The constant that it was last.
  Value value_of(Value value) const { return value.is_local() ? values_.get(value.inst()) : value; }

 private:
  Value evaluate(InstId id);
  std::optional<uint32_t> successor_taken(InstId terminator) const;

  const Function& fn_;
  std::mt19937& random_;
  IdVector<InstId, Value> values_;
};

}  // namespace theriac
