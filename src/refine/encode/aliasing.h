// The promises that two accesses do not overlap: `noalias` parameters, alias scopes and `!tbaa`.
#pragma once

#include <vector>

#include "refine/encode/execution.h"

namespace theriac::refine {

// One for each pair of accesses that could break a promise. Throws smt::TooLarge.
std::vector<Hazard> aliasing_hazards(const Execution& execution);

// A condition under which every promise of the target is one that the source makes too. It takes a term for
// each access, not for each pair.
Term repeats_promises(const Execution& source, const Execution& target);

}  // namespace theriac::refine
