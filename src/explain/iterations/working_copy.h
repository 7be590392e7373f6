// A copy of a function in which its loops can be understood, and the way back to the original.
//
// Small callees, such as the `next` of an iterator, are inlined, variables leave their stack slots, and each
// loop has a preheader and one latch. Nothing else is optimized, so the original's blocks and instructions
// keep their ids, and run as often as before.
#pragma once

#include "explain/iterations/signedness.h"
#include "explain/iterations/variables.h"
#include "passes/pass.h"

namespace theriac::iterations {

class WorkingCopy {
 public:
  // The analyses are those of the original. No other thread may use its module.
  WorkingCopy(const Function& original, const DominatorTree& dominators, const LoopInfo& loops);

  const Function& original() const { return original_; }
  const Function& function() const { return copy_; }
  Analyses& analyses() { return context_.analyses; }
  const SlotVariables& variables() const { return variables_; }
  const SignGuesses& signs() const { return signs_; }

  bool is_original(InstId id) const { return id.index() < original_.inst_id_limit(); }
  // The instruction of the original that this one stands for; for inlined code, the call. There may be none.
  InstId original_of(InstId id) const { return is_original(id) ? id : origins_.get(id); }
  // Whether the block is in an irreducible cycle.
  bool is_tangled(BlockId block) const { return tangled_.contains(block); }
  // Whether an instruction other than a phi needs the value of this phi.
  bool is_live(InstId phi) const { return live_phis_.contains(phi); }

 private:
  void cut_after_traps(const LoopInfo& loops);
  void inline_helpers(const DominatorTree& dominators, const LoopInfo& loops);
  bool can_inline(InstId call);
  void promote_slots();
  void find_live_phis();

  const Function& original_;
  Function copy_;
  Report report_;
  PassContext context_{copy_, report_};
  SlotVariables variables_{copy_.module().metadata};
  SignGuesses signs_;
  HashMap<GlobalId, bool> is_helper_;
  IdVector<InstId, InstId> origins_;
  IdSet<BlockId> tangled_;
  IdSet<InstId> live_phis_;
};

}  // namespace theriac::iterations
