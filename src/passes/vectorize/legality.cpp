// Decides whether a loop's control flow, and the values that it carries, allow several iterations at once.
// Its accesses to memory are the job of dependences.cpp.
//
// The count of each exit must be known on entry, so that the vector loop can stop before any exit is taken.
// Branches inside the loop become masks, so a computation that only some iterations run must be harmless in
// the others. And each phi of the header must be one of three kinds, whose lanes need not wait for each
// other:
//
//   induction variable       i += 4           each lane is computed from the number of its iteration
//   first-order recurrence   last = a[i]      the vector of `a[i]`, moved up by one lane
//   reduction                sum += a[i]      each lane has a sum of its own, and they are added at the end
//
// A reduction reorders its operations. So they must all be the same associative and commutative one, floats
// need `reassoc`, and nothing else in the loop may use the running value.
//
// A loop with a `switch`, or with a call other than a lane-wise intrinsic, stays scalar.
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/util/byte_retyper.h"
#include "passes/util/loop_form.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr uint32_t kMaxLoopSize = 300;

// Whether the instruction takes the running value one step further, in the manner of the earlier steps.
bool extends(const Function& fn, InstId id, uint32_t position, Reduction& reduction) {
  const Opcode op = fn[id].op == Opcode::kSub && position == 0    ? Opcode::kAdd
                    : fn[id].op == Opcode::kFSub && position == 0 ? Opcode::kFAdd
                                                                  : fn[id].op;
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  const bool accumulates_product = intrinsic == Intrinsic::kFMulAdd && position == argument_position(2);
  if (!is_commutative(op) && !is_integer_min_max(intrinsic) && !accumulates_product) return false;
  const std::pair kind =
      accumulates_product ? std::pair(Opcode::kFAdd, Intrinsic::kNone) : std::pair(op, intrinsic);
  if (reduction.op != Opcode::kNone && kind != std::pair(reduction.op, reduction.intrinsic)) return false;
  std::tie(reduction.op, reduction.intrinsic) = kind;
  reduction.flags &= fn[id].flags;
  return !is_float_binary(reduction.op) || fn[id].has(Flags::kReassoc);
}

// The running value may only be combined with others, and chosen between by phis and selects.
std::optional<Reduction> find_reduction(const Function& fn, const LoopInfo& loops, LoopId loop, InstId phi) {
  Reduction reduction{.phi = phi, .steps = {phi}};
  const auto is_running = [&](Value value) {
    return value.is_local() && std::ranges::count(reduction.steps, value.inst()) != 0;
  };
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      const std::span<const Value> operands = fn.operands(id);
      const auto count = static_cast<size_t>(std::ranges::count_if(operands, is_running));
      if (count == 0 || (block == loops.header(loop) && fn[id].op == Opcode::kPhi)) continue;
      const auto position =
          static_cast<uint32_t>(std::ranges::find_if(operands, is_running) - operands.begin());
      const bool chooses = fn[id].op == Opcode::kPhi ? count == operands.size()
                                                     : fn[id].op == Opcode::kSelect && count == 2 &&
                                                           !is_running(SelectRef(fn, id).condition());
      if (!chooses && (count != 1 || !extends(fn, id, position, reduction))) return std::nullopt;
      reduction.steps.push_back(id);
    }
  }
  for (const InstId other : fn.phis(loops.header(loop))) {
    const auto found = std::ranges::find_if(fn.operands(other), is_running);
    if ((found != fn.operands(other).end()) != (other == phi)) return std::nullopt;
    if (other == phi) reduction.result = found->inst();
  }
  return reduction.op != Opcode::kNone ? std::optional(std::move(reduction)) : std::nullopt;
}

// The phi's vector is shuffled out of its source's, so no instruction before the source may use the phi.
std::optional<FirstOrderRecurrence> find_first_order_recurrence(const Function& fn, const LoopInfo& loops,
                                                                LoopId loop, InstId phi) {
  const Value source = fn.operand(phi, fn.predecessors(fn[phi].block)[0].block == loops.latch(loop) ? 0 : 1);
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      if (std::ranges::count(fn.operands(id), Value(phi)) != 0) return std::nullopt;
      if (id == source && (fn[id].op != Opcode::kPhi || block != loops.header(loop)))
        return FirstOrderRecurrence{phi, id};
    }
  }
  return std::nullopt;
}

