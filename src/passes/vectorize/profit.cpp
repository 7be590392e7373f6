// Chooses the number of lanes with the least cost per iteration, and how many vectors to interleave.
#include <bit>
#include <cmath>

#include "ir/views.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr uint64_t kMaxHintedLanes = 64;
constexpr uint64_t kMaxHintedParts = 16;
// A body that costs more already hides the loop's own overhead.
constexpr uint32_t kMaxInterleavedCost = 24;
// A body that costs more will spill registers, which the costs leave out. So it must be twice as fast by
// them.
constexpr uint32_t kMaxUnspilledCost = 400;
// The increment, the test and the branch.
constexpr uint32_t kLoopOverhead = 2;
// With fewer iterations than this, checks at run time do not pay.
constexpr uint64_t kMinCheckedTripCount = 16;
// A search repeats the iterations of its last vector.
constexpr uint64_t kMinSearchTripCount = 64;

// Costs are in the units of a scalar addition.
// Picking narrow lanes at an odd stride, for each register, on a target without blends.
constexpr uint32_t kAwkwardShuffleCost = 6;
// For each lane: a scalar load that goes straight into its place, and any other scalar access.
constexpr uint32_t kInsertingLoadCost = 2;
constexpr uint32_t kLaneAccessCost = 3;
// Reversing or broadcasting a vector, and masking an access.
constexpr uint32_t kShuffleCost = 2;
constexpr uint32_t kMaskCost = 3;
// For each lane: choosing its address by the mask, and an operation that only exists for scalars.
constexpr uint32_t kLaneMaskCost = 3;
constexpr uint32_t kScalarizedCost = 10;
// Testing whether any lane of a search exits.
constexpr uint32_t kExitTestCost = 2;
// A check of two accesses that advance alike, and one that compares the ends of two ranges.
constexpr uint32_t kDistanceCheckCost = 3;
constexpr uint32_t kRangeCheckCost = 8;

// The vectors that one iteration interleaves. Wide registers get more, in a loop that runs long enough.
constexpr uint32_t kUsualParts = 2;
constexpr uint32_t kPartsOfLongLoop = 4;
constexpr uint64_t kMinVectorsOfLongLoop = 16;
constexpr uint32_t kNarrowRegisterBits = 128;

// What stores, reductions and inner branches depend on. Addresses are computed apart from it.
void find_vector_code(const Function& fn, const LoopInfo& loops, Plan& plan) {
  HashMap<InstId, bool> is_needed;
  const auto need = [&](Value value) {
    if (!loops.is_invariant(plan.loop, value) && is_needed.insert(value.inst(), true).second)
      plan.vector_code.push_back(value.inst());
  };
  for (const LoopAccess& access : plan.accesses) {
    if (fn[access.id].op == Opcode::kStore) need(access.id);
  }
  for (const Reduction& reduction : plan.reductions) need(reduction.result);
  for (const FirstOrderRecurrence& recurrence : plan.first_order_recurrences) need(recurrence.source);
  for (const BlockId block : loops.blocks(plan.loop)) {
    if (branch_condition(fn, block) && !loops.is_exiting(plan.loop, block)) need(branch_condition(fn, block));
  }
  for (const SearchExit& exit : plan.search_exits) need(exit.condition);
  for (size_t i = 0; i < plan.vector_code.size(); ++i) {
    const InstId id = plan.vector_code[i];
    if (AccessRef::matches(fn, id) &&
        std::ranges::find(plan.accesses, id, &LoopAccess::id)->shape == LoopAccess::Shape::kIndexed)
      need(subscript_of(fn, loops, plan.loop, id));
    if (fn[id].op == Opcode::kLoad || (fn[id].op == Opcode::kPhi && fn[id].block == loops.header(plan.loop)))
      continue;
    const bool narrows_counter =
        fn[id].op == Opcode::kTrunc &&
        std::ranges::count(plan.counters, fn.as(Opcode::kPhi, UnaryRef(fn, id).source()),
                           &InductionVariable::phi) != 0;
    if (narrows_counter) continue;
    // An index that is assigned is computed after the loop, from the number of its iteration.
    const auto index_reduction = std::ranges::find_if(plan.reductions, [&](const Reduction& reduction) {
      return reduction.kind == Reduction::Kind::kLastIndex && reduction.has_step(id);
    });
    if (fn[id].op == Opcode::kSelect) need(SelectRef(fn, id).condition());
    for (const Value operand :
         fn.operands(id).first(fn[id].op == Opcode::kStore ? 1 : fn.operand_count(id))) {
      if (index_reduction == plan.reductions.end() || index_reduction->has_step(operand)) need(operand);
    }
  }
}

