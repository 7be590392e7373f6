#pragma once

#include "explain/iterations/loop_model.h"

namespace theriac::iterations {

// What one iteration of the loop leaves for a later one, in memory or in a variable that is no counter.
DependencesReport describe_dependences(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer,
                                       size_t max_listed);

}  // namespace theriac::iterations
