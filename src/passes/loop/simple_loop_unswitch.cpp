// Moves a branch on an invariant condition out of a loop, by making one copy of the loop for each outcome:
//
//   do { if (c) x; else y; } while (more)      =>    if (c) do x while (more); else do y while (more);
//
// If one outcome leaves the loop, its copy is no loop any more, and little code is added. Other loops are
// doubled only while they are small.
//
// The loop might never have reached the branch, and a branch on poison is undefined behavior. So the
// condition is frozen, unless the loop surely gets there or it cannot be poison or undef. Switches are left
// alone.
#include "analysis/value_facts.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "passes/passes.h"
#include "passes/util/loop_copier.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// The largest size of a loop that is really doubled, by optimization level.
constexpr std::array<uint32_t, 4> kMaxDoubledSize = {0, 0, 30, 100};
// The largest size of a loop with an invariant exit, and of its part before that exit, which is what remains
// of the copy.
constexpr uint32_t kMaxUnswitchedSize = 400;
constexpr uint32_t kMaxPrefixSize = 24;
constexpr unsigned kMaxUnswitchRounds = 4;
// Doubling takes place only in the first rounds, which bounds the growth.
constexpr unsigned kMaxDoublings = 2;

class Unswitcher {
 public:
  explicit Unswitcher(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), copier_(context) {}

  void run() {
    for (unsigned round = 0; round < kMaxUnswitchRounds; ++round) {
      loops_ = &prepare_loops(context_);
      SmallVector<Unswitching, 2> plans;
      LoopClaims claims(*loops_);
      for (const LoopId loop : loops_->innermost_first()) {
        const BlockId block = claims.is_free(loop) && is_prepared(*loops_, loop)
                                  ? find_branch(loop, round < kMaxDoublings)
                                  : BlockId{};
        if (!block) continue;
        claims.claim(loop);
        plans.push_back({loop, block, needs_freeze(loop, block), values_used_outside(fn_, *loops_, loop)});
      }
      if (plans.empty()) return;
      for (const Unswitching& plan : plans) unswitch(plan);
      copier_.finish_batch();
      context_.remove_unreachable_blocks();
      context_.count({"simple-loop-unswitch", "branches moved out of loops"}, plans.size());
    }
  }

 private:
  struct Unswitching {
    LoopId loop;
    BlockId block;
    bool freezes = false;
    std::vector<InstId> results;
  };

  bool needs_freeze(LoopId loop, BlockId block) {
    InstId id = fn_.first(loops_->header(loop));
    while (!is_terminator(fn_[id].op) && effects(fn_, id).falls_through()) id = fn_.next(id);
    return id != fn_.terminator(block) &&
           !context_.analyses.value_facts().is_never_undef_or_poison(branch_condition(fn_, block));
  }

  // The loop then runs once or for ever, and two copies of its work would save next to nothing.
  bool is_only_test_after_effects(LoopId loop, BlockId block) const {
    if (loops_->exiting_blocks(loop).size() != 1 || !loops_->is_exiting(loop, block)) return false;
    for (const InstId id : fn_.insts(block)) {
      if (effects(fn_, id).has_side_effects()) return true;
    }
    return block != loops_->header(loop);
  }

  BlockId find_branch(LoopId loop, bool may_double) {
    if (loops_->blocks(loop).size() > kMaxUnswitchedSize) return {};
    const bool saves_size = !may_double || !loops_->is_innermost(loop) ||
                            fn_.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize});
    uint32_t prefix = 0;
    for (const BlockId block : loops_->blocks(loop)) {
      if (prefix <= kMaxPrefixSize) prefix += duplication_cost(fn_, block, kMaxPrefixSize);
      const Value condition = branch_condition(fn_, block);
      if (!condition.is_local() || !loops_->is_invariant(loop, condition) || loops_->loop_of(block) != loop)
        continue;
      if (is_only_test_after_effects(loop, block)) return {};
      const bool ends_loop = prefix <= kMaxPrefixSize && loops_->is_exiting(loop, block) &&
                             context_.analyses.dominators().dominates(block, loops_->latch(loop));
      const uint32_t limit = ends_loop    ? kMaxUnswitchedSize
                             : saves_size ? 0
                                          : kMaxDoubledSize[context_.level];
      if (loop_size(fn_, *loops_, loop, limit) <= limit) return block;
    }
    return {};
  }

  void unswitch(const Unswitching& plan) {
    const std::span<const BlockId> blocks = loops_->blocks(plan.loop);
    const BlockId preheader = loops_->preheader(plan.loop);
    const Value condition = branch_condition(fn_, plan.block);
    if (context_.report.wants_remarks) {
      context_.remark({Remark::Kind::kPassed, "simple-loop-unswitch", "Unswitched",
                       Place::of(fn_, fn_.terminator(plan.block)), "moved this branch out of its loop"});
    }
    const Cloner& copy = copier_.copy(blocks, plan.results, blocks.back());
    const uint32_t twin = edit_.add_edge(preheader, blocks[0]);
    edit_.copy_phi_operands(blocks[0], fn_.successors(preheader)[0].index, twin);
    move_edge_to_twin(edit_, preheader, 1, copy[blocks[0]]);

    const InstId branch = fn_.terminator(preheader);
    edit_.set_operands(branch, {plan.freezes ? Builder(edit_, branch).freeze(condition) : condition});
    edit_.set_attachment(branch, AttachmentKind::kProf,
                         fn_.attachment(fn_.terminator(plan.block), AttachmentKind::kProf));
    for (const BlockId block : blocks) {
      if (branch_condition(fn_, block) != condition) continue;
      copier_.decide(block, 0);
      copier_.decide(copy[block], 1);
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  const LoopInfo* loops_ = nullptr;
  LoopCopier copier_;
};

}  // namespace

void run_simple_loop_unswitch(PassContext& context) { context.reuse<Unswitcher>().run(); }

}  // namespace theriac
