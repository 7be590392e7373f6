// The way into this folder, which finds out about the iterations of loops as the user has written them.
//
// working_copy.h brings a function into SSA form, loop_model.h turns one of its loops into formulas,
// ../symbolic solves those, and leaves.h puts the results back into the user's terms. The optimizer runs none
// of this: analysis/induction.h is its own, much cheaper, analysis of loops that are already simplified.
#pragma once

#include <memory>

#include "analysis/loop_shape.h"
#include "explain/iteration_report.h"

namespace theriac {

namespace iterations {
class WorkingCopy;
struct Subject;
}  // namespace iterations

class IterationFinder {
 public:
  // No other thread may use the module meanwhile.
  IterationFinder(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                  ReportPrinter& printer);
  ~IterationFinder();

  IterationReport describe(LoopId loop, const LoopShape& shape, size_t max_listed);

  // The same without the dependences.
  IterationReport counts_of(LoopId loop, const LoopShape& shape);
  // All of them.
  DependencesReport dependences_of(LoopId loop);

  // For `print<scalar-evolution>`.
  struct Evolution {
    std::vector<std::pair<InstId, std::string>> values;  // those with a regular step, as `{start,+,step}`
    std::optional<TripReport> back_edges;
  };
  Evolution evolution_of(LoopId loop, const LoopShape& shape);

 private:
  std::optional<iterations::Subject> subject_of(LoopId loop, const LoopShape& shape);

  const Function& fn_;
  const LoopInfo& loops_;
  ReportPrinter& printer_;
  std::unique_ptr<iterations::WorkingCopy> copy_;
};

}  // namespace theriac
