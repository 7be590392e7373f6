#pragma once

#include <string>

#include "ir/function.h"
#include "refine/report.h"

namespace theriac {

// Runs both sides of a wrong rewrite in the interpreter, on the counterexample's inputs, and says how they
// differ there. Empty if they do not, or if the run would need more than integer arguments.
std::string replay(const refine::Subject& subject, const Function& source, const Function& target,
                   const refine::Counterexample& example, semantics::Dialect dialect);

}  // namespace theriac
