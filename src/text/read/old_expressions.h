// Constant expressions that LLVM has removed, such as `zext`, `icmp` and `select`.
#pragma once

#include "ir/editor.h"

namespace theriac {

bool is_constant_opcode(Opcode op);

// The value as a constant of today, if all of it can be worked out.
Value fold_old_expression(Module& module, Value expression);

// Computes each one among the function's operands with instructions. Throws InputError where only a
// constant can stand.
void expand_old_expressions(Editor& edit);

}  // namespace theriac
