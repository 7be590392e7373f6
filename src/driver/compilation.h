// A job of the compiler proper, taken apart into clang's front end and back end.
#pragma once

#include "driver/jobs.h"

namespace theriac::driver {

// From 1 to 3, or 0 if the job runs no optimizer.
unsigned optimization_level(const Job& job);

// What the job asks for that only LLVM's own middle end does, as a plural noun. Empty if there is nothing.
std::string_view unsupported_feature(const Job& job);

// Writes unoptimized IR, as text, to the path.
Job front_end(const Job& job, const std::string& ir);

enum class MiddleEnd : bool { kOff, kOn };
// Makes the job's output from the IR at the path.
Job back_end(const Job& job, const std::string& ir, MiddleEnd middle_end);

}  // namespace theriac::driver
