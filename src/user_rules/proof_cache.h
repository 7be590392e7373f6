// Keeps the prover's answers between runs, in a file for each. Any number of processes may share the folder.
//
// An entry holds its whole question and the version of the prover, so a changed rule, a new prover, a damaged
// file and a collision of hashes all read as no entry. It appears at once, by a rename.
#pragma once

#include <string>

#include "base/function_ref.h"
#include "rules/question.h"

namespace theriac::user_rules {

// $XDG_CACHE_HOME/theriac or ~/.cache/theriac. Empty if the environment names neither.
std::string default_cache_folder();

// The recorded answer about the subject, or else that of `ask`. While one process asks, the others that want
// the same answer wait for it. An undecided answer counts only for timeouts up to the one that gave it.
//
// A folder that is empty or cannot be written only means that each run asks again.
rules::Answer cached_answer(const std::string& folder, const std::string& subject, double timeout,
                            FunctionRef<rules::Answer()> ask);

}  // namespace theriac::user_rules
