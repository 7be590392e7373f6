// Runs each proof in a process of its own, which is ended if it takes too much time or memory. A solver's own
// limits are advice that it does not always take.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>

#include "base/function_ref.h"
#include "refine/verdict.h"

namespace theriac::refine {

struct Jobs {
  static constexpr size_t kDefaultMemoryLimit = size_t{4} << 30;
  static constexpr double kDefaultGrace = 1;

  size_t count = 1;
  unsigned parallel = 1;
  size_t memory_limit = kDefaultMemoryLimit;  // in bytes, for each
  double grace = kDefaultGrace;         // the seconds that a job may take beyond its own limit, to wind up
  FunctionRef<double(size_t)> seconds;  // of processor time that a job means to take at most
  FunctionRef<Verdict(size_t)> prove;   // runs in the child
  FunctionRef<void(size_t, const Verdict&)> report;  // runs here, in the order of the jobs
};

// Runs jobs while the caller goes on. Each works on a copy of the process as it was when the job was added.
// Everything here throws SystemError, and what a report throws.
class JobQueue {
 public:
  using Report = std::function<void(const Verdict&)>;

  explicit JobQueue(unsigned parallel, size_t memory_limit = Jobs::kDefaultMemoryLimit,
                    double grace = Jobs::kDefaultGrace);
  ~JobQueue();

  // Waits for a free place. The reports come in the order of the jobs, during this call or a later one.
  void add(double seconds, FunctionRef<Verdict()> prove, Report report);
  void finish() { wait_for_fewer_than(1); }

 private:
  class Child;
  struct Job {
    Report report;
    std::unique_ptr<Child> child;  // null once there is a verdict
    Verdict verdict;
  };

  void wait_for_fewer_than(size_t count);

  unsigned parallel_;
  size_t memory_limit_;
  double grace_;
  std::deque<Job> jobs_;
};

// Throws SystemError.
void run_isolated(const Jobs& jobs);

// Whether the job was ended for want of memory or by a signal, which another run may be spared.
bool is_mishap(const Verdict& verdict);

// The processor time of this process and of its jobs that have ended, in seconds.
double time_with_jobs();

// A library must not fork its host unasked. While one of these forbids it, this thread's jobs run in this
// process, one after the other, and nothing enforces their limits.
class ForkPolicy {
 public:
  explicit ForkPolicy(bool may_fork);
  ~ForkPolicy();
  ForkPolicy(const ForkPolicy&) = delete;
  ForkPolicy& operator=(const ForkPolicy&) = delete;

  static bool may_fork();

 private:
  bool could_fork_;
};

}  // namespace theriac::refine
