#pragma once

#include "analysis/loop_shape.h"
#include "view/history.h"

namespace theriac::view {

// With high detail, larger functions still get a graph and a report on memory.
enum class Detail : bool { kLow, kHigh };

Snapshot take_snapshot(const Function& fn, const ShapeFinder& shapes, const SourceFile& source,
                       Detail detail);

}  // namespace theriac::view
