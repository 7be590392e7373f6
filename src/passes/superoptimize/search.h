// Looks for a replacement of at most two instructions, by synthesis from counterexamples (Solar-Lezama et
// al., "Combinatorial Sketching for Finite Programs", 2006). A candidate that fits the samples goes to the
// checker, whose counterexamples become further samples.
#pragma once

#include <optional>

#include "passes/superoptimize/checker.h"

namespace theriac::superoptimize {

// The result refines the root, and frees more instructions than it has. It depends on the formula alone.
std::optional<Candidate> find_shorter(const Formula& formula, Checker& checker);

}  // namespace theriac::superoptimize
