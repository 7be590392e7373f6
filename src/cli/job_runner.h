// Runs the jobs that clang would run, with theriac as the middle end.
#pragma once

#include "base/subprocess.h"
#include "driver/jobs.h"
#include "driver/workspace.h"
#include "text/version.h"

namespace theriac {

// Says why plain clang does the work.
void note_fallback(std::string_view reason);

class JobRunner {
 public:
  JobRunner(const driver::Workspace& workspace, const driver::CommandLine& command, LlvmVersion version);

  // Like clang, this goes on after a failure, and skips only the jobs that need the failed one's output.
  // Returns the exit status.
  int run(const driver::Schedule& schedule);

 private:
  int run_job(driver::Job job);
  int run_split(const driver::Job& job);
  int start_over(const driver::Job& job, std::string_view reason);
  int execute(const driver::Job& job) const;
  ProcessResult execute_held_back(const driver::Job& job) const;

  const driver::Workspace& workspace_;
  LlvmVersion version_;
  bool is_verbose_;
  bool adds_color_;
  bool has_noted_ = false;
};

}  // namespace theriac
