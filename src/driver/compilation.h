// A job of the compiler proper, taken apart into clang's front end and back end.
#pragma once

#include "driver/jobs.h"

namespace theriac::driver {

// From 1 to 3, or 0 if the job runs no optimizer.
unsigned optimization_level(const Job& job);

// The regular expression that selects the remarks of a kind: "pass" or "pass-missed". Empty for none.
std::string_view remark_pattern(const Job& job, const std::string& kind);

// Writes unoptimized bitcode to the path.
Job front_end(const Job& job, const std::string& ir);

enum class LlvmPasses : uint8_t { kSkipped, kRun };

// Makes the job's code from the IR at the path.
Job back_end(const Job& job, const std::string& ir, const std::string& output, LlvmPasses passes);

}  // namespace theriac::driver
