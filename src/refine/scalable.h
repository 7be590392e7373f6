// Pairs with scalable vectors are proved for one value of `vscale` at a time.
#pragma once

#include "refine/encode/world.h"
#include "refine/verdict.h"

namespace theriac::refine {

using Prover = FunctionRef<Verdict(const Pair&, const Options&)>;

// Tries the powers of two that the source's `vscale_range` allows, smallest first. The verdict is "proved"
// only if those are all. A pair without scalable types goes to the prover as it is.
Verdict prove_for_each_vscale(const Pair& pair, const Options& options, Prover prove);

}  // namespace theriac::refine
