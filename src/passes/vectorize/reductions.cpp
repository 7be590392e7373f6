// Recognizes the values that a loop carries and that each lane can compute for its own iterations. Nothing
// but the reduction's own steps may use the running value in the loop.
//
// - An arithmetic reduction is reordered. So its operations must all be the same associative and commutative
//   one, and floats need `reassoc` or a pragma.
// - The least or greatest float is the same in any order, but for the sign of a zero, and for a NaN if that
//   replaces the running value.
// - A value that is only kept or replaced is what the last iteration to replace it has assigned.
#include "ir/call.h"
#include "ir/views.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

// Finds all that depends on the phi. Fails unless that leads back to the phi, and to no other of the header.
bool find_steps(const Function& fn, const LoopInfo& loops, LoopId loop, Reduction& reduction) {
  const auto is_running = [&](Value value) { return reduction.has_step(value); };
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      if ((block == loops.header(loop) && fn[id].op == Opcode::kPhi) ||
          std::ranges::none_of(fn.operands(id), is_running))
        continue;
      if (fn[id].type == kVoid) return false;
      reduction.steps.push_back(id);
    }
  }
  for (const InstId other : fn.phis(loops.header(loop))) {
    const auto found = std::ranges::find_if(fn.operands(other), is_running);
    if ((found != fn.operands(other).end()) != (other == reduction.phi)) return false;
    if (other == reduction.phi) reduction.result = found->inst();
  }
  return true;
}

// What a phi or select chooses between. Empty for anything else, and if the running value makes the choice.
std::span<const Value> choices_of(const Function& fn, const Reduction& reduction, InstId id) {
  if (fn[id].op == Opcode::kPhi) return fn.operands(id);
  if (fn[id].op != Opcode::kSelect || reduction.has_step(SelectRef(fn, id).condition())) return {};
  return SelectRef(fn, id).arms();
}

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
  return true;
}

bool match_arithmetic(const Function& fn, bool may_reorder, Reduction& reduction) {
  const auto is_running = [&](Value value) { return reduction.has_step(value); };
  for (const InstId id : std::span(reduction.steps).subspan(1)) {
    const std::span<const Value> choices = choices_of(fn, reduction, id);
    if (!choices.empty() && std::ranges::all_of(choices, is_running)) continue;
    const std::span<const Value> operands = fn.operands(id);
    const auto position =
        static_cast<uint32_t>(std::ranges::find_if(operands, is_running) - operands.begin());
    if (std::ranges::count_if(operands, is_running) != 1 || !extends(fn, id, position, reduction))
      return false;
  }
  if (may_reorder) reduction.flags |= Flags::kReassoc;
  return reduction.op != Opcode::kNone &&
         (!is_float_binary(reduction.op) || has(reduction.flags, Flags::kReassoc));
}

bool is_extremum(const Function& fn, bool may_reorder, const Reduction& reduction) {
  const InstId result = reduction.result;
  const Value running = reduction.phi;
  const bool ignores_zeros = may_reorder || fn[result].has(Flags::kNoSignedZeros);
  if (const Intrinsic intrinsic = intrinsic_of(fn, result);
      intrinsic == Intrinsic::kMinNum || intrinsic == Intrinsic::kMaxNum)
    return reduction.steps.size() == 2 && ignores_zeros && (may_reorder || fn[result].has(Flags::kNoNans));

  const std::optional<SelectRef> select = as<SelectRef>(fn, result);
  const InstId test = select ? fn.as(Opcode::kFCmp, select->condition()) : InstId{};
  if (!test || reduction.steps.size() != 3 || reduction.steps[1] != test || !ignores_zeros ||
      !std::ranges::is_permutation(fn.operands(test), select->arms()))
    return false;
  using enum Predicate;
  const Predicate predicate = fn[test].predicate();
  const bool is_ordered = predicate >= kFOgt && predicate <= kFOle;
  if (!is_ordered && (predicate < kFUgt || predicate > kFUle)) return false;
  return select->arm(!is_ordered) == running || has(fn[test].flags | fn[result].flags, Flags::kNoNans);
}

bool match_assignment(PassContext& context, LoopId loop, Reduction& reduction) {
  const Function& fn = context.fn;
  SmallVector<Value, 2> assigned;
  for (const InstId id : std::span(reduction.steps).subspan(1)) {
    const std::span<const Value> choices = choices_of(fn, reduction, id);
    if (choices.empty()) return false;
    for (const Value choice : choices) {
      if (!reduction.has_step(choice) && std::ranges::count(assigned, choice) == 0)
        assigned.push_back(choice);
    }
  }
  reduction.kind = Reduction::Kind::kLastValue;
  if (assigned.size() != 1) return !assigned.empty();
  if (context.analyses.loops().is_invariant(loop, assigned[0])) {
    reduction.kind = Reduction::Kind::kAny;
    reduction.invariant = assigned[0];
  } else if (const std::optional<AddRecurrence> indices =
                 context.analyses.inductions().recurrence(loop, assigned[0]);
             indices && !indices->base && indices->step.as_constant()) {
    reduction.kind = Reduction::Kind::kLastIndex;
    reduction.indices = *indices;
  }
  return true;
}

}  // namespace

std::optional<Reduction> find_reduction(PassContext& context, const Plan& plan, InstId phi) {
  const Function& fn = context.fn;
  Reduction reduction{.phi = phi, .steps = {phi}};
  if (!find_steps(fn, context.analyses.loops(), plan.loop, reduction)) return std::nullopt;
  if (is_extremum(fn, plan.request.is_forced, reduction)) {
    reduction.kind = Reduction::Kind::kExtremum;
    return reduction;
  }
  if (match_arithmetic(fn, plan.request.is_forced, reduction) ||
      match_assignment(context, plan.loop, reduction))
    return reduction;
  return std::nullopt;
}

}  // namespace theriac::vectorize
