#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "analysis/analyses.h"
#include "base/hash_map.h"
#include "explain/iterations/iterations.h"

namespace theriac::capi {

// What `theriac loops` says about the iterations of a function's loops, found for each when it is first asked
// for. It is good until the module changes, since it also looks into callees.
class Iterations {
 public:
  Iterations(Analyses& analyses, const ShapeFinder& shapes);

  // Without the dependences.
  const IterationReport& counts(LoopId loop);
  DependencesReport dependences(LoopId loop) { return finder().dependences_of(loop); }
  // The phi or alloca that a report spells like this.
  InstId counter_labelled(const std::string& label);

 private:
  IterationFinder& finder();

  Analyses& analyses_;
  const ShapeFinder& shapes_;
  ReportPrinter printer_;
  std::optional<IterationFinder> finder_;
  HashMap<LoopId, IterationReport> counts_;
  std::unordered_map<std::string, InstId> counters_;
};

}  // namespace theriac::capi
