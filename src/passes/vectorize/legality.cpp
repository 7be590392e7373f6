// Decides whether a loop's control flow, and the values that it carries, allow several iterations at once.
// Its accesses to memory are the job of accesses.cpp.
//
// The count of each exit must be known on entry, so that the vector loop can stop before any exit is taken.
// Only a search, which changes nothing but its counters, may look beyond an exit that depends on the data.
// Branches inside the loop become masks, and a lane that is masked off divides by one. Each phi of the header
// must be one of three kinds, whose lanes need not wait for each other:
//
//   induction variable       i += 4           each lane is computed from the number of its iteration
//   first-order recurrence   last = a[i]      the vector of `a[i]`, moved up by one lane
//   reduction                sum += a[i]      each lane has a sum of its own, and they are added at the end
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
constexpr uint32_t kMaxForcedLoopSize = 2000;
constexpr unsigned kMaxRecurrenceOrder = 4;

// The phi's vector is shuffled out of its source's, so no instruction before the source may use the phi. If
// the source is a phi of the header too, that goes for the instruction at the end of the chain.
std::optional<FirstOrderRecurrence> find_first_order_recurrence(const Function& fn, const LoopInfo& loops,
                                                                LoopId loop, InstId phi) {
  const BlockId header = loops.header(loop);
  const uint32_t back_edge = fn.predecessors(header)[0].block == loops.latch(loop) ? 0 : 1;
  const auto is_carried = [&](Value value) {
    return fn.op_of(value) == Opcode::kPhi && fn.block_of(value) == header;
  };
  const Value source = fn.operand(phi, back_edge);
  Value origin = source;
  for (unsigned order = 1; order < kMaxRecurrenceOrder && is_carried(origin); ++order)
    origin = fn.operand(origin.inst(), back_edge);
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      if (is_carried(id)) continue;
      if (std::ranges::count(fn.operands(id), Value(phi)) != 0) return std::nullopt;
      if (id == origin) return FirstOrderRecurrence{phi, source.inst()};
    }
  }
  return std::nullopt;
}

// Whether the loop may run some iterations beyond its exit and drop them, if their loads cannot trap.
bool can_run_ahead(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kStore || (is_pure(fn[id].op) && !is_speculatable(fn, id))) return false;
    }
  }
  for (const InstId phi : fn.phis(loops.header(loop))) {
    if (!context.analyses.inductions().induction_variable(loop, phi)) return false;
  }
  return true;
}

// For how many iterations a comparison of a counter with a constant is sure to have this outcome.
std::optional<uint64_t> iterations_while(PassContext& context, LoopId loop, Value condition, bool outcome) {
  const std::optional<CompareRef> test = as_icmp(context.fn, condition);
  const std::optional<WideInt> bound =
      test ? context.fn.constants().integer_value(test->right()) : std::nullopt;
  const std::optional<AddRecurrence> counter =
      bound ? context.analyses.inductions().recurrence(loop, test->left()) : std::nullopt;
  if (!counter || !counter->start.as_constant()) return std::nullopt;
  const int64_t step = counter->step.as_constant().value_or(0);
  const WideInt start = WideInt::from_signed(bound->width(), counter->start.constant_part());
  const std::optional<IntRange> passing =
      IntRange::satisfying(outcome ? test->predicate() : inverse(test->predicate()), IntRange(*bound));
  if (step == 0 || !passing || !passing->contains(start)) return std::nullopt;
  const uint64_t room = (step > 0 ? passing->high() - start : start - passing->low()).low_word();
  return room < UINT32_MAX ? std::optional(room / magnitude(step) + 1) : std::nullopt;
}

// `simplifycfg` may have joined the search's own test with that of its counter.
void add_search_exit(PassContext& context, const LoopInfo& loops, BlockId block, Plan& plan) {
  const Function& fn = context.fn;
  SearchExit exit{block, branch_condition(fn, block)};
  const bool stays_if = loops.contains(plan.loop, fn.successor(block, 0));
  if (const auto both =
          block == loops.latch(plan.loop) ? conjuncts_of(fn, exit.condition, stays_if) : std::nullopt) {
    for (const auto& [counted, other] : {*both, std::pair(both->second, both->first)}) {
      const std::optional<uint64_t> count = iterations_while(context, plan.loop, counted, stays_if);
      if (!count) continue;
      plan.exit_counts.push_back({.distance = {64, static_cast<int64_t>(*count)}});
      plan.max_back_edges = std::min(*count, plan.max_back_edges.value_or(UINT64_MAX));
      exit.condition = other;
      break;
    }
  }
  plan.search_exits.push_back(exit);
}

std::optional<Refusal> check_exits(PassContext& context, const LoopInfo& loops, Plan& plan) {
  plan.max_back_edges = context.analyses.inductions().max_back_edge_count(plan.loop);
  for (const BlockId block : loops.exiting_blocks(plan.loop)) {
    const std::optional<ExitCount> count = context.analyses.inductions().exit_count(plan.loop, block);
    if (count) plan.exit_counts.push_back(*count);
    if (!count) add_search_exit(context, loops, block, plan);
    plan.needs_scalar_end |= !count || block != loops.latch(plan.loop);
  }
  if (plan.is_search() &&
      (plan.max_back_edges.value_or(UINT64_MAX) > UINT32_MAX || !can_run_ahead(context, loops, plan.loop)))
    return Refusal{"the number of its iterations is not known beforehand, because of the",
                   context.fn.terminator(plan.search_exits.front().block), Refusal::Cause::kCount};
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
  if (!loops.is_innermost(plan.loop)) return Refusal{"it holds another loop"};
  if (!is_prepared(loops, plan.loop)) return Refusal{"its edges cannot be split"};
  if (holds_irreducible_cycle(fn, loops, plan.loop)) return Refusal{"it holds an irreducible cycle"};
  if (const std::optional<Refusal> refusal = check_instructions(context, loops, plan.loop)) return refusal;
  const uint32_t max_size = plan.request.is_forced ? kMaxForcedLoopSize : kMaxLoopSize;
  if (loop_size(fn, loops, plan.loop, max_size) > max_size)
    return Refusal{.reason = "it is too large", .cause = Refusal::Cause::kCost};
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
    std::optional<Reduction> reduction = find_reduction(context, plan, phi);
    if (!reduction)
      return Refusal{"each iteration needs the last one's value of the", phi, Refusal::Cause::kCarriedValue};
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
