// A call of a function whose body is not run.
//
// One that may write memory is an event, and the environment's answer is a function of the event's label. One
// that may not is an unknown function of its arguments and of the memory that it reads, so it can be moved,
// merged and, if it surely returns, removed.
//
// Whatever the declaration leaves open, the callee may or may not do: write through an argument, free,
// capture, synchronize. Each such deed is a Boolean input that both sides share. A promise that rules one out
// is then undefined behavior where that input is true, so a target that promises more than the source is
// caught, and one that promises the same is not.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

// Runs the current call.
CallResult call_unknown(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                        const Callee& callee, State state);

}  // namespace theriac::refine
