// theriac's part in a job of clang's.
#pragma once

#include "driver/jobs.h"
#include "text/version.h"

namespace theriac {

// Optimizes the front end's IR as the job's options ask, and prints the remarks that they select. If LLVM
// has to do it instead, this writes nothing and returns the reason.
std::optional<std::string> optimize_for(const driver::Job& job, LlvmVersion version, const std::string& from,
                                        const std::string& to);

}  // namespace theriac
