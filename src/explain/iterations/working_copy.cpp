#include "explain/iterations/working_copy.h"

#include <ranges>

#include "analysis/nonlocal_exits.h"
#include "explain/borrowed_module.h"
#include "explain/irreducible.h"
#include "ir/address.h"
#include "passes/inline/inline.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"

namespace theriac::iterations {
namespace {

// In instructions, as a front end emits them.
constexpr uint32_t kMaxHelperSize = 250;
constexpr uint32_t kMaxInlinedPerCall = 2500;
constexpr uint32_t kMaxGrowthFactor = 10;
constexpr uint32_t kFreeGrowth = 10'000;
// Promoting a slot that held the address of another lets the next round promote that one.
constexpr unsigned kMaxPromotionRounds = 8;

bool can_be_copied(const Function& callee, InstId id) {
  const Opcode op = callee[id].op;
  if (op == Opcode::kAlloca) return is_static_alloca(callee, id);
  if (op == Opcode::kCall || op == Opcode::kInvoke) {
    const CallRef call(callee, id);
    return call.tail() != TailKind::kMustTail && !returns_twice(callee, call);
  }
  return op != Opcode::kIndirectBr && op != Opcode::kCallBr &&
         (op == Opcode::kLandingPad || !is_exception_pad(op));
}

// A callee with a loop stays a call, since the copy must have no loops but the user's.
bool is_helper(const Function& callee) {
  if (callee.inst_count() > kMaxHelperSize || callee.types()[callee.global().value_type].variadic ||
      callee.attributes().has_any({Attribute::kNaked, Attribute::kPresplitCoroutine, Attribute::kStrictFp}))
    return false;
  const DominatorTree dominators(callee);
  return std::ranges::all_of(dominators.preorder(), [&](BlockId block) {
    for (const InstId id : callee.insts(block)) {
      if (!can_be_copied(callee, id)) return false;
    }
    const auto goes_back = [&](Edge edge) { return dominators.goes_back(block, edge.block); };
    return !callee.address_label(block) && std::ranges::none_of(callee.successors(block), goes_back);
  });
}

// Inlining moves the edges of an invoke to new blocks, where an ordinary exit would pass for the callee's.
bool decides_no_exit(const Function& fn, const LoopInfo& loops, InstId call) {
  if (fn[call].op != Opcode::kInvoke) return true;
  const BlockId block = fn[call].block;
  const LoopId loop = loops.loop_of(block);
  const BlockId pad = fn.successor(block, 1);
  return fn[fn.first_non_phi(pad)].op == Opcode::kLandingPad &&
         (!loop || (loops.contains(loop, fn.successor(block, 0)) && !loops.loop_of(pad)));
}

}  // namespace

WorkingCopy::WorkingCopy(const Function& original, const DominatorTree& dominators, const LoopInfo& loops)
    : original_(original), copy_(original) {
  const BorrowedModule borrowed(original);
  variables_.add_probes(context_.edit, dominators, loops);
  cut_after_traps(loops);
  context_.remove_unreachable_blocks();
  inline_helpers(dominators, loops);
  const LoopInfo& prepared = prepare_loops(context_);
  for (const IrreducibleRegion& region :
       irreducible_regions(copy_, context_.analyses.dominators(), prepared)) {
    for (const BlockId block : region.blocks) tangled_.insert(block);
  }
  promote_slots();
  variables_.read_probes(context_.edit);
  signs_.build(copy_);
  find_live_phis();
}

// Clang lets control go on after `__builtin_trap()`, which hides what the test before it has shown.
void WorkingCopy::cut_after_traps(const LoopInfo& loops) {
  for (const BlockId block : original_.blocks()) {
    const InstId last = original_.previous(original_.terminator(block));
    if (last && !loops.loop_of(block) && ends_in_jump(original_, block) &&
        intrinsic_of(original_, last) == Intrinsic::kTrap)
      make_unreachable(context_.edit, copy_.terminator(block));
  }
}

bool WorkingCopy::can_inline(InstId call) {
  if (copy_[call].op != Opcode::kCall && copy_[call].op != Opcode::kInvoke) return false;
  const CallRef site(copy_, call);
  const Module& module = copy_.module();
  const GlobalId callee = site.callee();
  if (!callee || !module[callee].body || callee == copy_.id() || module.is_interposable(callee) ||
      site.has_bundles() || site.tail() == TailKind::kMustTail || site.has(Attribute::kStrictFp))
    return false;
  const auto [verdict, is_new] = is_helper_.insert(callee, false);
  if (is_new) *verdict = is_helper(*module[callee].body);
  return *verdict;
}

void WorkingCopy::inline_helpers(const DominatorTree& dominators, const LoopInfo& loops) {
  IdSet<BlockId> above_loop;
  for (const LoopId loop : loops.outermost_first()) {
    for (BlockId block = loops.header(loop); block && above_loop.insert(block);)
      block = dominators.parent(block);
  }
  std::vector<InstId> calls;
  for (const BlockId block : dominators.preorder()) {
    if (!loops.loop_of(block) && !above_loop.contains(block)) continue;
    for (const InstId id : original_.insts(block)) {
      if (!copy_.is_erased(id) && can_inline(id) && decides_no_exit(original_, loops, id))
        calls.push_back(id);
    }
  }
  const uint32_t limit = kMaxGrowthFactor * copy_.inst_id_limit() + kFreeGrowth;
  // Backwards, so that each split of a block moves few instructions.
  for (const InstId call : std::views::reverse(calls)) {
    const uint32_t first = copy_.inst_id_limit();
    if (first > limit) break;
    inlining::inline_call(context_, call);
    for (uint32_t i = first; i < copy_.inst_id_limit(); ++i) {
      const InstId id(i);
      origins_.grow_to(id) = call;
      if (copy_.inst_id_limit() - first < kMaxInlinedPerCall && !copy_.is_erased(id) && can_inline(id))
        inlining::inline_call(context_, id);
    }
  }
}

void WorkingCopy::promote_slots() {
  const uint32_t first = copy_.inst_id_limit();
  for (uint32_t round = 0, version = 0; round < kMaxPromotionRounds && version != copy_.versions().body;
       ++round) {
    version = copy_.versions().body;
    run_sroa(context_);
  }
  // What replaces a piece of an instruction has that one's place in the input.
  // The pieces are few, so only their places go into the table.
  HashMap<uint32_t, InstId> by_offset;
  for (uint32_t i = first; i < copy_.inst_id_limit(); ++i) {
    if (const uint32_t offset = copy_.annotations(InstId(i)).source_offset) by_offset.insert(offset, {});
  }
  for (uint32_t i = 1; i < first && !by_offset.empty(); ++i) {
    InstId* const origin = by_offset.find(copy_.annotations(InstId(i)).source_offset);
    if (origin != nullptr && !*origin) *origin = original_of(InstId(i));
  }
  for (uint32_t i = first; i < copy_.inst_id_limit(); ++i)
    origins_.grow_to(InstId(i)) = by_offset.get(copy_.annotations(InstId(i)).source_offset);
}

void WorkingCopy::find_live_phis() {
  std::vector<InstId> pending;
  for (const BlockId block : copy_.blocks()) {
    for (InstId id = copy_.first_non_phi(block); id; id = copy_.next(id)) {
      if (copy_[id].use_count != 0 || !is_pure(copy_[id].op)) pending.push_back(id);
    }
  }
  while (!pending.empty()) {
    const InstId user = pending.back();
    pending.pop_back();
    for (const Value operand : copy_.operands(user)) {
      if (copy_.op_of(operand) == Opcode::kPhi && live_phis_.insert(operand.inst()))
        pending.push_back(operand.inst());
    }
  }
}

}  // namespace theriac::iterations
