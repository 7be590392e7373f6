// Whether one function refines another. docs/prove.md says what that means, and what is assumed.
//
// These run in the calling process and overrun their time if Z3 does: see refine/isolation.h.
#pragma once

#include "refine/cache/proof_cache.h"
#include "refine/encode/world.h"
#include "refine/verdict.h"

namespace theriac::refine {

// The functions may be of one module or of two. For two, see refine/modules.h. Callees are read from
// `Global::body`.
Verdict prove_pair(const Pair& pair, const Options& options, ProofCache* cache = nullptr);

}  // namespace theriac::refine
