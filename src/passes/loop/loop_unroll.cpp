// Unrolls a small counted loop of one block partly, by putting a loop that runs several iterations at a time
// before it:
//
//   preheader:  fewer back edges than copies? ----+
//   unrolled:   body, body, body, body, repeat    |
//   resume:     <---------------------------------+
//   the original loop --> exit
//
// The unrolled loop covers the count of back edges rounded down, so the original always runs at least once.
// It thus still makes the exit and the results, and nothing after the loop changes. The count is frozen,
// because it is computed before the program would have looked at the bound.
#include <bit>

#include "analysis/cost.h"
#include "analysis/induction.h"
#include "cfg/loop_hints.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/cloner.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// The unrolled loop should still fit the processor's loop buffer.
constexpr uint32_t kMaxUnrolledSize = 28;
constexpr uint32_t kMaxCopies = 4;
constexpr uint64_t kMaxRequestedCopies = 64;
constexpr uint32_t kMaxRequestedSize = 256;
// The test and the branch, which are not repeated.
constexpr uint32_t kOverhead = 2;
constexpr uint64_t kMinBackEdges = 16;

struct Unrolling {
  BlockId preheader;
  BlockId body;
  ExitCount back_edges;
  uint32_t copies = 0;  // a power of two
};

// Beside a call or a division, the loop's own overhead is nothing.
bool is_light(const Function& fn, BlockId block) {
  for (const InstId id : fn.insts(block)) {
    const bool divides = is_integer_division(fn[id].op) && !BinaryRef(fn, id).right().is_constant();
    if (divides || (fn[id].op == Opcode::kCall && code_size(fn, id) > 1)) return false;
  }
  return true;
}

uint32_t choose_copies(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  const uint32_t size = loop_size(fn, loops, loop, kMaxRequestedSize);
  if (size > kMaxRequestedSize || loops.find_hint(loop, loop_hint::kUnrollDisable)) return 1;
  if (const std::optional<uint64_t> requested = hinted_number(fn, loops, loop, loop_hint::kUnrollCount))
    return static_cast<uint32_t>(std::bit_floor(std::min(*requested, kMaxRequestedCopies)));
  const uint32_t fitting = (kMaxUnrolledSize - kOverhead) / (std::max(size, kOverhead + 1) - kOverhead);
  if (fitting < 2 || loops.find_hint(loop, loop_hint::kIsVectorized) ||
      loops.find_hint(loop, loop_hint::kUnrollRuntimeDisable) ||
      fn.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize, Attribute::kCold}) ||
      !is_light(fn, loops.header(loop)) ||
      context.analyses.inductions().max_back_edge_count(loop) < kMinBackEdges)
    return 1;
  return std::bit_floor(std::min(fitting, kMaxCopies));
}

std::optional<Unrolling> plan_for(PassContext& context, const LoopInfo& loops, LoopId loop) {
  if (loops.blocks(loop).size() != 1 || !is_prepared(loops, loop)) return std::nullopt;
  const uint32_t copies = choose_copies(context, loops, loop);
  const std::optional<ExitCount> count =
      copies > 1 ? context.analyses.inductions().back_edge_count(loop) : std::nullopt;
  if (!count || !std::has_single_bit(count->divisor)) return std::nullopt;
  if (context.report.wants_remarks) {
    context.remark({Remark::Kind::kPassed, "loop-unroll", "PartialUnrolled",
                    place_of_loop(context.fn, loops, loop),
                    "unrolled a loop by a factor of " + std::to_string(copies)});
  }
  return Unrolling{loops.preheader(loop), loops.header(loop), *count, copies};
}

// Appends the copies of the body to the block. Returns what the phis would hold next.
SmallVector<Value> repeat_body(PassContext& context, const Unrolling& plan, BlockId block,
                               SmallVector<Value> carried) {
  const Function& fn = context.fn;
  Cloner& cloner = context.reuse<Cloner>();
  const uint32_t back_edge = fn.predecessors(plan.body)[0].block == plan.body ? 0 : 1;
  for (uint32_t copy = 0; copy < plan.copies; ++copy) {
    cloner.start();
    size_t next = 0;
    for (const InstId phi : fn.phis(plan.body)) cloner.map(phi, carried[next++]);
    cloner.copy_middle(plan.body, block);
    carried.clear();
    for (const InstId phi : fn.phis(plan.body)) carried.push_back(cloner[fn.operand(phi, back_edge)]);
  }
  return carried;
}

void unroll(PassContext& context, const Unrolling& plan) {
  const Function& fn = context.fn;
  Editor& edit = context.edit;
  const auto number = [&](int64_t value) { return fn.constants().integer(kI64, value); };
  const BlockId resume = split_edge(edit, plan.preheader, 0);
  const BlockId unrolled = edit.create_block_after(plan.preheader);
  const InstId entry_branch = fn.terminator(plan.preheader);
  const InstId back_edge = fn.terminator(plan.body);

  // The loop might have stopped in a call before it looked at a poison bound.
  Builder entry(edit, entry_branch);
  const Value back_edges = entry.freeze(entry.resize(plan.back_edges.expand(fn, entry), kI64, false));
  const Value covered = entry.binary(Opcode::kAnd, back_edges, number(-int64_t{plan.copies}));
  edit.set_operands(entry_branch, {entry.compare(Predicate::kUlt, back_edges, number(plan.copies))});
  edit.add_edge(plan.preheader, unrolled);
  const InstId repeat = Builder(edit, unrolled, back_edge).branch(kFalse, resume, unrolled);

  SmallVector<Value> phis;
  for (const InstId phi : fn.phis(plan.body))
    phis.push_back(edit.create_phi(unrolled, fn[phi].type, fn.name(phi)));
  const SmallVector<Value> reached = repeat_body(context, plan, unrolled, phis);
  const uint32_t entering = fn.successors(resume)[0].index;
  size_t i = 0;
  for (const InstId phi : fn.phis(plan.body)) {
    const InstId resumed = edit.create_phi(resume, fn[phi].type);
    for (const InstId copy : {phis[i].inst(), resumed})
      edit.set_operands(copy, {fn.operand(phi, entering), reached[i]});
    edit.set_operand(phi, entering, resumed);
    ++i;
  }

  Builder end(edit, repeat);
  const InstId done = edit.create_phi(unrolled, kI64);
  const InstId next = end.binary(Opcode::kAdd, done, number(plan.copies), Flags::kNuw);
  edit.set_operands(done, {number(0), next});
  edit.set_operand(repeat, BranchRef::kCondition, end.compare(Predicate::kEq, next, covered));
  edit.set_attachment(repeat, AttachmentKind::kLoop, fn.attachment(back_edge, AttachmentKind::kLoop));
  for (const InstId branch : {repeat, back_edge}) add_hint(edit, branch, loop_hint::kUnrollDisable);
  for (const InstId id : fn.insts(unrolled)) edit.suspect_dead(id);
}

}  // namespace

void run_loop_unroll(PassContext& context) {
  const LoopInfo& loops = prepare_loops(context);
  std::vector<Unrolling> plans;
  for (const LoopId loop : loops.outermost_first()) {
    if (const std::optional<Unrolling> plan = plan_for(context, loops, loop)) plans.push_back(*plan);
  }
  for (const Unrolling& plan : plans) unroll(context, plan);
  context.count({"loop-unroll", "loops unrolled"}, plans.size());
}

}  // namespace theriac
