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
//
// Any other loop is unrolled only if a pragma asks for it, and each copy then keeps its exits. At -O1 that
// goes for all loops. A loop stays whole while another pragma's request for it is open.
#include <bit>

#include "analysis/cost.h"
#include "analysis/induction.h"
#include "cfg/loop_hints.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/cloner.h"
#include "passes/util/loop_copier.h"
#include "passes/util/loop_form.h"
#include "passes/util/loop_requests.h"

namespace theriac {
namespace {

// The unrolled loop should still fit the processor's loop buffer.
constexpr uint32_t kMaxUnrolledSize = 28;
constexpr uint32_t kMaxCopies = 4;
constexpr uint64_t kMaxRequestedCopies = 64;
constexpr uint32_t kMaxRequestedSize = 16384;  // of all copies together
// The test and the branch, which are not repeated.
constexpr uint32_t kOverhead = 2;
constexpr uint64_t kMinBackEdges = 16;

struct Unrolling {
  BlockId preheader;
  BlockId body;
  ExitCount back_edges;
  uint32_t copies = 0;
  bool interleaves = false;
};

// Beside a call or a division, the loop's own overhead is nothing.
bool is_light(const Function& fn, BlockId block) {
  for (const InstId id : fn.insts(block)) {
    const bool divides = is_integer_division(fn[id].op) && !BinaryRef(fn, id).right().is_constant();
    if (divides || (fn[id].op == Opcode::kCall && code_size(fn, id) > 1)) return false;
  }
  return true;
}

// The number of copies that a pragma asks for, or zero. To interleave a loop that has stayed scalar is to
// unroll it.
uint32_t requested_copies(const Function& fn, const LoopInfo& loops, LoopId loop) {
  std::optional<uint64_t> count;
  if (!loops.find_hint(loop, loop_hint::kUnrollDisable)) {
    count = hinted_number(fn, loops, loop, loop_hint::kUnrollCount);
    if (!count && loops.find_hint(loop, loop_hint::kUnrollEnable)) count = kMaxCopies;
  }
  const VectorRequest vectors = VectorRequest::of(fn, loops, loop);
  if (!count && !vectors.is_forced) count = vectors.parts;
  return count > 1U ? static_cast<uint32_t>(std::min(*count, kMaxRequestedCopies)) : 0;
}

bool asks_for_all_copies(const LoopInfo& loops, LoopId loop) {
  return loops.find_hint(loop, loop_hint::kUnrollFull) && !loops.find_hint(loop, loop_hint::kUnrollDisable);
}

bool must_stay_whole(const Function& fn, const LoopInfo& loops, LoopId loop) {
  return awaits_vectorizer(fn, loops, loop) || awaits_restructuring(fn, loops, loop);
}

bool fits_copies(const Function& fn, const LoopInfo& loops, LoopId loop, uint32_t copies) {
  return loop_size(fn, loops, loop, kMaxRequestedSize / copies) <= kMaxRequestedSize / copies;
}

void mark_unrolled(Editor& edit, InstId branch, bool was_interleaved) {
  if (was_interleaved) mark_vectorized(edit, branch, false);
  add_hint(edit, branch, loop_hint::kUnrollDisable);
}

bool is_to_interleave(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const VectorRequest vectors = VectorRequest::of(fn, loops, loop);
  return vectors.parts > 1 && !vectors.is_forced;
}

void remark_on_unrolling(PassContext& context, const LoopInfo& loops, LoopId loop, uint32_t copies) {
  if (!context.report.wants_remarks) return;
  context.remark({Remark::Kind::kPassed, "loop-unroll", "PartialUnrolled",
                  place_of_loop(context.fn, loops, loop),
                  "unrolled a loop by a factor of " + std::to_string(copies)});
}

uint32_t choose_copies(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  if (must_stay_whole(fn, loops, loop)) return 1;
  if (const uint32_t copies = requested_copies(fn, loops, loop))
    return fits_copies(fn, loops, loop, copies) ? copies : 1;
  if (context.level < 2 || loops.find_hint(loop, loop_hint::kUnrollDisable) ||
      loops.find_hint(loop, loop_hint::kUnrollCount) || asks_for_all_copies(loops, loop))
    return 1;
  const uint32_t size = loop_size(fn, loops, loop, kMaxUnrolledSize);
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
  remark_on_unrolling(context, loops, loop, copies);
  return Unrolling{loops.preheader(loop), loops.header(loop), *count, copies,
                   is_to_interleave(context.fn, loops, loop)};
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
  const Value covered = std::has_single_bit(plan.copies)
                            ? entry.binary(Opcode::kAnd, back_edges, number(-int64_t{plan.copies}))
                            : entry.binary(Opcode::kSub, back_edges,
                                           entry.binary(Opcode::kURem, back_edges, number(plan.copies)));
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
  for (const InstId branch : {repeat, back_edge}) mark_unrolled(edit, branch, plan.interleaves);
  for (const InstId id : fn.insts(unrolled)) edit.suspect_dead(id);
}

// Each copy starts as a loop of its own. Then each back edge is led on to the next copy, and the last one to
// the original.
void unroll_with_exits(PassContext& context, const LoopInfo& loops, LoopId loop, LoopCopier& copier) {
  const Function& fn = context.fn;
  const uint32_t copies = requested_copies(fn, loops, loop);
  const bool interleaves = is_to_interleave(fn, loops, loop);
  remark_on_unrolling(context, loops, loop, copies);
  const std::span<const BlockId> blocks = loops.blocks(loop);
  const std::vector<InstId> results = values_used_outside(fn, loops, loop);
  std::vector<BlockId> headers = {loops.header(loop)};
  std::vector<BlockId> latches = {loops.latch(loop)};
  const auto back_edge =
      static_cast<uint32_t>(std::ranges::find(fn.successors(latches[0]), headers[0], &Edge::block) -
                            fn.successors(latches[0]).begin());
  for (BlockId place = blocks.back(); headers.size() < copies;) {
    const Cloner& copy = copier.copy(blocks, results, place);
    headers.push_back(copy[headers[0]]);
    latches.push_back(copy[latches[0]]);
    place = copy[blocks.back()];
  }
  for (uint32_t i = 0; i < copies; ++i) {
    move_edge_to_twin(context.edit, latches[i], back_edge, headers[(i + 1) % copies]);
    if (i + 1 < copies) context.edit.set_attachment(fn.terminator(latches[i]), AttachmentKind::kLoop, {});
  }
  mark_unrolled(context.edit, fn.terminator(latches.back()), interleaves);
}

bool has_request(const Function& fn, const LoopInfo& loops, LoopId loop) {
  return requested_copies(fn, loops, loop) != 0 || asks_for_all_copies(loops, loop);
}

bool has_any_request(PassContext& context) {
  const LoopInfo& loops = context.analyses.loops();
  return std::ranges::any_of(loops.outermost_first(),
                             [&](LoopId loop) { return has_request(context.fn, loops, loop); });
}

// Meets the requests that are left, or warns. Each round does one level of a nest.
void meet_requests(PassContext& context) {
  const Function& fn = context.fn;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    const LoopInfo& loops = prepare_loops(context);
    LoopCopier copier(context);
    LoopClaims claims(loops);
    for (const LoopId loop : loops.innermost_first()) {
      const uint32_t copies = claims.is_free(loop) ? requested_copies(fn, loops, loop) : 0;
      if (copies == 0 || must_stay_whole(fn, loops, loop) || !is_prepared(loops, loop) ||
          !fits_copies(fn, loops, loop, copies))
        continue;
      claims.claim(loop);
      unroll_with_exits(context, loops, loop, copier);
      context.count({"loop-unroll", "loops unrolled with their exits"});
      has_changed = true;
    }
    copier.finish_batch();
  }
  const LoopInfo& loops = context.analyses.loops();
  for (const LoopId loop : loops.outermost_first()) {
    if (!has_request(fn, loops, loop)) continue;
    const char* message = asks_for_all_copies(loops, loop)
                              ? "loop not unrolled: it has no constant number of iterations, or too many"
                          : must_stay_whole(fn, loops, loop)
                              ? "loop not unrolled: another pragma must be obeyed first"
                              : "loop not unrolled: it is too large, or holds what must not be copied";
    warn_of_unmet_request(
        context, {.kind = Remark::Kind::kMissed, .place = place_of_loop(fn, loops, loop), .message = message},
        "FailedRequestedUnrolling");
  }
}

}  // namespace

void run_loop_unroll(PassContext& context) {
  const bool has_requests = has_any_request(context);
  if (context.level < 2 && !has_requests) return;
  const LoopInfo& loops = prepare_loops(context);
  std::vector<Unrolling> plans;
  for (const LoopId loop : loops.outermost_first()) {
    if (const std::optional<Unrolling> plan = plan_for(context, loops, loop)) plans.push_back(*plan);
  }
  for (const Unrolling& plan : plans) unroll(context, plan);
  context.count({"loop-unroll", "loops unrolled"}, plans.size());
  if (has_requests && has_any_request(context)) meet_requests(context);
}

}  // namespace theriac
