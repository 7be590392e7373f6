// `va_start`, `va_copy`, `va_end` and `va_arg`.
//
// What a `va_list` holds is the target's business, so it is one to four unknown words. `va_start` always
// writes the same ones. The argument that `va_arg` gives, whether there is one, and the words that it leaves
// are unknown functions of the type and of the words that it finds. A front end may also read and write the
// words itself, and a callee may be given the list.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

constexpr bool is_about_variable_arguments(Intrinsic id) {
  return id == Intrinsic::kVAStart || id == Intrinsic::kVACopy || id == Intrinsic::kVAEnd;
}

// Each runs the current instruction.
void run_list_intrinsic(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                        const Callee& callee, State& state);
Lanes run_va_arg(Context& context, AccessEncoder& accesses, State& state);

// Whether a run may call `va_start` before it comes to the instruction.
bool may_follow_va_start(const Function& fn, InstId id);

}  // namespace theriac::refine
