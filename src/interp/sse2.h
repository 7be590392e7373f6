#pragma once

#include <string_view>

#include "interp/cell.h"

namespace theriac::interp {

// Computes one of the `llvm.x86.sse2` intrinsics that clang does not turn into plain IR, and that common code
// uses. False if the function is none of those.
bool compute_sse2(const TypeTable& types, std::string_view function_name, Operands in, Cell* out);

}  // namespace theriac::interp