// What the access costs on top of a plain vector load or store.
uint32_t extra_cost(const Function& fn, const Target& target, const LoopAccess& access, uint32_t lanes) {
  if (access.written_by && access.shape != LoopAccess::Shape::kInterleaved) return 0;
  const uint32_t masking = access.is_masked ? kLaneMaskCost * lanes : 0;
  switch (access.shape) {
    case LoopAccess::Shape::kInterleaved: {
      const bool is_awkward = access.size < 4 && access.step % 2 != 0 && !target.has_blend;
      return target.registers_for(8 * static_cast<uint64_t>(access.step) * lanes) *
             (is_awkward ? kAwkwardShuffleCost : 1);
    }
    case LoopAccess::Shape::kStrided:
      return (fn[access.id].op == Opcode::kLoad && access.size > 1 ? kInsertingLoadCost : kLaneAccessCost) *
                 lanes +
             masking;
    case LoopAccess::Shape::kIndexed: return kLaneAccessCost * lanes + masking;
    default: return (access.step <= 0 ? kShuffleCost : 0) + (access.is_masked ? kMaskCost : 0);
  }
}

std::optional<uint32_t> vector_cost(const Function& fn, const Target& target, const Plan& plan,
                                    uint32_t lanes) {
  uint32_t total = kLoopOverhead + (plan.is_search() ? kExitTestCost : 0);
  for (const InstId id : plan.vector_code) {
    const std::optional<uint32_t> cost = target.cost(fn, id, lanes);
    const bool can_scalarize = fn[id].op == Opcode::kCall || BinaryRef::matches(fn, id);
    if (!cost && !(plan.request.is_forced && can_scalarize)) return std::nullopt;
    const bool is_accumulator = std::ranges::count(plan.reductions, id, &Reduction::phi) != 0;
    total += is_accumulator ? 0 : cost.value_or(kScalarizedCost * lanes);
  }
  for (const Reduction& reduction : plan.reductions) {
    // The stamps, and the numbers of the iterations.
    const uint32_t operations = reduction.kind == Reduction::Kind::kLastValue   ? 3
                                : reduction.kind == Reduction::Kind::kLastIndex ? 1
                                                                                : 0;
    total += operations * target.registers_for(uint64_t{32} * lanes);
  }
  for (const LoopAccess& access : plan.accesses) total += extra_cost(fn, target, access, lanes);
  return total;
}

uint32_t checking_cost(const Plan& plan) {
  auto total = static_cast<uint32_t>(plan.unit_strides.size());
  for (const OverlapCheck& check : plan.checks)
    total += check.compares_distance() ? kDistanceCheckCost : kRangeCheckCost;
  return total;
}

// Unrolling would rid the scalar loop of most of its overhead too. A branch that guards an access without a
// masked form is assumed to skip half of the time.
double scalar_iteration_cost(PassContext& context, const Plan& plan) {
  const LoopInfo& loops = context.analyses.loops();
  const bool keeps_branches = std::ranges::any_of(plan.accesses, [](const LoopAccess& access) {
    return access.is_masked && access.shape != LoopAccess::Shape::kConsecutive;
  });
  double total = 0;
  for (const BlockId block : loops.blocks(plan.loop)) {
    const bool is_skipped =
        keeps_branches && !context.analyses.dominators().dominates(block, loops.latch(plan.loop));
    for (const InstId id : context.fn.insts(block))
      total += scalar_cost(context.fn, id) * (is_skipped ? 0.5 : 1);
  }
  return std::max(total, kLoopOverhead + 1.0) - kLoopOverhead / 2.0;
}

uint64_t widest_lane(const Function& fn, const Plan& plan) {
  uint64_t bits = 8;
  for (const LoopAccess& access : plan.accesses)
    bits = std::max(bits, 8 * static_cast<uint64_t>(access.size));
  for (const Reduction& reduction : plan.reductions)
    bits = std::max(bits, fn.types()[fn[reduction.phi].type].bits);
  return bits;
}

