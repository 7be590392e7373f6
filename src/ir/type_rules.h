// The typing of pure operations, which instructions and constant expressions share.
#pragma once

#include <span>

#include "ir/function.h"

namespace theriac {

// Both are scalars, or vectors of one length.
inline bool same_shape(const Type& a, const Type& b) {
  return a.is_vector() == b.is_vector() &&
         (!a.is_vector() || (a.count == b.count && a.scalable == b.scalable));
}

struct Typing {
  TypeId type;                  // of the result, if there is no error
  const char* error = nullptr;  // completes a sentence that begins with the opcode
};

// Only a cast's `operation.type` is read. `fn` may be null if all operands are constants.
Typing type_of_operation(Module& module, const Function* fn, const Operation& operation,
                         std::span<const Value> operands);

// Whether a value can have the type: anything but void, labels, metadata and functions.
inline bool is_value_type(const Type& type) {
  return type.kind != TypeKind::kVoid && type.kind != TypeKind::kLabel && type.kind != TypeKind::kMetadata &&
         type.kind != TypeKind::kFunction;
}

// Whether an operation that returns the type can have fast-math flags.
bool is_floating_point_like(const TypeTable& types, TypeId type);

}  // namespace theriac
