// Stores, calls, returns and all else that the two sides must do together.
#pragma once

#include "refine/lockstep/steps.h"

namespace theriac::refine::lockstep {

// Lets the source go past its next effect, if no run could tell that it is missing.
bool skip_effect(Session& session, State& state);

// Whether the target's next stop seems to be the source's next effect.
bool look_like_one_effect(Session& session, State& state);

// Both sides are at an effect. Adds the states after it, or requires that no run comes here.
void match_effects(Session& session, State state, std::vector<State>& after);

}  // namespace theriac::refine::lockstep
