// Looks ahead along every way that the source may go, on a copy of the state.
#pragma once

#include "refine/lockstep/steps.h"

namespace theriac::refine::lockstep {

// Shows that the target's loads and divisions so far were defined: they were safe in themselves, or the
// source makes them before anything that may not come back.
void settle_debts(Session& session, State& state);

// Whether the source's next store is overwritten, or its object dies, before anything can read it.
bool is_dead_store(Session& session, const State& state);

}  // namespace theriac::refine::lockstep
