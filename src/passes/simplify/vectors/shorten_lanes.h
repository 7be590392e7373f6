// Searches for shorter forms of vector code. Each returns the replacement of the root, or none.
#pragma once

#include "ir/editor.h"

namespace theriac::simplify {

// A shuffle, insertion or extraction, or a select with a constant vector as its condition.
Value shorten_lane_moves(Editor& edit, InstId root);
// A lane-wise operation or a reduction, whose operands are shuffles.
Value shorten_shuffled_operands(Editor& edit, InstId root);
// An integer operation with a vector of different constants.
Value shorten_constant_lanes(Editor& edit, InstId root);

}  // namespace theriac::simplify
