// Takes the two sides past their branches: together if they test the same, and otherwise one at a time. The
// facts of one side's fork then decide the other's branch, as after two branches have been merged.
#pragma once

#include "refine/lockstep/steps.h"

namespace theriac::refine::lockstep {

// So many forks of the source in a row are followed apart, since a merge would lose their facts.
inline constexpr unsigned kMaxLoneForks = 6;
// The same for branches that go only one way, as in a loop that the target has unrolled.
inline constexpr unsigned kMaxLoneSteps = 200;

// Whether the target's next branch combines tests, of which the source has another to come.
bool may_have_merged_tests(Session& session, const State& state);

// The target is at a branch. Takes it if only one way is possible, with a proof if `tries_hard`.
bool take_decided_branch(Session& session, State& state, bool tries_hard);

// Both sides are at a stop, and at least one of those is a branch.
void pass_branches(Session& session, State state, std::vector<State>& after);

// The target is at a station. If the source seems to have a stop yet to pass that the target has had or lost
// before that station, it passes it and returns true. Only the quality of a merge depends on this guess.
bool catch_up(Session& session, const State& state, std::vector<State>& after);

}  // namespace theriac::refine::lockstep
