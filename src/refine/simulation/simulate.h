// Proves refinement for all runs by a simulation: the target takes a step, and the source answers with some.
//
// The target's graph is walked once, in *legs* that end at a join, an event or an exit. The source follows
// each leg as far as fits. Both are then in a *joint state*, with the facts that hold there. Joint states are
// merged exactly at a join, and described by an invariant at the head of a loop. So the shapes may differ in
// any way, as long as the source needs a bounded number of steps for each leg, or runs a loop without events
// on its own: see last_laps.cpp. The method can prove but never refute.
//
// Why a proof is sound. Each variable stands for one thing on each path, and a real run of the target gives
// all of them values. The real target refines the terms of its side, and those of the other side refine a
// real source.
//  - Undefined behavior. That of the source only adds facts, and only as far as it is sure to be reached
//    before the next call that may not come back. Each way for the target to be undefined, and each promise
//    that it makes, is an obligation under those facts.
//  - Poison. Each value has a term for it, and results, operands of events and stored bytes must be refined.
//  - Undef and other choices: see readings.h. The target's choices are variables, and the source's any term.
//  - Memory and provenance. Both sides' logs are compared at each event, exit and head of a loop that writes.
//    An unknown word is the same variable only for the same place in logs of the same name. A read skips a
//    write by the promises of an access only if the source makes both with those promises (see ledger.h), or
//    if the facts keep the two apart.
//  - Calls. A leg ends in at most one event, and the source must make the same one next. Only then do both
//    get the environment's same answer. A call without side effects gets that of a source's call with the
//    same terms.
//  - Termination. The source takes finitely many steps in a leg, and both leave the function together. It
//    takes at least one in each lap of the target, so it runs forever if the target does, and in a loop that
//    demands as much progress.
//  - Loops: see invariant.h. Facts from before a loop stay true, since they mention none of its variables.
// Where the source stops, which invariants are tried and which names match are guesses that no proof rests
// on.
#pragma once

#include "refine/encode/world.h"
#include "refine/smt/solver.h"
#include "refine/verdict.h"

namespace theriac::refine {

// The thorough search also looks for counters, ranges and reductions, which takes a solver.
enum class Effort : uint8_t { kQuick, kThorough };

// "Proved", or else "undecided" with the first thing that failed.
Verdict simulate(const Pair& pair, const Options& options, Effort effort, smt::Solver& solver);

}  // namespace theriac::refine
