#pragma once

#include <span>

#include "refine/lockstep/state.h"

namespace theriac::refine::lockstep {

// A run that never ends goes round a cycle of stretches. Throws Failure unless the source runs forever along
// with the target, or is undefined, and unless it must make progress wherever the target must.
void check_termination(std::span<const Stretch> stretches, const Function& source);

}  // namespace theriac::refine::lockstep
