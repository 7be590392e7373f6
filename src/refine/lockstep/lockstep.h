// Proves a pair whose sides make the same stores and calls in the same order, in time that is about linear in
// their size. What both compute alike costs no solver; only the expressions that differ become small lemmas.
// It can prove but never refute.
//
// The two sides are walked together. Each runs its pure operations and loads by itself (steps.h), and they
// meet at each effect (effects.h), at branches (branches.h), and where ways join (junction.h).
//
// Why a proof is sound. A real run of the target gives all variables their values, and the source can follow.
//  - Values. The source's are refined by their expressions, and the target's refine theirs. Every operation
//    keeps refinement, so equal expressions need no proof, whatever their operations mean.
//  - Undefined behavior. That of the source only adds facts. The target's effects have operands that refine
//    the source's, and promise no more. Its loads, divisions and branches must be shown to be defined.
//  - Choices. `freeze` and float operations give the target a new variable each time, which the source
//    may take for the same operation. So floats are opaque, and the target cannot repeat a choice.
//  - Memory. Both sides write alike, so a load from the same place gives the same variable: see memory.h.
//  - Termination: see termination.h.
// Which places are paired and which values share a variable are guesses that no proof rests on.
#pragma once

#include "refine/encode/world.h"
#include "refine/lockstep/lemma_store.h"
#include "refine/smt/solver.h"
#include "refine/verdict.h"

namespace theriac::refine::lockstep {

// A guess at whether the target has the bodies of functions that the source calls.
bool seems_inlined(const Pair& pair);

// "Proved", or else "undecided" with the first thing that failed. The signatures must have been compared.
Verdict prove(const Pair& pair, const Options& options, LemmaStore& lemmas, smt::Solver& solver);

}  // namespace theriac::refine::lockstep
