// Reads a module and takes it through a pipeline.
//
// A run of function passes is one round, in which each function goes through all of them while it is
// in the cache. The first round starts as soon as a body is read. Nothing that comes out, the printed
// text included, depends on the number of threads.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "base/task_pool.h"
#include "passes/report.h"
#include "pipeline/observer.h"
#include "pipeline/pipeline.h"
#include "text/reader.h"

namespace theriac {

struct RunOptions {
  std::vector<const Pass*> print_after;
  bool print_changed = false;
  bool verify_each = false;
  bool time_passes = false;
  bool count = false;
  bool remark = false;
  OldIntrinsics old_intrinsics = OldIntrinsics::kUpgrade;
  std::string loop_hook;  // the function that count-loops makes each body call
  // Optimizations after this many are skipped. The pool must then have one thread.
  std::optional<uint64_t> bisect_limit;
  // Called by the working thread whenever a function pass has changed a body.
  std::function<void(const Pass&, const Function& before, const Function& after)> on_change;
  Observer* observer = nullptr;
  // Receives the text of printers and dumps.
  std::function<void(std::string_view)> log;
};

struct PassTime {
  std::string_view name;
  std::chrono::nanoseconds total{};
};

struct RunResult {
  InputNotes input;
  std::vector<Report::Count> counts;  // by pass, then by description
  std::vector<Remark> remarks;        // in the order of the rounds, then of the functions
  std::vector<PassTime> times;        // summed over all threads, longest first
  std::vector<GlobalId> skipped_for_optnone;
  std::vector<GlobalId> unsplit_coroutines;
};

// The module must be empty. Throws InputError.
RunResult read_and_run(const SourceFile& source, Module& module, const Pipeline& pipeline,
                       const RunOptions& options, TaskPool& pool);

}  // namespace theriac
