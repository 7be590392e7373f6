// The tests before a vector loop of all that its plan has assumed.
#pragma once

#include "passes/vectorize/plan.h"

namespace theriac::vectorize {

// Whether the scalar loop must do all the work. The count of its back edges has 64 bits.
Value emit_runtime_checks(const Function& fn, Builder& builder, const Plan& plan, Value back_edges);

}  // namespace theriac::vectorize
