#pragma once

#include "analysis/induction.h"
#include "passes/pass.h"

namespace theriac {

// Replaces a narrow counter whose values the loop extends, as C's `int` subscripts are, by a counter of
// the wide type. This is sound because the counter does not wrap, and `sext (add nsw a, b)` is the
// wide sum of the extended operands unless it is poison.
class Widening {
 public:
  explicit Widening(PassContext& context) : edit_(context.edit), fn_(context.fn) {}

  bool run(const LoopInfo& loops, LoopId loop, const InductionVariable& counter, ValueFacts& facts);

 private:
  bool is_widenable(InstId id, Flags no_wrap) const;
  bool find_users(InstId phi, Flags no_wrap, ValueFacts& facts);
  Value widened(Value narrow);

  Editor& edit_;
  const Function& fn_;
  const LoopInfo* loops_ = nullptr;
  LoopId loop_;
  bool is_signed_ = false;
  TypeId wide_type_;
  IdSet<InstId> derived_;  // from the counter, without wrapping
  std::vector<InstId> extensions_;
  std::vector<InstId> comparisons_;
  SparseTable<InstId, Value> wide_values_;
};

}  // namespace theriac
