#pragma once

#include "explain/iterations/loop_model.h"
#include "explain/symbolic/count.h"

namespace theriac::iterations {

// Fills in the counters, the trip count, and why that is not exact.
void describe_trips(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer,
                    IterationReport& report);

}  // namespace theriac::iterations
