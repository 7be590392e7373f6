// Aggressive dead code elimination, after Cytron et al.: a branch too is dead unless something live is
// control dependent on it. Every cycle stays, since it may never end; loop-deletion knows more.
#include <ranges>

#include "cfg/post_dominators.h"
#include "ir/effects.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

class Liveness {
 public:
  explicit Liveness(PassContext& context) : fn_(context.fn), control_(context.analyses.control_dependence()) {
    const DominatorTree& order = context.analyses.dominators();
    for (const BlockId block : order.preorder()) {
      const bool goes_back = std::ranges::any_of(
          fn_.successors(block), [&](Edge edge) { return order.goes_back(block, edge.block); });
      for (const InstId id : fn_.insts(block)) {
        const bool only_chooses = id == fn_.terminator(block) && ends_in_branch(fn_, block) && !goes_back;
        if (!only_chooses && !is_removable(fn_, id)) mark(id);
      }
    }
    while (!pending_.empty()) {
      const InstId id = pending_.back();
      pending_.pop_back();
      propagate(id);
    }
  }

  bool is_live(InstId id) const { return live_.contains(id); }

 private:
  void mark(Value value) {
    if (fn_.block_of(value) && live_.insert(value.inst())) pending_.push_back(value.inst());
  }

  void propagate(InstId id) {
    const BlockId block = fn_[id].block;
    for (const Value operand : fn_.operands(id)) mark(operand);
    if (live_blocks_.insert(block)) {
      for (const Edge edge : control_.controllers(block)) mark(fn_.terminator(edge.block));
    }
    // A phi depends on the way by which its block is reached.
    if (fn_[id].op != Opcode::kPhi) return;
    for (const Edge edge : fn_.predecessors(block)) mark(fn_.terminator(edge.block));
  }

  const Function& fn_;
  const ControlDependence& control_;
  IdSet<InstId> live_;
  IdSet<BlockId> live_blocks_;
  std::vector<InstId> pending_;
};

}  // namespace

void run_adce(PassContext& context) {
  const Function& fn = context.fn;
  context.remove_unreachable_blocks();
  const Liveness liveness(context);
  SmallVector<InstId> dead;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!liveness.is_live(id) && (!is_terminator(fn[id].op) || fn.successors(block).size() > 1))
        dead.push_back(id);
    }
  }
  // Every way out of a dead branch leads to the same live code, and past nothing else.
  for (const InstId id : std::views::reverse(dead)) {
    if (is_terminator(fn[id].op)) {
      keep_only_successor(context.edit, fn[id].block, 0);
    } else {
      context.edit.erase(id);
    }
  }
  context.remove_unreachable_blocks();
  context.count({"adce", "instructions and branches removed"}, dead.size());
}

}  // namespace theriac
