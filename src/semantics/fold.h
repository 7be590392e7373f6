// The constant folder. A result refines the operation: where that leaves a choice, the folder makes it.
//
// Every function returns `Value{}` to decline: when an operand is not a constant, when the operation is
// undefined behavior, or when the result depends on the linker, the host's libm or the denormal mode.
#pragma once

#include <cstdint>
#include <span>

#include "ir/module.h"

namespace theriac {

// A pure instruction, described as in `Inst`. Addresses come out as `getelementptr (i8, base, offset)`.
Value fold(Module& module, Opcode op, Flags flags, TypeId type, uint32_t extra,
           std::span<const Value> operands);
// Like `fold`, except that arithmetic which breaks the promise of a flag such as `nsw` gives what it would
// without the flag. Poison would be as right, but the wrapped value keeps a program with a harmless overflow
// working, for free. This is the one that passes use.
inline Value fold_wrapping(Module& module, const Operation& operation, std::span<const Value> operands) {
  const bool is_address = operation.op == Opcode::kGetElementPtr;
  return fold(module, operation.op,
              is_address ? operation.flags : operation.flags & ~Flags::kPoisonGenerating, operation.type,
              operation.extra, operands);
}
// The arguments come without the callee.
Value fold_intrinsic(Module& module, Intrinsic intrinsic, Flags flags, TypeId type,
                     std::span<const Value> arguments);

// What a load that is not volatile reads from a constant global.
Value fold_load(Module& module, TypeId type, Value address);
// What a load would read at a byte offset of memory that holds the constant.
Value read_constant(Module& module, Value aggregate, uint64_t offset, TypeId type);

}  // namespace theriac
