#include "capi/iterations.h"

namespace theriac::capi {

Iterations::Iterations(Analyses& analyses, const ShapeFinder& shapes)
    : analyses_(analyses),
      shapes_(shapes),
      printer_(analyses.function(), LocalNumbers::kRenumbered),
      finder_(analyses.function(), analyses.dominators(), analyses.loops(), printer_) {}

const IterationReport& Iterations::counts(LoopId loop) {
  if (const IterationReport* known = counts_.find(loop)) return *known;
  const LoopShape shape =
      shapes_.shape_of(analyses_.function(), analyses_.dominators(), analyses_.loops(), loop);
  return counts_[loop] = finder_.counts_of(loop, shape);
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
