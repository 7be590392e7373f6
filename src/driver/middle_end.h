// theriac's part in a job of clang's.
#pragma once

#include "compat/version.h"
#include "driver/jobs.h"

namespace theriac::driver {

struct Optimized {
  std::optional<std::string> obstacle;  // why LLVM has to do it instead; nothing is written then
  std::string remarks;                  // those that the job's options select
};

// Optimizes the front end's IR as the job's options ask.
Optimized optimize_for(const Job& job, LlvmVersion version, const std::string& from, const std::string& to);

}  // namespace theriac::driver
