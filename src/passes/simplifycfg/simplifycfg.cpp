// Simplifies the control flow with local rewrites, each of which looks at one block and its terminator:
//
// - jumps.cpp folds decided branches, merges blocks and bypasses empty ones.
// - dead_ends.cpp cuts paths that end in undefined behavior, and unwinding that nothing needs.
// - speculation.cpp trades short branches for selects, and merges what both arms do.
// - switches.cpp turns small switches into branches, and chains of tests into switches.
//
// A change puts the blocks around it back on the worklist, so the time is about linear. No rewrite copies
// code; that is jump-threading.
#include "passes/passes.h"
#include "passes/simplifycfg/steps.h"

namespace theriac {
namespace simplifycfg {
namespace {

// A block with more edges than this does not have all its neighbors looked at again.
constexpr size_t kMaxRevisitedNeighbors = 16;

class Driver {
 public:
  explicit Driver(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), headers_(context) {}

  void run() {
    for (const BlockId block : fn_.blocks()) cut_after_dead_end(edit_, block);
    if (fn_.block_count() == 1) return;
    context_.remove_unreachable_blocks();
    headers_.forget();
    queued_.clear();
    queue_.clear();
    for (const BlockId block : fn_.blocks()) enqueue(block);
    for (size_t i = 0; i < queue_.size(); ++i) {
      const BlockId block = queue_[i];
      while (!fn_.is_erased(block) && improve(block)) context_.count({"simplifycfg", "rewrites"});
      queued_.erase(block);
    }
    context_.remove_unreachable_blocks();
  }

 private:
  void enqueue(BlockId block) {
    if (queued_.insert(block)) queue_.push_back(block);
  }

  void note_neighbors(BlockId block) {
    for (const std::span<const Edge> edges : {fn_.predecessors(block), fn_.successors(block)}) {
      for (const Edge edge : edges.first(std::min(edges.size(), kMaxRevisitedNeighbors)))
        neighbors_.push_back(edge.block);
    }
  }

  bool improve(BlockId block) {
    neighbors_.clear();
    note_neighbors(block);
    if (!rewrite(block)) return false;
    edit_.erase_dead();
    if (!fn_.is_erased(block)) note_neighbors(block);
    for (const BlockId neighbor : neighbors_) enqueue(neighbor);
    return true;
  }

  bool rewrite(BlockId block) {
    if (block != fn_.entry() && fn_.predecessors(block).empty()) {
      discard_block(edit_, block);
      return fn_.is_erased(block);
    }
    switch (fn_[fn_.terminator(block)].op) {
      case Opcode::kUnreachable: return avoid_unreachable(edit_, block);
      case Opcode::kResume: return remove_empty_cleanup(edit_, block);
      case Opcode::kSwitch:
        return fold_terminator(edit_, block) || simplify_switch(edit_, block) ||
               gather_into_switch(context_, block);
      case Opcode::kBr:
        if (ends_in_jump(fn_, block)) {
          return absorb_successor(edit_, block) || remove_empty_cleanup(edit_, block) ||
                 bypass_empty_block(edit_, headers_, block);
        }
        return fold_terminator(edit_, block) || hoist_common_code(edit_, block) ||
               sink_common_store(edit_, block) || turn_into_selects(context_, block) ||
               gather_into_switch(context_, block) || merge_conditions(context_, headers_, block) ||
               join_short_returns(edit_, block);
      default: return false;
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  CycleHeaders headers_;
  IdSet<BlockId> queued_;
  std::vector<BlockId> queue_;
  std::vector<BlockId> neighbors_;
};

}  // namespace
}  // namespace simplifycfg

void run_simplifycfg(PassContext& context) { context.reuse<simplifycfg::Driver>().run(); }

}  // namespace theriac
