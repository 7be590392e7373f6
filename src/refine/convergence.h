// Convergent calls that the target has duplicated.
//
// Threads that make one call of the source together must do so in the target. They do not if one makes one
// copy of it and another a second. The encoder follows one thread, so the other is the same formula with
// other integer arguments.
#pragma once

#include <optional>

#include "refine/encode/execution.h"

namespace theriac::refine {

struct Divergence {
  Term happens;
  Site site;
};

// The first call of the target at which two threads may part. A run of the source counts if it `is_defined`.
std::optional<Divergence> find_divergence(World& world, const Execution& source, const Execution& target,
                                          Term is_defined);

}  // namespace theriac::refine
