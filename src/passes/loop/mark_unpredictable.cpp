// Keeps the code generator from making branches of selects that depend on what a loop has just loaded, since
// those would fail half of the time.
//
// - The selects of a search, which choose where the loop loads next, are marked as unpredictable.
// - On x86-64, a select of floats by a test of integers always becomes a branch. If it tests some bits of a
//   loaded value, as of a hash or a code, it is made to choose between the floats' bits instead.
#include "analysis/cost.h"
#include "cfg/cycles.h"
#include "cfg/loops.h"
#include "ir/builder.h"
#include "ir/targets.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

constexpr unsigned kMaxDepth = 8;
constexpr unsigned kMaxTestDepth = 5;

bool depends_on(const Function& fn, Value value, InstId phi, bool through_load, unsigned depth) {
  if (value == phi) return through_load;
  const bool is_load = fn.op_of(value) == Opcode::kLoad;
  if (depth == 0 || fn.block_of(value) != fn[phi].block || !(is_load || is_pure(fn.op_of(value))))
    return false;
  return std::ranges::any_of(fn.operands(value.inst()), [&](Value operand) {
    return depends_on(fn, operand, phi, through_load || is_load, depth - 1);
  });
}

// Whether the value is computed from a masked load of the loop, by integer operations.
bool depends_on_loaded_bits(const Function& fn, const LoopInfo& loops, LoopId loop, Value value,
                            bool is_masked, unsigned depth) {
  const Opcode op = fn.op_of(value);
  if (depth == 0 || loops.is_invariant(loop, value) || op == Opcode::kFCmp) return false;
  if (!is_pure(op)) return op == Opcode::kLoad && is_masked;
  is_masked |= op == Opcode::kAnd && BinaryRef(fn, value).right().is_constant();
  return std::ranges::any_of(fn.operands(value.inst()), [&](Value operand) {
    return depends_on_loaded_bits(fn, loops, loop, operand, is_masked, depth - 1);
  });
}

// A branch could skip a slow arm, and would not delay a value that goes around the loop.
bool is_better_left_to_branch(const Function& fn, BlockId header, Value arm) {
  const auto is_carried = [&](Value value) {
    return fn.op_of(value) == Opcode::kPhi && fn.block_of(value) == header;
  };
  return fn.block_of(arm) && (is_carried(arm) || speculation_cost(fn, arm.inst()) > 1);
}

void choose_floats_as_integers(PassContext& context) {
  const Function& fn = context.fn;
  SmallVector<InstId> selects;
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (fn[id].op == Opcode::kSelect && (fn[id].type == kFloat || fn[id].type == kDouble) &&
          !fn.attachment(id, AttachmentKind::kProf))
        selects.push_back(id);
    }
  }
  if (selects.empty() || Triple(fn.module().triple).architecture != "x86_64") return;
  const LoopInfo& loops = context.analyses.loops();
  for (const InstId id : selects) {
    const SelectRef select(fn, id);
    const LoopId loop = loops.loop_of(select.block());
    if (!loop || !depends_on_loaded_bits(fn, loops, loop, select.condition(), false, kMaxTestDepth) ||
        std::ranges::any_of(select.arms(),
                            [&](Value arm) { return is_better_left_to_branch(fn, loops.header(loop), arm); }))
      continue;
    Builder builder(context.edit, id);
    const TypeId bits = fn[id].type == kFloat ? kI32 : kI64;
    const Value if_true = builder.cast(Opcode::kBitCast, select.if_true(), bits);
    const Value if_false = builder.cast(Opcode::kBitCast, select.if_false(), bits);
    const InstId chosen = builder.select(select.condition(), if_true, if_false);
    context.edit.replace(id, builder.cast(Opcode::kBitCast, chosen, fn[id].type));
    context.count({"mark-unpredictable", "selects of floats made on integers"});
  }
}

void mark_searches(PassContext& context) {
  const Function& fn = context.fn;
  for (const BlockId block : fn.blocks()) {
    if (std::ranges::count(fn.predecessors(block), block, &Edge::block) == 0) continue;
    for (const InstId phi : fn.phis(block)) {
      for (const Value next : fn.operands(phi)) {
        const InstId select = fn.as(Opcode::kSelect, next);
        if (!select || fn.attachment(select, AttachmentKind::kProf) ||
            fn.attachment(select, AttachmentKind::kUnpredictable) ||
            !depends_on(fn, SelectRef(fn, select).condition(), phi, false, kMaxDepth))
          continue;
        context.edit.set_attachment(select, AttachmentKind::kUnpredictable, fn.module().metadata.tuple({}));
        context.count({"mark-unpredictable", "selects marked"});
      }
    }
  }
}

}  // namespace

void run_mark_unpredictable(PassContext& context) {
  if (!may_have_cycles(context.fn)) return;
  mark_searches(context);
  choose_floats_as_integers(context);
}

}  // namespace theriac
