// What theriac leaves to plain clang. An obstacle is the reason, as a clause.
#pragma once

#include "compat/version.h"
#include "driver/jobs.h"

namespace theriac::driver {

// For what would not survive the listing of the jobs.
std::optional<std::string> obstacle_to_listing(const CommandLine& command);
// For what clang's driver does only while it runs the jobs itself.
std::optional<std::string> obstacle_to_running_jobs(const CommandLine& command);
// For options that tune LLVM's passes, and so leave no trace in the module or in the list of those passes.
std::optional<std::string> obstacle_in_tuning(const CommandLine& command);
// For what needs LLVM's own middle end.
std::optional<std::string> obstacle_in_job(const Job& job, LlvmVersion version);
std::optional<std::string> obstacle_in_target(std::string_view triple);
// For a function that the module declares.
std::optional<std::string> obstacle_in_declaration(std::string_view name);
// For one of LLVM's passes, by the name of its class. Any pass is an obstacle unless it is known to be
// dispensable.
std::optional<std::string> obstacle_in_pass(std::string_view name);

// The usual reason, given a plural noun.
std::string needs_llvm(std::string_view feature);
// The line that tells the user of an obstacle.
std::string fallback_note(std::string_view reason);

}  // namespace theriac::driver
