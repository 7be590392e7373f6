// Whether `reassoc` lets one tree take the place of another.
//
// The LangRef allows "algebraically equivalent transformations". So both trees are multiplied out to
// quotients of polynomials in their leaves, with exact coefficients. The two must be equal, or differ only in
// that the new coefficients are the old ones rounded, as they are when constants are folded.
//
// Algebra knows nothing of undef, NaN or the sign of zero, so four things are asked for besides:
//  - No leaf is new, and none that may be undef occurs more often than before.
//  - No divisor is new, since it may be zero.
//  - A leaf or a divisor may cancel out only under `nnan`.
//  - All but a plain sum or a plain product needs `nsz`.
// A division by itself is left to `arcp`, which exists for that.
#pragma once

#include "refine/fast_math/expression.h"

namespace theriac::refine {

// Both trees have this type, and their leaves are values of the function.
bool is_reassociation(const Function& fn, TypeId type, const Expression& before, const Expression& after);

}  // namespace theriac::refine
