// The functions of <math.h>, and the intrinsics that compute the same numbers.
//
// Those that IEEE 754 defines are the operations of src/semantics. Each of the others is an unknown function
// that its two forms and the two sides share, so a proof holds for any library. C leaves their accuracy open,
// so a compiler may round a call of the source correctly, as for a constant or a square. A proof says so when
// it counts on that.
//
// A call whose attributes let it write `errno` may do so if its result is no normal number.
#pragma once

#include "refine/encode/callee.h"
#include "refine/encode/promises.h"

namespace theriac::refine {

// Both are about the current call.
bool has_math_model(const Context& context, const Callee& callee);
Lanes run_math(Context& context, PromiseChecker& promises, const Callee& callee, State& state);

// The fast-math flags of a call that is no operation: first on its arguments, and then, with the flags that
// this returns, on its result.
Flags apply_flags_to_arguments(Context& context, std::span<Operand> arguments);
void apply_flags_to_result(Context& context, Flags flags, std::span<const Operand> arguments, TypeId type,
                           Lanes& result);

}  // namespace theriac::refine
