// Removes a loop that has no effect and no result, by leading its preheader straight to its exit.
//
// Running for ever is an effect. So the loop, and each loop inside it, must be known to end: by a limit on
// its trip count, or because `mustprogress` on the function or on that very loop promises it. All exits must
// lead to one block with the same values.
//
// Once a loop is gone, the one around it may be left with nothing but sums. Those get their closed forms in
// turn, so a whole nest can go, one level at a time.
#include "analysis/induction.h"
#include "cfg/loop_hints.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "passes/loop/exit_values.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// Each level of a nest takes another sweep of the function.
constexpr unsigned kMaxDeletedLevels = 8;

// The exit edge that may stand for the whole loop, given as its source and successor position.
std::optional<Edge> sole_outcome(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const SmallVector<Edge> exits = loops.exit_edges(loop);
  if (exits.empty()) return std::nullopt;
  const Edge first = fn.successors(exits[0].block)[exits[0].index];
  for (const Edge source : exits) {
    const Edge edge = fn.successors(source.block)[source.index];
    if (edge.block != first.block || !phis_agree(fn, first.block, first.index, edge.index))
      return std::nullopt;
  }
  return fn.is_exception_pad(first.block) ? std::nullopt : std::optional(exits[0]);
}

bool only_computes(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  const bool must_progress = fn.attributes().has_any({Attribute::kMustProgress, Attribute::kWillReturn});
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      const Intrinsic intrinsic = intrinsic_of(fn, id);
      if (effects(fn, id).has_side_effects() && intrinsic != Intrinsic::kAssume &&
          intrinsic != Intrinsic::kNoAliasScopeDecl)
        return false;
    }
  }
  if (must_progress) return true;
  return !holds_irreducible_cycle(fn, loops, loop) &&
         std::ranges::all_of(loops.blocks(loop), [&](BlockId block) {
           const LoopId inner = loops.loop_of(block);
           return !loops.is_header(block) || loops.find_hint(inner, loop_hint::kMustProgress) ||
                  context.analyses.inductions().max_back_edge_count(inner);
         });
}

// Returns whether a loop without effects has lost an inner one, and may now be deleted too.
bool delete_loops(PassContext& context) {
  const Function& fn = context.fn;
  const LoopInfo& loops = prepare_loops(context);
  SmallVector<std::pair<BlockId, Edge>> bypasses;
  IdVector<LoopId, bool> holds_live_loop(loops.id_limit());
  IdVector<LoopId, bool> holds_dead_loop(loops.id_limit());
  bool may_go_on = false;
  for (const LoopId loop : loops.innermost_first()) {
    const std::optional<Edge> outcome =
        holds_live_loop[loop] || !loops.preheader(loop) ? std::nullopt : sole_outcome(fn, loops, loop);
    const bool is_pure_loop = outcome && only_computes(context, loops, loop);
    if (!is_pure_loop || !values_used_outside(fn, loops, loop).empty()) {
      may_go_on |= is_pure_loop && holds_dead_loop[loop];
      holds_live_loop[loops.parent(loop)] = true;
      continue;
    }
    if (context.report.wants_remarks)
      context.remark({Remark::Kind::kPassed, "loop-deletion", "Invariant", place_of_loop(fn, loops, loop),
                      "deleted a loop that has no effect"});
    holds_dead_loop[loops.parent(loop)] = true;
    bypasses.emplace_back(loops.preheader(loop), *outcome);
  }
  for (const auto& [preheader, source] : bypasses) {
    const BlockId exit = fn.successor(source.block, source.index);
    const uint32_t position = context.edit.redirect_edge(preheader, 0, exit);
    context.edit.copy_phi_operands(exit, fn.successors(source.block)[source.index].index, position);
  }
  context.remove_unreachable_blocks();
  context.count({"loop-deletion", "loops deleted"}, bypasses.size());
  return may_go_on;
}

}  // namespace

void run_loop_deletion(PassContext& context) {
  for (unsigned level = 1; delete_loops(context) && level < kMaxDeletedLevels; ++level) {
    // The closed form of the inner loop must first be tidied, and its invariant part be moved out.
    run_simplify(context);
    run_simplifycfg(context);
    run_licm(context);
    replace_exit_values(context, prepare_loops(context));
  }
}

}  // namespace theriac
