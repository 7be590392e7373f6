// The attributes that the target has and the source lacks. Each must be plainly true of the target's own
// instructions, whatever the source does.
#pragma once

#include "refine/lockstep/session.h"

namespace theriac::refine::lockstep {

// Whether the attribute only tells the optimizer something, so that all means the same without it.
bool is_mere_promise(const Feature& feature);

// Throws Failure.
void check_new_promises(Session& session);

}  // namespace theriac::refine::lockstep
