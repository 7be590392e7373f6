// Puts loops into loop-closed SSA form (LCSSA), in which only phis of its exit blocks use a loop's values.
// The pass is for those who want to see the form. No other pass needs it, since they repair SSA form
// afterwards instead: see util/ssa_repair.h.
#include "analysis/use_index.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"
#include "passes/util/ssa_builder.h"

namespace theriac {
namespace {

// Routes the uses outside the loop through phis in its exit blocks.
void close_value(PassContext& context, SsaBuilder& builder, LoopId loop, InstId id,
                 std::span<const Use> uses) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  const DominatorTree& dominators = context.analyses.dominators();
  builder.start(fn.constants().poison(fn[id].type), fn.name(id));
  HashMap<BlockId, InstId> phis;
  for (const BlockId exit : loops.exit_blocks(loop)) {
    if (!dominators.is_available_in(id, exit)) continue;
    const InstId phi = phis[exit] =
        context.edit.create_phi(exit, fn[id].type, fn.name(id).empty() ? "" : "lcssa");
    for (uint32_t i = 0; i < fn.operand_count(phi); ++i) context.edit.set_operand(phi, i, id);
    builder.define(exit, phi);
  }
  for (const Use use : uses) {
    if (!loops.contains(loop, block_of_use(fn, use)))
      context.edit.set_operand(use.user, use.position, builder.value_on_exit(block_of_use(fn, use)));
  }
  for (const BlockId exit : loops.exit_blocks(loop)) {
    if (const InstId phi = phis.get(exit)) context.edit.suspect_dead(phi);
  }
}

}  // namespace

void run_lcssa(PassContext& context) {
  const LoopInfo& loops = prepare_loops(context);
  uint32_t depth = 0;
  for (const LoopId loop : loops.outermost_first()) depth = std::max(depth, loops.depth(loop));
  SsaBuilder& builder = context.reuse<SsaBuilder>();
  // The phis of one level are values of the next.
  for (; depth > 0; --depth) {
    const UseIndex& uses = context.analyses.uses();
    for (const LoopId loop : loops.outermost_first()) {
      if (loops.depth(loop) != depth) continue;
      for (const InstId id : values_used_outside(context.fn, loops, loop)) {
        if (context.fn[id].type != kTokenType) close_value(context, builder, loop, id, uses[id]);
      }
    }
    context.edit.erase_dead();
  }
}

}  // namespace theriac
