// Walks both functions together, in the order of the target's blocks, and leaves its claims in the session.
#pragma once

#include "refine/lockstep/session.h"

namespace theriac::refine::lockstep {

// Returns whether the two sides have a loop. Throws Failure and Unsupported.
bool walk_and_prove(Session& session);

}  // namespace theriac::refine::lockstep
