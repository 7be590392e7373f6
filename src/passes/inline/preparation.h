// Decides which functions are worth simplifying during the bottom-up round, before their callers weigh them.
// Most functions are inlined and then deleted, so work that does not make them better callees is wasted.
#pragma once

#include "passes/pass.h"

namespace theriac::inlining {

// Whether the function has several callers, and is so small that its exact size decides if they inline it.
bool is_worth_shrinking(PassContext& context);

// Whether something was inlined into the function, and cleaning up should not wait. It can wait in a function
// that is about to be inlined into its only caller, where the same work is done again.
bool is_worth_cleaning_up(PassContext& context);

// Records that an inlined body makes an indirect call, and was given a global that may be the table behind
// it. Cleaning up may then reveal the callee.
void note_resolvable_call(PassContext& context);

}  // namespace theriac::inlining
