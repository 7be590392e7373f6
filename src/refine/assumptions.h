// The assumptions that a proof needs only because of how the two sides differ.
#pragma once

#include "refine/encode/execution.h"

namespace theriac::refine {

// Adds them to those of the world. The tests compare terms, so they may name one that the proof can do
// without.
void note_assumptions(World& world, const Execution& source, const Execution& target);

}  // namespace theriac::refine
