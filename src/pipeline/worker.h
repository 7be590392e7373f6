#pragma once

#include <span>
#include <vector>

#include "cfg/dominators.h"
#include "ir/compact.h"
#include "passes/pass.h"
#include "pipeline/run.h"
#include "text/reader.h"

namespace theriac {

// One thread's part in a run. It copies a body into storage of its own, which stays warm from one
// function to the next, runs passes there, and copies the result back.
class Worker {
 public:
  Worker(Module& module, const ModuleReader& reader, const RunOptions& options, unsigned level);

  // Either of these makes a body the current one.
  void read(GlobalId id);
  void load(GlobalId id);
  void run(std::span<const Step> steps, const CallGraph* call_graph);
  void store();

  void run_on_module(const Pass& pass, BodyReferences& bodies);

  Report& report() { return report_; }
  std::span<const PassTime> times() const { return times_; }
  std::span<const GlobalId> skipped_for_optnone() const { return skipped_for_optnone_; }

 private:
  class Timer;

  bool may_optimize();
  bool is_worthwhile(When when, uint32_t first_version);
  bool passes_bisection(const Pass& pass, std::string_view subject);
  void run_watched(const Pass& pass);
  void run_one(const Pass& pass);
  bool wants_dump(const Pass& pass, bool has_changed) const;

  Module& module_;
  const RunOptions& options_;
  BodyReader reader_;
  Function body_;
  uint32_t loaded_version_ = 0;  // while the module has the same body
  Function before_;
  Report report_;
  PassContext context_{body_, report_};
  Compactor compactor_;
  DominatorTree dominators_;
  // The version of the body that each pass left behind. There it has nothing more to do.
  std::vector<uint32_t> settled_at_;
  uint64_t optimizations_ = 0;
  std::vector<PassTime> times_;
  std::vector<GlobalId> skipped_for_optnone_;
};

}  // namespace theriac