// Narrow elements are better loaded a register at a time, and that shape is the one in which the code
// generator finds sums of products and of differences.
void merge_parts(const Function& fn, const Target& target, Plan& plan, uint64_t trip_count) {
  constexpr uint64_t kMaxRegisters = 4;
  uint64_t narrowest = target.register_bits;
  for (const LoopAccess& access : plan.accesses)
    narrowest = std::min(narrowest, 8 * static_cast<uint64_t>(access.size));
  while (narrowest * plan.lanes < target.register_bits &&
         target.registers_for(2 * widest_lane(fn, plan) * plan.lanes) <= kMaxRegisters &&
         (plan.parts > 1 || (trip_count == 2 * uint64_t{plan.lanes} && !plan.needs_scalar_end &&
                             trip_count <= plan.max_width))) {
    plan.lanes *= 2;
    plan.parts = std::max(plan.parts / 2, 1U);
  }
}

// The target with the widest registers that all of the loop's vectors can use.
Target target_for(const Function& fn, Target target, const Plan& plan) {
  const auto needs_no_integers = [&](InstId id) {
    const TypeId type = fn[id].op == Opcode::kStore ? StoreRef(fn, id).type() : fn[id].type;
    return type == kFloat || type == kDouble || fn[id].op == Opcode::kFCmp;
  };
  if (std::ranges::all_of(plan.vector_code, needs_no_integers))
    target.register_bits = std::max(target.register_bits, target.float_register_bits);
  return target;
}

}  // namespace

std::optional<Refusal> choose_width(PassContext& context, const Target& unit, Plan& plan) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  find_vector_code(fn, loops, plan);
  const Target target = target_for(fn, unit, plan);
  const uint64_t trip_count = std::min(plan.max_back_edges.value_or(UINT64_MAX), uint64_t{UINT32_MAX}) + 1;
  const auto max_width = static_cast<uint32_t>(
      std::bit_floor(std::min<uint64_t>(plan.max_width, trip_count - (plan.needs_scalar_end ? 1 : 0))));
  const uint64_t hinted_lanes = plan.request.lanes;
  const bool is_forced = plan.request.is_forced;
  if (!is_forced && ((checking_cost(plan) != 0 && trip_count < kMinCheckedTripCount) ||
                     (plan.is_search() && trip_count < kMinSearchTripCount)))
    return Refusal{.reason = "it has too few iterations", .cause = Refusal::Cause::kCost};

  const double scalar_iteration = scalar_iteration_cost(context, plan);
  double best = is_forced ? HUGE_VAL : scalar_iteration;
  const auto most_lanes = static_cast<uint32_t>(
      hinted_lanes > 1 ? std::bit_floor(std::min(hinted_lanes, kMaxHintedLanes))
                       : std::max(target.register_bits / widest_lane(fn, plan), uint64_t{2}));
  for (uint32_t lanes = std::min(most_lanes, max_width); lanes >= 2;
       lanes = hinted_lanes > 1 ? 0 : lanes / 2) {
    const std::optional<uint32_t> cost = vector_cost(fn, target, plan, lanes);
    if (!cost) return Refusal{"an operation in it has no vector instruction on this target"};
    if (*cost >= best * lanes ||
        (!is_forced && *cost > kMaxUnspilledCost && 2 * *cost > scalar_iteration * lanes))
      continue;
    best = static_cast<double>(*cost) / lanes;
    plan.lanes = lanes;
    const bool is_long =
        target.register_bits > kNarrowRegisterBits && trip_count >= kMinVectorsOfLongLoop * lanes;
    plan.parts = is_long ? kPartsOfLongLoop : kUsualParts;
    if (*cost > kMaxInterleavedCost) plan.parts = 1;
  }
  if (plan.lanes == 0)
    return Refusal{.reason = max_width < 2 ? "it has too few iterations" : "vectors would be no faster",
                   .cause = Refusal::Cause::kCost};
  if (!is_forced)
    plan.min_iterations = static_cast<uint32_t>(checking_cost(plan) / (scalar_iteration - best));
  const uint64_t hinted_parts = plan.request.parts;
  if (hinted_parts != 0)
    plan.parts = static_cast<uint32_t>(std::bit_floor(std::min(hinted_parts, kMaxHintedParts)));
  plan.parts = std::min(plan.parts, max_width / plan.lanes);
  if (hinted_parts == 0 && hinted_lanes == 0) merge_parts(fn, target, plan, trip_count);
  return std::nullopt;
}

}  // namespace theriac::vectorize
