// Takes a module through a pipeline.
//
// A run of function passes is one round, in which each function goes through all of them while it is
// in the cache. A body that is still unread is read at the start of its first round. Nothing that comes out,
// the printed text included, depends on the number of threads.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/task_pool.h"
#include "compat/version.h"
#include "passes/report.h"
#include "pipeline/observer.h"
#include "pipeline/pipeline.h"

namespace theriac {

struct RunOptions {
  std::vector<const Pass*> print_after;
  bool print_changed = false;
  bool verify_each = false;
  bool time_passes = false;
  bool count = false;
  bool remark = false;
  // The version of LLVM that the result will be written for, if that is not the module's own.
  std::optional<LlvmVersion> output_version;
  // Optimizations after this many are skipped.
  std::optional<uint64_t> bisect_limit;
  // With an observer or a limit, only the calling thread works.
  std::vector<std::shared_ptr<Observer>> observers;
  // Receives the text of printers and dumps.
  std::function<void(std::string_view)> log = [](std::string_view /*text*/) {};
};

struct PassTime {
  std::string_view name;
  std::chrono::nanoseconds total{};
};

struct RunResult {
  std::vector<Report::Count> counts;  // by pass, then by description
  std::vector<Remark> remarks;        // in the order of the rounds, then of the functions
  std::vector<PassTime> times;        // summed over all threads, longest first
  std::vector<GlobalId> skipped_for_optnone;
  std::vector<GlobalId> unsplit_coroutines;
};

// Afterwards each function has its body, and the module can go through another pipeline. The names in the
// result belong to the registry. Throws InputError if a body that had not been read is invalid.
RunResult run_pipeline(Module& module, const Pipeline& pipeline, const RunOptions& options, TaskPool& pool);

}  // namespace theriac
