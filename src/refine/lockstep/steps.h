// Runs one side by itself, as far as that takes nothing from the other: pure operations, loads and jumps.
//
// Where both run, the target goes first. So the source can pick the results that the target has picked, and
// can pay the target's debts.
#pragma once

#include "refine/lockstep/session.h"

namespace theriac::refine::lockstep {

// One way out of a branch.
struct Exit {
  uint32_t successor;
  Ref condition;
};

enum class Until : uint8_t { kStop, kJoin, kStation };

// Where a run lists what it does, if anywhere.
struct Log {
  std::vector<Ref>* values = nullptr;
  std::vector<Location>* loads = nullptr;
};

void run(Session& session, State& state, Side side, Until until, Log log = {});
// Leaves the block whose terminator is next.
void take_edge(Session& session, State& state, Side side, uint32_t successor);
// Those of the branch that is next, unless they are plainly not taken. For the source, it also notes that
// the branch is defined.
std::vector<Exit> exits_of(Session& session, State& state, Side side);
// Drops those that a proof rules out, too.
void prune(Session& session, const State& state, std::vector<Exit>& exits);

bool is_plain_store(const Function& fn, InstId id);
// For a load or a store.
Location location_of(Session& session, const State& state, Side side, InstId id);
// Does the source's part of the effect that is next, as far as memory and the facts go.
void apply_effect(Session& session, State& state, std::span<const Ref> operands);

}  // namespace theriac::refine::lockstep
