// What the optimizer's analysis of trip counts says of the runs that go beyond any bound.
//
// Its answers only decide between "holds up to N iterations" and "undecided", so no proof rests on them.
#pragma once

#include <optional>

#include "refine/encode/execution.h"

namespace theriac::refine {

// Whether the block is the header of a loop that is known to end.
bool has_limited_trip_count(BlockSite block);

// An increment of the target with `nsw` or `nuw`, if the source has the same counter and may take it past
// that limit.
std::optional<Site> find_unjustified_counter(const Pair& pair);

}  // namespace theriac::refine
