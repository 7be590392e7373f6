// Trades two-way branches for straight-line code.
//
//   br %c, then, join                    %t = add nsw %x, 1
//   then:  %t = add nsw %x, 1      =>    %r = select %c, %t, %x
//   join:  %r = phi [%t, then], [%x, entry]
//
// An instruction is speculated only if it has no effect and cannot trap, which for a load means that its
// address is dereferenceable at the branch. It keeps its poison flags, because the select that replaces the
// phi ignores the arm that it does not choose. It loses what would turn that poison into undefined behavior.
// For the same reason two conditions are joined by a select, and not by `and` or `or`.
//
// Stores are never speculated.
#include "analysis/address.h"
#include "analysis/cost.h"
#include "analysis/dereferenceable.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/simplifycfg/steps.h"
#include "passes/util/cloner.h"
#include "passes/util/flags_and_metadata.h"
#include "passes/util/twins.h"

namespace theriac::simplifycfg {
namespace {

// What may run needlessly, and the selects that may be made, if the branch disappears with its join.
// If the join stays, the gain is smaller.
struct Budget {
  uint32_t work = 0;
  uint32_t selects = 0;
};
constexpr Budget kWithoutJoin = {4, 3};
constexpr Budget kWithJoin = {2, 1};
// A second condition is merged into the first if it takes its comparison and at most one instruction more.
constexpr uint32_t kMaxConditionCost = 2;
constexpr uint32_t kMaxFreeInstructions = 8;
constexpr uint32_t kUnaffordable = 1000;

bool is_private_successor(const Function& fn, BlockId block, BlockId successor) {
  return successor != block && fn.predecessors(successor).size() == 1 && !fn.has_phis(successor) &&
         !fn.address_label(successor);
}

bool is_harmless_load(const Function& fn, InstId id) {
  // The load moves to the only predecessor of its block.
  return fn[id].op == Opcode::kLoad && fn[id].is_simple() &&
         is_safe_to_load_at(fn, id, fn.terminator(fn.single_predecessor(fn[id].block)));
}

uint32_t cost_of_speculating(const Function& fn, BlockId block) {
  uint32_t cost = 0;
  uint32_t count = 0;
  for (InstId id = fn.first(block); id != fn.terminator(block); id = fn.next(id)) {
    if (++count > kMaxFreeInstructions || !(is_speculatable(fn, id) || is_harmless_load(fn, id)))
      return kUnaffordable;
    cost += speculation_cost(fn, id);
  }
  return cost;
}

void speculate_into(Editor& edit, BlockId block, BlockId from) {
  const Function& fn = edit.function();
  while (fn.first(from) != fn.terminator(from)) {
    prepare_to_speculate(edit, fn.first(from));
    edit.move_before(fn.terminator(block), fn.first(from));
  }
}

// The two ways from a branch to the block where they meet. Each passes at most one block, its arm.
struct Fork {
  std::array<BlockId, 2> arms;
  std::array<uint32_t, 2> positions{};  // among the join's predecessors
  BlockId join;
};

std::optional<Fork> fork_at(const Function& fn, BlockId block) {
  Fork fork;
  std::array<BlockId, 2> ends;
  for (uint32_t i = 0; i < 2; ++i) {
    Edge edge = fn.successors(block)[i];
    if (is_private_successor(fn, block, edge.block) && ends_in_jump(fn, edge.block)) {
      fork.arms[i] = edge.block;
      edge = fn.successors(edge.block)[0];
    }
    ends[i] = edge.block;
    fork.positions[i] = edge.index;
  }
  fork.join = ends[0];
  return ends[0] == ends[1] && fork.join != block ? std::optional(fork) : std::nullopt;
}

// Whether the way taken through the fork also decides the branch that ends the join, as when an iterator's
// `next` has been inlined. Jump threading then removes the join, and selects would hide the loop's counter.
bool decides_next_branch(const Function& fn, BlockId block, const Fork& fork) {
  if (fn.predecessors(fork.join).size() != 2 || !ends_in_branch(fn, fork.join) || ends_in_jump(fn, fork.join))
    return false;
  Value decider = BranchRef(fn, fn.terminator(fork.join)).condition();
  const Opcode op = fn.op_of(decider);
  if (decider != branch_condition(fn, block)) {
    if (op == Opcode::kTrunc) decider = UnaryRef(fn, decider).source();
    if (op == Opcode::kICmp && CompareRef(fn, decider).right().is_constant())
      decider = CompareRef(fn, decider).left();
    if (fn.op_of(decider) != Opcode::kPhi || fn.block_of(decider) != fork.join ||
        std::ranges::none_of(fn.operands(decider.inst()), &Value::is_constant))
      return false;
  }
  const bool carries_more =
      fn.first(fork.join) != decider || fn.op_of(fn.next(decider.inst())) == Opcode::kPhi;
  return carries_more && fn.has_phis(fork.join) &&
         duplication_cost(fn, fork.join, kMaxThreadedBlockCost) <= kMaxThreadedBlockCost;
}

bool may_merge(const Function& fn, InstId a, InstId b) {
  const Inst& first = fn[a];
  if (is_terminator(first.op) || !have_same_operation(fn, a, b)) return false;
  return first.op != Opcode::kCall ||
         (first.call().tail != TailKind::kMustTail && fn[fn.next(a)].op != Opcode::kUnreachable);
}

}  // namespace

bool hoist_common_code(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const BlockId left = fn.successor(block, 0);
  const BlockId right = fn.successor(block, 1);
  if (!is_private_successor(fn, block, left) || !is_private_successor(fn, block, right)) return false;
  bool has_changed = false;
  while (may_merge(fn, fn.first(left), fn.first(right)) &&
         std::ranges::equal(fn.operands(fn.first(left)), fn.operands(fn.first(right)))) {
    const InstId kept = fn.first(left);
    prepare_to_merge(edit, kept, fn.first(right));
    edit.replace(fn.first(right), kept);
    edit.move_before(fn.terminator(block), kept);
    has_changed = true;
  }
  return has_changed;
}

bool sink_common_store(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const std::optional<Fork> fork = fork_at(fn, block);
  if (!fork || !fork->arms[0] || !fork->arms[1] || fn.predecessors(fork->join).size() != 2) return false;
  const std::array stores = {fn.previous(fn.terminator(fork->arms[0])),
                             fn.previous(fn.terminator(fork->arms[1]))};
  if (fn[stores[0]].op != Opcode::kStore || !may_merge(fn, stores[0], stores[1])) return false;
  const StoreRef first(fn, stores[0]);
  const StoreRef second(fn, stores[1]);
  if (!first.is_simple() || first.type() != second.type()) return false;
  if (first.address() != second.address()) {
    // Each arm may compute the same address for itself.
    const InstId kept = fn.as(Opcode::kGetElementPtr, first.address());
    const InstId twin = fn.as(Opcode::kGetElementPtr, second.address());
    if (!kept || !twin || fn[kept].block != fork->arms[0] || fn[twin].block != fork->arms[1] ||
        fn[kept].source_element_type() != fn[twin].source_element_type() ||
        !std::ranges::equal(fn.operands(kept), fn.operands(twin)))
      return false;
    prepare_to_merge(edit, kept, twin);
    edit.move_before(fn.terminator(block), kept);
    edit.replace(twin, kept);
  }
  const InstId phi = edit.create_phi(fork->join, first.type());
  for (uint32_t i = 0; i < 2; ++i) edit.set_operand(phi, fork->positions[i], StoreRef(fn, stores[i]).value());
  prepare_to_merge(edit, stores[0], stores[1]);
  edit.erase(stores[1]);
  edit.set_operand(stores[0], StoreRef::kValue, phi);
  edit.move_before(fn.first_insertion_point(fork->join), stores[0]);
  return true;
}

// Gives two short ways out of the function a join, so that they can become a select.
bool join_short_returns(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const std::array arms = {fn.successor(block, 0), fn.successor(block, 1)};
  uint32_t work = 0;
  for (const BlockId arm : arms) {
    if (!has_movable_return(fn, arm) || !is_private_successor(fn, block, arm)) return false;
    work += cost_of_speculating(fn, arm);
  }
  if (work > (is_predictable(fn, fn.terminator(block)) ? 0 : kWithoutJoin.work)) return false;
  join_returns(edit, arms);
  return true;
}

bool turn_into_selects(PassContext& context, BlockId block) {
  const Function& fn = context.fn;
  Editor& edit = context.edit;
  const std::optional<Fork> fork = fork_at(fn, block);
  if (!fork) return false;
  const InstId branch = fn.terminator(block);
  Budget needed;
  for (const BlockId arm : fork->arms) {
    if (arm && fn.attachment(fn.terminator(arm), AttachmentKind::kLoop)) return false;
    if (arm) needed.work += cost_of_speculating(fn, arm);
  }
  for (const InstId phi : fn.phis(fork->join))
    needed.selects += fn.operand(phi, fork->positions[0]) != fn.operand(phi, fork->positions[1]) ? 1 : 0;
  const Budget budget = fn.predecessors(fork->join).size() == 2 ? kWithoutJoin : kWithJoin;
  if (needed.work > budget.work || needed.selects > budget.selects ||
      (needed.work > 0 && is_predictable(fn, branch)) || decides_next_branch(fn, block, *fork))
    return false;

  for (const BlockId arm : fork->arms) {
    if (arm) speculate_into(edit, block, arm);
  }
  for (const InstId phi : fn.phis(fork->join)) {
    const Value if_true = fn.operand(phi, fork->positions[0]);
    const Value if_false = fn.operand(phi, fork->positions[1]);
    if (if_true == if_false) continue;
    const InstId select = Builder(edit, branch).select(branch_condition(fn, block), if_true, if_false);
    edit.set_name(select, fn.name(phi));
    for (const AttachmentKind kind : {AttachmentKind::kProf, AttachmentKind::kUnpredictable})
      edit.set_attachment(select, kind, fn.attachment(branch, kind));
    edit.set_operand(phi, fork->positions[0], select);
  }
  keep_only_successor(edit, block, 0);
  if (fork->arms[0]) edit.detach_records(fork->arms[0], {});
  if (fork->arms[1]) edit.erase_block(fork->arms[1]);
  context.count({"simplifycfg", "branches turned into selects"});
  return true;
}

// `if (a) if (b) x; else y; else y;` becomes `if (a && b) x; else y;`, and likewise for `||`.
bool merge_conditions(PassContext& context, CycleHeaders& headers, BlockId block) {
  const Function& fn = context.fn;
  Editor& edit = context.edit;
  const InstId outer = fn.terminator(block);
  for (uint32_t side = 0; side < 2; ++side) {
    const BlockId second = fn.successor(block, side);
    const Edge shortcut = fn.successors(block)[1 - side];
    if (!is_private_successor(fn, block, second) || !branch_condition(fn, second)) continue;
    const InstId inner = fn.terminator(second);
    const uint32_t shared = fn.successor(second, 0) == shortcut.block ? 0 : 1;
    if (fn.successor(second, shared) != shortcut.block ||
        !phis_agree(fn, shortcut.block, shortcut.index, fn.successors(second)[shared].index) ||
        cost_of_speculating(fn, second) > kMaxConditionCost || fn.attachment(outer, AttachmentKind::kProf) ||
        fn.attachment(inner, AttachmentKind::kProf) || fn.attachment(outer, AttachmentKind::kLoop))
      continue;

    // The first branch may close another loop with the same header, to which the hints do not apply.
    if (fn.attachment(inner, AttachmentKind::kLoop) && headers.contains(shortcut.block)) continue;
    speculate_into(edit, block, second);
    Builder builder(edit, outer);
    const Value first =
        side == 1 - shared ? branch_condition(fn, block) : builder.logical_not(branch_condition(fn, block));
    // A select, because the second condition may be poison where it used to be skipped.
    const Value both = shared == 1 ? builder.select(first, branch_condition(fn, second), kFalse)
                                   : builder.select(first, kTrue, branch_condition(fn, second));
    edit.set_operand(inner, BranchRef::kCondition, both);
    keep_only_successor(edit, block, side);
    return true;
  }
  return false;
}

}  // namespace theriac::simplifycfg
