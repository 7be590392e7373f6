#pragma once

#include "analysis/loop_shape.h"
#include "view/history.h"

namespace theriac::view {

// The more detail, the larger the functions that still get a graph and a report on memory.
enum class Detail : bool { kLow, kHigh };

Snapshot take_snapshot(const Function& fn, const ShapeFinder& shapes, const SourceFile& source,
                       Detail detail);

}  // namespace theriac::view
