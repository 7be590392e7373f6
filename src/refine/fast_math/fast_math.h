// Pairs with `reassoc`, `arcp`, `contract` or `afn`.
//
// These flags allow rewrites, so no formula gives the values of an operation that has one. The encoder only
// checks that the target has a flag where the source has it. The rest is done by rewriting copies of the two
// functions:
//  - To prove, the source is rewritten as its flags allow. What refines the result refines the source.
//  - To refute, the target is rewritten as its flags allow, and each result that the source's flags leave
//    open is made poison. The real source allows no more than that, and the real target can do no less.
#pragma once

#include "refine/scalable.h"

namespace theriac::refine {

// A pair without such flags goes to the prover as it is.
Verdict prove_with_rewrites(const Pair& pair, const Options& options, Prover prove);

}  // namespace theriac::refine
