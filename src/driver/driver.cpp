#include "driver/driver.h"

#include <algorithm>

#include "base/error.h"
#include "driver/compilation.h"
#include "driver/database.h"
#include "driver/job_runner.h"
#include "driver/obstacles.h"

namespace theriac::driver {
namespace {

std::optional<std::string> find_obstacle(const CommandLine& command, const Schedule& schedule,
                                         LlvmVersion version) {
  if (version < kOldestLlvm) return "theriac needs clang 15 or later";
  for (const Job& job : schedule.jobs) {
    if (std::optional<std::string> obstacle = obstacle_in_job(job, version)) return obstacle;
  }
  if (std::optional<std::string> obstacle = obstacle_in_tuning(command)) return obstacle;
  return obstacle_to_running_jobs(command);
}

std::nullopt_t leave_to_clang(std::string_view reason, const Host& host) {
  host.print_message(fallback_note(reason));
  return std::nullopt;
}

}  // namespace

std::optional<int> compile_in_steps(const Words& words, const Host& host) {
  const CommandLine command = CommandLine::expand(words);
  if (command.has("-###") || command.has("-fdriver-only") || command.has("-E")) return std::nullopt;
  if (const std::optional<std::string> obstacle = obstacle_to_listing(command))
    return leave_to_clang(*obstacle, host);
  std::optional<Workspace> workspace;
  try {
    workspace.emplace();
  } catch (const SystemError&) {
    return leave_to_clang("there is no folder for temporary files", host);
  }

  Words listing_command = words;
  listing_command.insert(listing_command.begin() + 1, "-###");
  const ProcessResult listing = run_process(listing_command);
  const Schedule schedule = Schedule::parse(listing.errors);
  if (listing.status != 0 || schedule.messages.find("error: ") != std::string::npos ||
      std::ranges::none_of(schedule.jobs, optimization_level))
    return std::nullopt;
  const LlvmVersion version = version_of_producer(schedule.banner).value_or(0);
  if (const std::optional<std::string> obstacle = find_obstacle(command, schedule, version))
    return leave_to_clang(*obstacle, host);
  write_database(command, *workspace);
  return JobRunner(host, *workspace, command, std::min(version, kNewestLlvm)).run(schedule);
}

}  // namespace theriac::driver
