#pragma once

#include "analysis/loop_shape.h"
#include "view/excerpt.h"

namespace theriac::view {

// With high detail, larger functions still get a report on memory.
enum class Detail : bool { kLow, kHigh };

Snapshot take_snapshot(const Function& fn, const ShapeFinder& shapes, InlinedSources& inlined, Detail detail);

}  // namespace theriac::view
