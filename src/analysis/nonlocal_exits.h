// The ways in which control leaves an instruction without taking an edge of the CFG: by unwinding, by
// `longjmp`, or by ending the thread or the program. Whoever runs next can look at memory, so a pass may
// not move a store across such an instruction, unless the object is gone by then.
#pragma once

#include "ir/call.h"

namespace theriac {

// Whether the instruction is an invoke whose landing pad catches every exception. The unwinder searches
// past any other pad for a handler in the callers.
bool catches_everything(const Function& fn, InstId id);

// Whether code elsewhere may go on running after the instruction, although none of its successors does.
bool may_exit_nonlocally(const Function& fn, InstId id);

// Whether a non-local exit may come back out of this call. `__builtin_setjmp` has no attribute that says so.
bool returns_twice(const Function& fn, const CallRef& call);

}  // namespace theriac
