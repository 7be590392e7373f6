// The prover's side of rules/question.h.
#pragma once

#include "rules/question.h"

namespace theriac::refine {

// Proves by `run_isolated`. Throws SystemError, InputError for a file that is not valid, and
// std::invalid_argument for a question that does not fit the file.
rules::Answer answer(const rules::Question& question);

}  // namespace theriac::refine
