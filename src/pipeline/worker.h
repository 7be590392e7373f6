#pragma once

#include <span>
#include <vector>

#include "cfg/dominators.h"
#include "ir/compact.h"
#include "passes/pass.h"
#include "pipeline/run.h"

namespace theriac {

// How a round has left a body: see Step::tidies. The few edits of module passes do not count against it.
enum class Tidiness : uint8_t { kUntidy, kTidy };

// One thread's part in a run. It copies a body into storage of its own, which stays warm from one
// function to the next, runs passes there, and copies the result back.
class Worker {
 public:
  Worker(Module& module, const RunOptions& options, unsigned level);

  // Takes a function through the steps of a round, after reading its body if need be.
  Tidiness run(GlobalId id, std::span<const Step> steps, const CallGraph* call_graph, Tidiness before);
  void run_on_module(const Step& step, BodyReferences& bodies);
  // Lets go of the module's source of bodies.
  void stop_reading() { reader_.reset(); }

  Report& report() { return report_; }
  std::span<const PassTime> times() const { return times_; }
  std::span<const GlobalId> skipped_for_optnone() const { return skipped_for_optnone_; }

 private:
  class Timer;

  void read(GlobalId id);
  void load(GlobalId id);
  void store_body(RedundantRecords redundant);

  void run_steps(std::span<const Step> steps);
  bool may_optimize();
  bool is_tidy() const { return tidy_version_ == body_.versions().body; }
  bool passes_bisection(const Pass& pass, std::string_view subject);
  void run_watched(const Step& step);
  void run_one(const Step& step);
  bool wants_dump(const Pass& pass, bool has_changed) const;

  Module& module_;
  const RunOptions& options_;
  std::unique_ptr<BodySource::Reader> reader_;
  Function body_;
  Function before_;  // for observers
  Report report_;
  PassContext context_{body_, report_};
  Compactor compactor_;
  DominatorTree dominators_;
  // The version of the body that each pass left behind: see Step::skips_repeat.
  HashMap<const Pass*, uint32_t> version_left_by_;
  uint32_t tidy_version_ = 0;
  uint64_t optimizations_ = 0;
  std::vector<PassTime> times_;
  std::vector<GlobalId> skipped_for_optnone_;
};

}  // namespace theriac
