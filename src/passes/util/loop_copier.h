// Copies whole loops, in batches. The plans of a batch rest on one LoopInfo, so the branches that a copy
// decides stay until SSA form has been repaired.
#pragma once

#include "passes/util/cloner.h"
#include "passes/util/ssa_repair.h"

namespace theriac {

class LoopCopier {
 public:
  explicit LoopCopier(PassContext& context) : edit_(context.edit), cloner_(context), repair_(context) {}

  // Copies the blocks as Cloner::copy_region does. The results are those values of the loop that are used
  // outside of it.
  const Cloner& copy(std::span<const BlockId> blocks, std::span<const InstId> results, BlockId place) {
    cloner_.start();
    cloner_.copy_region(blocks, place);
    for (const InstId result : results) repair_.add_copy(result, cloner_[result].inst());
    return cloner_;
  }
  void decide(BlockId block, uint32_t successor) { decided_.push_back({block, successor}); }
  void finish_batch() {
    repair_.run();
    for (const auto& [block, successor] : std::exchange(decided_, {}))
      keep_only_successor(edit_, block, successor);
  }

 private:
  Editor& edit_;
  Cloner cloner_;
  SsaRepair repair_;
  std::vector<Edge> decided_;
};

}  // namespace theriac
