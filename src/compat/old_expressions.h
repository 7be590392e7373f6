// Constant expressions that LLVM has removed, such as `zext`, `icmp` and `select`.
#pragma once

#include "ir/editor.h"

namespace theriac {

// For a reader that meets one where only a constant can stand.
inline constexpr std::string_view kOldExpressionError =
    "this kind of constant expression no longer exists, and its value is known only after linking; compute "
    "it in a function instead";

bool is_constant_opcode(Opcode op);
// At any depth.
bool holds_old_expression(const ConstantPool& constants, Value value);

// The value as a constant of today, if all of it can be worked out.
Value fold_old_expression(Module& module, Value expression);

// Computes each old expression among the function's operands with instructions. Throws InputError where only
// a constant can stand.
void expand_old_expressions(Editor& edit);

}  // namespace theriac
