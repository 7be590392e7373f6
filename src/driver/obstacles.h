// What theriac leaves to plain clang. Each function gives the reason as a clause, or nothing.
#pragma once

#include "compat/version.h"
#include "driver/jobs.h"

namespace theriac::driver {

// For what would not survive the listing of the jobs.
std::optional<std::string> obstacle_to_listing(const CommandLine& command);
// For what clang's driver does only while it runs the jobs itself, and for options that go straight to LLVM.
std::optional<std::string> obstacle_in_command(const CommandLine& command);
// For what needs LLVM's own middle end.
std::optional<std::string> obstacle_in_job(const Job& job, LlvmVersion version);
// For a function that the optimized IR still declares.
std::optional<std::string> obstacle_in_declaration(std::string_view name);

}  // namespace theriac::driver
