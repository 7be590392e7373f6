#pragma once

#include "analysis/affine.h"
#include "explain/loop_report.h"
#include "passes/pass.h"

namespace theriac {

// Finds counters and trip counts in a copy of the function whose variables have left their stack slots,
// and words them in terms of the original.
class CountingView {
 public:
  CountingView(const Function& original, FunctionPrinter& printer);

  std::vector<CounterReport> counters(BlockId header);
  std::optional<TripReport> trips(BlockId header, const LoopShape& shape);

 private:
  // The value of the original that stands for one of the copy; none for a phi that no load reads.
  Value in_original(Value value) const;
  std::string spell(Value value);
  std::string spell(const Affine& sum, bool is_signed = true);

  const Function& original_;
  FunctionPrinter& printer_;
  Function copy_;  // with the same ids
  Report report_;
  PassContext context_{copy_, report_};
  HashMap<InstId, InstId> slots_;  // of the phis that promotion made
};

}  // namespace theriac
