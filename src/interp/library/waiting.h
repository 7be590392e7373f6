// Calls that block. The host must not just block in them, since a handler of a signal or another
// thread may have to run meanwhile.
#pragma once

#include <poll.h>

#include "interp/library/library.h"

namespace theriac::interp {

enum class Restart : uint8_t { kNever, kIfAsked };

// Whether anything could have to run during a wait. If not, the host may block.
bool may_be_interrupted(Library& library);

// Whether a signal that may have a handler has just come, or a timer, a child or the parent may send one.
bool expects_signal(Library& library);

// Calls `attempt` until it succeeds. It may block for the milliseconds that it is given. Returns false, with
// `errno` set to EINTR, after a handler has run, unless that has SA_RESTART and the call can be restarted.
bool await(Library& library, Restart restart, FunctionRef<bool(int milliseconds)> attempt);

// Until the descriptor is ready for the events of `poll`, unless it does not block anyway.
bool await_descriptor(Library& library, int descriptor, int16_t events);

}  // namespace theriac::interp
