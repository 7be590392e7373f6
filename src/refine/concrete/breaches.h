// The undefined behavior of a source that the interpreter lets pass.
//
// An optimizer may rely on each of these promises, so a run that may have broken one says nothing about the
// target. The tests here may answer "yes" too often, since that only loses a trial.
#pragma once

#include "refine/concrete/runner.h"

namespace theriac::refine::concrete {

// For an instruction that is about to run.
bool may_breach_unnoticed(Runner& runner, const Moment& moment);

}  // namespace theriac::refine::concrete
