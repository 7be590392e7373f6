// Chooses the number of lanes with the least cost per iteration, and how many vectors to interleave.
#include <bit>
#include <cmath>

#include "cfg/loop_hints.h"
#include "ir/views.h"
#include "passes/util/loop_form.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr uint64_t kMaxHintedLanes = 64;
constexpr uint64_t kMaxHintedParts = 16;
// A body that costs more already hides the loop's own overhead.
constexpr uint32_t kMaxInterleavedCost = 24;
// The increment, the test and the branch.
constexpr uint32_t kLoopOverhead = 2;
// With fewer iterations than this, checks at run time do not pay.
constexpr uint64_t kMinCheckedTripCount = 16;

// Costs are in the units of a scalar addition.
// Picking narrow lanes at an odd stride, for each register, on a target without blends.
constexpr uint32_t kAwkwardShuffleCost = 6;
// For each lane: a scalar load that goes straight into its place, and any other scalar access.
constexpr uint32_t kInsertingLoadCost = 2;
constexpr uint32_t kLaneAccessCost = 3;
// Reversing or broadcasting a vector, and masking an access.
constexpr uint32_t kShuffleCost = 2;
constexpr uint32_t kMaskCost = 3;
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
  for (size_t i = 0; i < plan.vector_code.size(); ++i) {
    const InstId id = plan.vector_code[i];
    if (fn[id].op == Opcode::kLoad &&
        std::ranges::find(plan.accesses, id, &LoopAccess::id)->shape == LoopAccess::Shape::kIndexed)
      need(subscript_of(fn, id));
    if (fn[id].op == Opcode::kLoad || (fn[id].op == Opcode::kPhi && fn[id].block == loops.header(plan.loop)))
      continue;
    const bool narrows_counter =
        fn[id].op == Opcode::kTrunc &&
        std::ranges::count(plan.counters, fn.as(Opcode::kPhi, UnaryRef(fn, id).source()),
                           &InductionVariable::phi) != 0;
    if (narrows_counter) continue;
    for (const Value operand : fn.operands(id).first(fn[id].op == Opcode::kStore ? 1 : fn.operand_count(id)))
      need(operand);
  }
}

// What the access costs on top of a plain vector load or store.
uint32_t extra_cost(const Function& fn, const Target& target, const LoopAccess& access, uint32_t lanes) {
  switch (access.shape) {
    case LoopAccess::Shape::kInterleaved: {
      const bool is_awkward = access.size < 4 && access.step % 2 != 0 && !target.has_blend;
      return target.registers_for(8 * static_cast<uint64_t>(access.step) * lanes) *
             (is_awkward ? kAwkwardShuffleCost : 1);
    }
    case LoopAccess::Shape::kStrided:
      return (fn[access.id].op == Opcode::kLoad && access.size > 1 ? kInsertingLoadCost : kLaneAccessCost) *
             lanes;
    case LoopAccess::Shape::kIndexed: return kLaneAccessCost * lanes;
    default: return (access.step <= 0 ? kShuffleCost : 0) + (access.is_masked ? kMaskCost : 0);
  }
}

std::optional<uint32_t> vector_cost(const Function& fn, const Target& target, const Plan& plan,
                                    uint32_t lanes) {
  uint32_t total = kLoopOverhead;
  for (const InstId id : plan.vector_code) {
    const std::optional<uint32_t> cost = target.cost(fn, id, lanes);
    if (!cost) return std::nullopt;
    const bool is_accumulator = std::ranges::count(plan.reductions, id, &Reduction::phi) != 0;
    total += is_accumulator ? 0 : *cost;
  }
  for (const LoopAccess& access : plan.accesses) total += extra_cost(fn, target, access, lanes);
  return total;
}

uint32_t checking_cost(const Plan& plan) {
  uint32_t total = 0;
  for (const OverlapCheck& check : plan.checks)
    total += check.first.step == check.second.step ? kDistanceCheckCost : kRangeCheckCost;
  return total;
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

}  // namespace

std::optional<Refusal> choose_width(PassContext& context, const Target& target, Plan& plan) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  find_vector_code(fn, loops, plan);
  const uint64_t trip_count =
      std::min(context.analyses.inductions().max_back_edge_count(plan.loop).value_or(UINT64_MAX),
               uint64_t{UINT32_MAX}) +
      1;
  const auto max_width = static_cast<uint32_t>(
      std::bit_floor(std::min<uint64_t>(plan.max_width, trip_count - (plan.needs_scalar_end ? 1 : 0))));
  const uint64_t hinted_lanes = hinted_number(fn, loops, plan.loop, loop_hint::kVectorizeWidth).value_or(0);
  const bool is_forced =
      hinted_lanes > 1 || hinted_number(fn, loops, plan.loop, loop_hint::kVectorizeEnable) == 1U;
  if (!is_forced && !plan.checks.empty() && trip_count < kMinCheckedTripCount)
    return Refusal{"it has too few iterations"};

  uint32_t scalar = 0;
  for (const BlockId block : loops.blocks(plan.loop)) {
    for (const InstId id : fn.insts(block)) scalar += scalar_cost(fn, id);
  }
  // Unrolling would rid the scalar loop of most of its overhead too.
  const double scalar_iteration = std::max(scalar, kLoopOverhead + 1) - kLoopOverhead / 2.0;
  double best = is_forced ? HUGE_VAL : scalar_iteration;
  const auto most_lanes = static_cast<uint32_t>(
      hinted_lanes > 1 ? std::bit_floor(std::min(hinted_lanes, kMaxHintedLanes))
                       : std::max(target.register_bits / widest_lane(fn, plan), uint64_t{2}));
  for (uint32_t lanes = std::min(most_lanes, max_width); lanes >= 2;
       lanes = hinted_lanes > 1 ? 0 : lanes / 2) {
    const std::optional<uint32_t> cost = vector_cost(fn, target, plan, lanes);
    if (!cost) return Refusal{"an operation in it has no vector instruction on this target"};
    if (*cost >= best * lanes) continue;
    best = static_cast<double>(*cost) / lanes;
    plan.lanes = lanes;
    const bool is_long =
        target.register_bits > kNarrowRegisterBits && trip_count >= kMinVectorsOfLongLoop * lanes;
    plan.parts = is_long ? kPartsOfLongLoop : kUsualParts;
    if (*cost > kMaxInterleavedCost) plan.parts = 1;
  }
  if (plan.lanes == 0)
    return Refusal{max_width < 2 ? "it has too few iterations" : "vectors would be no faster"};
  if (!is_forced)
    plan.min_iterations = static_cast<uint32_t>(checking_cost(plan) / (scalar_iteration - best));
  const uint64_t hinted_parts = hinted_number(fn, loops, plan.loop, loop_hint::kInterleaveCount).value_or(0);
  if (hinted_parts != 0)
    plan.parts = static_cast<uint32_t>(std::bit_floor(std::min(hinted_parts, kMaxHintedParts)));
  plan.parts = std::min(plan.parts, max_width / plan.lanes);
  if (hinted_parts == 0 && hinted_lanes == 0) merge_parts(fn, target, plan, trip_count);
  return std::nullopt;
}

}  // namespace theriac::vectorize
