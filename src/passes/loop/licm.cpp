// Loop-invariant code motion, from the innermost loops outwards. Each loop goes through three steps:
//
// - Hoisting moves an instruction with invariant operands to the preheader. analysis/hoisting.h says when
//   that is sound.
// - Promotion keeps memory that the loop writes in a register: see promotion.h.
// - Sinking moves a computation that only the code after the loop needs to the loop's exit.
//
//   do {                                 k = *step * 2
//     k = *step * 2                      do {
//     a[i] = k                     =>      a[i] = k
//     last = i * 3                       } while (++i < n)
//   } while (++i < n)                    last = (i - 1) * 3
//
// An instruction that is hoisted although the loop might not have run it loses the attributes and metadata
// that would make poison undefined behavior. Branches are not hoisted; that is simple-loop-unswitch.
#include "analysis/hoisting.h"
#include "ir/effects.h"
#include "passes/loop/common_bound.h"
#include "passes/loop/promotion.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// Each loop is scanned with all that it contains, so only the innermost levels of a deep nest are.
constexpr uint32_t kMaxNestHeight = 12;

class CodeMover {
 public:
  explicit CodeMover(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), promotion_(context) {}

  void run() {
    const LoopInfo& loops = prepare_loops(context_);
    if (loops.empty()) return;
    const DominatorTree& dominators = context_.analyses.dominators();
    AliasAnalysis& alias = context_.analyses.alias();
    heights_.assign(loops.id_limit());
    for (const LoopId loop : loops.innermost_first()) {
      heights_[loops.parent(loop)] = std::max(heights_[loops.parent(loop)], heights_[loop] + 1);
      if (!loops.preheader(loop) || heights_[loop] > kMaxNestHeight) continue;
      hoisting_.enter(fn_, dominators, loops, alias, loop);
      hoist(loops, loop);
      promotion_.run(loops, loop, hoisting_, alias);
      sink(loops, loop);
    }
  }

 private:
  void hoist(const LoopInfo& loops, LoopId loop) {
    const InstId place = fn_.terminator(loops.preheader(loop));
    for (const BlockId block : loops.blocks(loop)) {
      // What could leave an inner loop is in its preheader by now.
      if (loops.loop_of(block) != loop) continue;
      for (InstId next = fn_.first(block); next;) {
        const InstId id = std::exchange(next, fn_.next(next));
        const HoistVerdict verdict = hoisting_.judge(id);
        if (context_.report.wants_remarks) explain(id, verdict);
        if (!verdict.can_hoist()) {
          if (fn_[id].type == kI1 && hoist_common_bound(edit_, loops, loop, id))
            context_.count({"licm", "pairs of bounds combined"});
          continue;
        }
        if (verdict.is_speculative) prepare_to_speculate(edit_, id);
        drop_source_line(edit_, id);
        edit_.move_before(place, id);
        context_.count({"licm", "instructions hoisted"});
      }
    }
  }

  void explain(InstId id, const HoistVerdict& verdict) {
    const Place place = Place::of(fn_, id);
    const std::string what(opcode_name(fn_[id].op));
    if (verdict.can_hoist())
      return context_.remark({Remark::Kind::kPassed, "licm", "Hoisted", place, "hoisted " + what});
    if (fn_[id].op != Opcode::kLoad) return;
    const auto missed = [&](std::string_view name, const std::string& reason) {
      context_.remark({Remark::Kind::kMissed, "licm", name, place,
                       "load with a loop-invariant address not hoisted: " + reason,
                       verdict.culprit ? std::optional(Place::of(fn_, verdict.culprit)) : std::nullopt});
    };
    const std::string culprit(opcode_name(fn_[verdict.culprit].op));
    if (verdict.obstacle == Obstacle::kClobbered)
      missed("LoadWithLoopInvariantAddressInvalidated", "its memory may be written by the " + culprit);
    if (verdict.obstacle == Obstacle::kTooManyWriters)
      missed("LoadWithLoopInvariantAddressInvalidated", "the loop has too many writes to examine");
    if (verdict.obstacle == Obstacle::kMayTrap)
      missed("LoadWithLoopInvariantAddressCondExecuted", "it may trap, and may be skipped by the " + culprit);
  }

  // An instruction that dominates the only exit sees there the operands that it saw last in the loop.
  void sink(const LoopInfo& loops, LoopId loop) {
    if (!loops.is_innermost(loop)) return;
    const SmallVector<BlockId> exits = loops.exit_blocks(loop);
    if (exits.size() != 1 || !loops.has_dedicated_exits(loop)) return;
    uses_inside_.clear();
    const auto count_uses = [&](InstId user, int change) {
      for (const Value operand : fn_.operands(user)) {
        if (operand.is_local()) uses_inside_[operand.inst()] += change;
      }
    };
    for (const BlockId block : loops.blocks(loop)) {
      for (const InstId id : fn_.insts(block)) count_uses(id, 1);
    }
    for (const InstId phi : fn_.phis(exits[0])) count_uses(phi, 1);
    const DominatorTree& dominators = context_.analyses.dominators();
    for (BlockId block = dominators.parent(exits[0]); loops.contains(loop, block);
         block = dominators.parent(block)) {
      for (InstId previous = fn_.terminator(block); previous;) {
        const InstId id = std::exchange(previous, fn_.previous(previous));
        if (!is_pure(fn_[id].op) || uses_inside_.get(id) != 0) continue;
        count_uses(id, -1);
        edit_.move_before(fn_.first_insertion_point(exits[0]), id);
        context_.count({"licm", "instructions sunk"});
      }
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  Hoisting hoisting_;
  Promotion promotion_;
  IdVector<LoopId, uint32_t> heights_;
  SparseTable<InstId, int> uses_inside_;
};

}  // namespace

void run_licm(PassContext& context) { context.reuse<CodeMover>().run(); }

}  // namespace theriac
