// Runs the jobs that clang would run, with theriac as the middle end.
#pragma once

#include "base/subprocess.h"
#include "compat/version.h"
#include "driver/jobs.h"
#include "driver/workspace.h"

namespace theriac::driver {

class JobRunner {
 public:
  JobRunner(const Host& host, const Workspace& workspace, const CommandLine& command, LlvmVersion version);

  // Like clang, this goes on after a failure, and skips only the jobs that need the failed one's output.
  // Returns the exit status.
  int run(const Schedule& schedule);

 private:
  int run_job(Job job);
  int run_split(const Job& job);
  int start_over(const Job& job, std::string_view reason);
  void note(std::string_view reason);
  int execute(const Job& job) const;
  ProcessResult execute_held_back(const Job& job) const;
  int conclude(const Job& job, int status) const;
  void release(const ProcessResult& held) const;

  const Host& host_;
  const Workspace& workspace_;
  LlvmVersion version_;
  bool is_verbose_;
  bool adds_color_;
  bool has_noted_ = false;
};

}  // namespace theriac::driver
