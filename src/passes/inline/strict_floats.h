// In a `strictfp` function every floating-point operation must be a constrained intrinsic, and every call
// must be marked, so that nothing moves across a change of the rounding mode. Inlining an `alwaysinline`
// function can bring ordinary code and strict code together.
#pragma once

#include "ir/editor.h"

namespace theriac {

// Rewrites the ordinary operations of a `strictfp` function as constrained ones that assume what ordinary
// code does: rounding to nearest, and no interest in exceptions.
void constrain_float_operations(Editor& edit);

}  // namespace theriac
