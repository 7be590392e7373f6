#pragma once

#include "analysis/hoisting.h"
#include "passes/util/ssa_builder.h"

namespace theriac {

// Keeps a memory location that a loop writes in a register: it is loaded before the loop and stored at
// the exits. Nothing else in the loop may write it. The stores stay and only the loads go if something else
// may read it, if the loop may be left without passing an exit, or if a store at the exits could be one that
// the program never made, which another thread might notice.
class Promotion {
 public:
  explicit Promotion(PassContext& context) : context_(context), fn_(context.fn), builder_(context) {}

  // `hoisting` must have entered the loop.
  void run(const LoopInfo& loops, LoopId loop, const Hoisting& hoisting, AliasAnalysis& alias);

 private:
  bool find_accesses(InstId store);
  ModRef access_by_others(const MemoryLocation& location) const;
  bool may_sink_stores(Value address) const;
  bool may_be_retyped_after(InstId store) const;
  void promote(InstId model, bool sinks_stores);

  PassContext& context_;
  const Function& fn_;
  SsaBuilder builder_;
  const LoopInfo* loops_ = nullptr;
  LoopId loop_;
  const Hoisting* hoisting_ = nullptr;
  AliasAnalysis* alias_ = nullptr;
  bool may_exit_nonlocally_ = false;
  bool may_free_ = false;
  bool has_other_readers_ = false;
  std::vector<InstId> memory_insts_;
  std::vector<InstId> accesses_;
  std::vector<InstId> others_;
};

}  // namespace theriac
