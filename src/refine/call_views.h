// Which other views of its calls may decide a pair.
#pragma once

#include <vector>

#include "refine/encode/call_view.h"
#include "refine/encode/world.h"

namespace theriac::refine {

// The likeliest comes first. This is a guess, on which no proof rests.
std::vector<CallView> other_call_views(const Pair& pair);

}  // namespace theriac::refine
