// The instructions that a rewrite has looked through, to tell whether replacing their root would pay.
#pragma once

#include <initializer_list>

#include "base/small_vector.h"
#include "ir/views.h"

namespace theriac {

class Expression {
 public:
  explicit Expression(const Function& fn) : fn_(fn) {}

  // Operands come before their users, so the root is added last.
  void add(Value instruction);
  // How many instructions die with the root, if its replacement uses the kept values.
  unsigned freed(std::initializer_list<Value> kept = {}) const;

 private:
  const Function& fn_;
  SmallVector<InstId, 16> members_;
};

// Whether the type is `i1` or a vector of it.
inline bool has_bit_lanes(const Function& fn, TypeId type) {
  return type == kI1 || (type.index() > kMaxDirectWidth && fn.types().scalar(type) == kI1);
}

inline bool is_extended_bit(const Function& fn, Value value) {
  const Opcode op = fn.op_of(value);
  return (op == Opcode::kZExt || op == Opcode::kSExt) && has_bit_lanes(fn, UnaryRef(fn, value).source_type());
}

// The number of an integer constant or of a splat.
inline std::optional<WideInt> lane_number(const Function& fn, Value value) {
  return value.is_local() ? std::nullopt : fn.constants().integer_value(fn.constants().unsplat(value));
}

}  // namespace theriac
