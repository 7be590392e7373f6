// Turns a loop that tests at the top into one that tests at the bottom, by copying the header into the
// preheader as a guard:
//
//   while (c) body                 =>    if (c) do body while (c)
//
// Each iteration then takes one branch, and the body is known to run whenever the loop is entered, which lets
// licm hoist loads. Every path runs the same instructions as before, so nothing needs checking but that the
// header may be copied. Its values get phis from SsaRepair, and the loop's hints move to the new latch.
//
// A loop is rotated once, and only if its header is small and its latch has no real exit yet.
#include "analysis/use_index.h"
#include "passes/passes.h"
#include "passes/util/cloner.h"
#include "passes/util/loop_form.h"
#include "passes/util/ssa_repair.h"

namespace theriac {
namespace {

constexpr uint32_t kMaxHeaderSize = 16;

class Rotator {
 public:
  explicit Rotator(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), cloner_(context), repair_(context) {}

  void run() {
    const LoopInfo& loops = prepare_loops(context_);
    plans_.clear();
    for (const LoopId loop : loops.innermost_first()) {
      if (!should_rotate(loops, loop)) continue;
      const BlockId header = loops.header(loop);
      plans_.push_back({loops.preheader(loop),
                        header,
                        loops.latch(loop),
                        loops.contains(loop, fn_.successor(header, 0)) ? 0U : 1U,
                        {},
                        addresses_for_body(loops, loop)});
    }
    for (Rotation& plan : plans_) rotate(plan);
    repair_.run();
    for (const Rotation& plan : plans_) tidy(plan);
    context_.count({"loop-rotate", "loops rotated"}, plans_.size());
  }

 private:
  struct Rotation {
    BlockId preheader;
    BlockId header;
    BlockId latch;
    uint32_t staying = 0;  // the header's successor in the loop
    BlockId guard;
    SmallVector<InstId> sunk;  // from the header into the body, the last one first
  };

  // The addresses that the header computes only for the rest of the loop. Left there, each would become a phi
  // that no longer shows which element it names.
  SmallVector<InstId> addresses_for_body(const LoopInfo& loops, LoopId loop) const {
    const BlockId header = loops.header(loop);
    SmallVector<InstId> found;
    Value last_operand;
    const auto is_in_body = [&](Use use) {
      const BlockId block = block_of_use(fn_, use);
      return block == header ? std::ranges::count(found, use.user) != 0 : loops.contains(loop, block);
    };
    for (InstId id = fn_.terminator(header); id; id = fn_.previous(id)) {
      // An address that the very next instruction uses is not worth an index of all uses.
      if (fn_[id].op == Opcode::kGetElementPtr && last_operand != id &&
          std::ranges::all_of(context_.analyses.uses()[id], is_in_body)) {
        found.push_back(id);
      } else {
        last_operand = fn_.operands(id).empty() ? Value{} : fn_.operands(id).front();
      }
    }
    return found;
  }

  // An exit that only panics or aborts is not the loop's test.
  bool has_real_exit(const LoopInfo& loops, LoopId loop, BlockId block) const {
    return std::ranges::any_of(fn_.successors(block), [&](Edge edge) {
      if (loops.contains(loop, edge.block) || fn_.is_exception_pad(edge.block)) return false;
      BlockId end = ends_in_jump(fn_, edge.block) ? fn_.successor(edge.block, 0) : edge.block;
      if (fn_[fn_.terminator(end)].op == Opcode::kInvoke) end = fn_.successor(end, 0);
      return fn_[fn_.terminator(end)].op != Opcode::kUnreachable;
    });
  }

  bool should_rotate(const LoopInfo& loops, LoopId loop) const {
    const BlockId header = loops.header(loop);
    const BlockId latch = loops.latch(loop);
    if (!is_prepared(loops, loop) || header == latch || loops.loop_of(latch) != loop ||
        !branch_condition(fn_, header) || !loops.is_exiting(loop, header) ||
        has_real_exit(loops, loop, latch))
      return false;
    if (loops.is_exiting(loop, latch) && !has_real_exit(loops, loop, header)) return false;
    // A header whose test is followed only by a jump back is at the bottom already.
    if (fn_.single_predecessor(latch) == header && fn_.first(latch) == fn_.terminator(latch) &&
        ends_in_jump(fn_, latch))
      return false;
    const uint32_t limit = fn_.attributes().has(Attribute::kMinSize) ? 2 : kMaxHeaderSize;
    return duplication_cost(fn_, header, limit) <= limit;
  }

  void rotate(Rotation& plan) {
    const BlockId header = plan.header;
    assert(fn_.predecessors(header).size() == 2 && ends_in_jump(fn_, plan.preheader));
    if (fn_.predecessors(fn_.successor(header, plan.staying)).size() != 1)
      split_edge(edit_, header, plan.staying);
    const BlockId body = fn_.successor(header, plan.staying);
    for (const InstId id : plan.sunk) edit_.move_before(fn_.first_insertion_point(body), id);
    cloner_.start();
    cloner_.copy_region({&header, 1}, plan.preheader);
    plan.guard = cloner_[header];
    move_edge_to_twin(edit_, plan.preheader, 0, plan.guard);
    for (const InstId id : fn_.insts(header)) {
      repair_.add_copy(id, cloner_[id].inst());
      // The access moves into the iteration before, of which a parallel loop promises nothing.
      if (fn_.attachment(id, AttachmentKind::kAccessGroup))
        edit_.set_attachment(id, AttachmentKind::kAccessGroup, {});
    }

    const InstId back_edge = fn_.terminator(plan.latch);
    edit_.set_attachment(fn_.terminator(header), AttachmentKind::kLoop,
                         fn_.attachment(back_edge, AttachmentKind::kLoop));
    edit_.set_attachment(back_edge, AttachmentKind::kLoop, {});
    edit_.place_after(plan.latch, header);
  }

  void tidy(const Rotation& plan) {
    for (const BlockId block : {plan.guard, plan.header}) {
      assert(fn_.single_predecessor(block));
      for (const InstId phi : fn_.phis(block)) edit_.replace(phi, fn_.operands(phi).front());
      if (ends_in_jump(fn_, fn_.single_predecessor(block))) edit_.merge_into_predecessor(block);
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  Cloner cloner_;
  SsaRepair repair_;
  std::vector<Rotation> plans_;
};

}  // namespace

void run_loop_rotate(PassContext& context) { context.reuse<Rotator>().run(); }

}  // namespace theriac
