#pragma once

#include "analysis/loop_shape.h"
#include "explain/forecast.h"
#include "explain/report_options.h"
#include "view/excerpt.h"

namespace theriac::view {

// With high detail, larger functions still get a report on memory.
enum class Detail : bool { kLow, kHigh };

// A forecast must be about the function as it is.
Snapshot take_snapshot(const Function& fn, const ShapeFinder& shapes, InlinedSources& inlined, Detail detail,
                       const ReportOptions& options);

}  // namespace theriac::view
