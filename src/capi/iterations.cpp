#include "capi/iterations.h"

namespace theriac::capi {

Iterations::Iterations(Analyses& analyses, const ShapeFinder& shapes)
    : analyses_(analyses), shapes_(shapes), printer_(analyses.function(), LocalNumbers::kRenumbered) {}

IterationFinder& Iterations::finder() {
  if (!finder_) finder_.emplace(analyses_.function(), analyses_.dominators(), analyses_.loops(), printer_);
  return *finder_;
}

const IterationReport& Iterations::counts(LoopId loop) {
  if (const IterationReport* known = counts_.find(loop)) return *known;
  const LoopShape shape =
      shapes_.shape_of(analyses_.function(), analyses_.dominators(), analyses_.loops(), loop);
  const IterationReport& report = counts_[loop] = finder().counts_of(loop, shape);
  // The finder's copy of the function takes megabytes, which a walk over a module would pile up.
  if (counts_.size() == analyses_.loops().outermost_first().size()) finder_.reset();
  return report;
}

InstId Iterations::counter_labelled(const std::string& label) {
  const Function& fn = analyses_.function();
  if (counters_.empty()) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (fn[id].op == Opcode::kPhi || fn[id].op == Opcode::kAlloca) counters_[printer_.value(id)] = id;
      }
    }
  }
  return counters_[label];
}

}  // namespace theriac::capi
