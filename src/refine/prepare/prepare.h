// Brings the two sides of a pair nearer to each other before a proof by simulation.
//
// Each step is a link in the chain of the proof, and is part of the prover for that reason: it shares no code
// with the passes that are being checked. The prepared source refines the real one, and the real target
// refines the prepared one. So a proof for the prepared pair holds for the real pair, and a failure means
// nothing.
#pragma once

#include <vector>

#include "ir/editor.h"
#include "refine/encode/world.h"

namespace theriac::refine {

// If a side has stack slots of a fixed size, its entry block holds only those.
struct PreparedPair {
  explicit PreparedPair(const Pair& pair);

  Function source;
  Function target;
  std::vector<BlockId> finite_loops;  // of the target
};

// Replaces the calls that the target no longer makes by the callee's body, without the promises of either.
void inline_dropped_calls(Editor& source, const Pair& original);

// Turns each stack slot that is only loaded and stored whole into values. In the target, it does so only
// where that hides no undefined behavior.
void promote_slots(Editor& edit, Side side);

// Spells out the calls of `memset`, `memcpy`, `memmove` and `strlen` that the source does not have as the
// loops that they stand for. Returns the heads of those.
std::vector<BlockId> expand_idioms(Editor& target, const Function& source);

// Replaces all alias scopes by tests of the addresses, if it finds a range for each.
void replace_scopes(Editor& target);

// Adds a branch to `unreachable` before the instruction.
void make_undefined_unless(Editor& edit, InstId before, Value condition);

}  // namespace theriac::refine
