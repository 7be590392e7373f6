// The constant folder's work on addresses. See semantics/fold.h.
#pragma once

#include <cstdint>
#include <span>

#include "ir/module.h"

namespace theriac {

struct ConstantAddress {
  Value base;
  int64_t offset = 0;                                   // sign-extended from the index width
  Flags flags = allowed_flags(Opcode::kGetElementPtr);  // those that hold of the whole offset
};

// Looks through `getelementptr` expressions with constant offsets.
ConstantAddress split_address(const Module& module, Value address);

Value fold_gep(Module& module, Flags flags, TypeId type, TypeId source, std::span<const Value> operands);
// Compares two scalar pointers.
Value fold_address_compare(const Module& module, Predicate predicate, Value left, Value right);
// A scalar cast from or to a pointer.
Value fold_address_cast(Module& module, Opcode op, TypeId type, Value operand);
// Subtracts one `ptrtoint` expression from another.
Value fold_address_difference(Module& module, TypeId type, Value left, Value right);

}  // namespace theriac
