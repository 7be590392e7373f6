// Runs each proof in a process of its own, which is ended if it takes too much time or memory. A solver's own
// limits are advice that it does not always take.
#pragma once

#include <cstddef>

#include "base/function_ref.h"
#include "refine/verdict.h"

namespace theriac::refine {

struct Jobs {
  static constexpr size_t kDefaultMemoryLimit = size_t{4} << 30;

  size_t count = 1;
  unsigned parallel = 1;
  size_t memory_limit = kDefaultMemoryLimit;         // in bytes, for each
  FunctionRef<double(size_t)> seconds;               // that a job means to take at most
  FunctionRef<Verdict(size_t)> prove;                // runs in the child
  FunctionRef<void(size_t, const Verdict&)> report;  // runs here, in the order of the jobs
};

// Throws SystemError. The proofs of several threads take turns.
void run_isolated(const Jobs& jobs);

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