std::optional<Refusal> check_exits(PassContext& context, const LoopInfo& loops, Plan& plan) {
  for (const BlockId block : loops.exiting_blocks(plan.loop)) {
    const std::optional<ExitCount> count = context.analyses.inductions().exit_count(plan.loop, block);
    if (!count)
      return Refusal{"the number of its iterations is not known beforehand, because of the",
                     context.fn.terminator(block)};
    plan.exit_counts.push_back(*count);
    plan.needs_scalar_end |= block != loops.latch(plan.loop);
  }
  return plan.exit_counts.empty() ? std::optional(Refusal{"it never ends"}) : std::nullopt;
}

// A few bytes that are only loaded and stored can be one lane.
bool is_part_of_copy(const Function& fn, const LoopInfo& loops, LoopId loop, InstId access) {
  const Value bytes = AccessRef(fn, access).value();
  const Type& type = fn.types()[fn.type_of(bytes)];
  return fn.op_of(bytes) == Opcode::kLoad && !loops.is_invariant(loop, bytes) && type.is_fixed_vector() &&
         type.element == kI8 && type.count <= kMaxMovedBytes && std::has_single_bit(type.count) &&
         fn.type_of(AccessRef(fn, access).address()) == kPtr;
}

std::optional<Refusal> check_instructions(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  const auto has_lanes = [&](Value value) {
    return fn.type_of(value) == kI1 || is_lane_type(fn.types(), fn.type_of(value));
  };
  for (const BlockId block : loops.blocks(loop)) {
    const bool always_runs = context.analyses.dominators().dominates(block, loops.latch(loop));
    for (const InstId id : fn.insts(block)) {
      const Opcode op = fn[id].op;
      if (op == Opcode::kBr || is_mere_hint(fn, id)) continue;
      const bool is_access = is_simple_access(fn, id);
      if (!is_access && op != Opcode::kPhi && !is_pure(op) &&
          !(is_lanewise(intrinsic_of(fn, id)) && is_speculatable(fn, id)))
        return Refusal{"there is no vector form of the", id};
      if (is_access && is_part_of_copy(fn, loops, loop, id)) continue;
      if ((op != Opcode::kStore && !has_lanes(id)) || !std::ranges::all_of(fn.operands(id), has_lanes))
        return Refusal{"vectors cannot hold the type of the", id};
      if (!always_runs && is_pure(op) && !is_speculatable(fn, id))
        return Refusal{"only some iterations may run the", id};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_mere_hint(const Function& fn, InstId id) {
  return intrinsic_of(fn, id) == Intrinsic::kAssume || intrinsic_of(fn, id) == Intrinsic::kNoAliasScopeDecl;
}

std::optional<Refusal> check_shape(PassContext& context, Plan& plan) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  if (!is_prepared(loops, plan.loop)) return Refusal{"its edges cannot be split"};
  if (holds_irreducible_cycle(fn, loops, plan.loop)) return Refusal{"it holds an irreducible cycle"};
  if (const std::optional<Refusal> refusal = check_instructions(context, loops, plan.loop)) return refusal;
  if (loop_size(fn, loops, plan.loop, kMaxLoopSize) > kMaxLoopSize) return Refusal{"it is too large"};
  if (const std::optional<Refusal> refusal = check_exits(context, loops, plan)) return refusal;

  plan.results = values_used_outside(fn, loops, plan.loop);
  for (const InstId phi : fn.phis(loops.header(plan.loop))) {
    if (const std::optional<InductionVariable> counter =
            context.analyses.inductions().induction_variable(plan.loop, phi)) {
      plan.counters.push_back(*counter);
      continue;
    }
    if (const std::optional<FirstOrderRecurrence> recurrence =
            find_first_order_recurrence(fn, loops, plan.loop, phi)) {
      plan.first_order_recurrences.push_back(*recurrence);
      continue;
    }
    std::optional<Reduction> reduction = find_reduction(fn, loops, plan.loop, phi);
    if (!reduction)
      return Refusal{
          "each iteration needs the last one's value, which is no reduction that may be reordered: the", phi};
    plan.reductions.push_back(std::move(*reduction));
  }
  // Any other result would have to be computed in vectors just for its last lane.
  plan.needs_scalar_end |= !std::ranges::all_of(plan.results, [&](InstId id) {
    return std::ranges::count(plan.reductions, id, &Reduction::result) != 0 ||
           std::ranges::count(plan.counters, Value(id), &InductionVariable::next) != 0;
  });
  return std::nullopt;
}

}  // namespace theriac::vectorize
