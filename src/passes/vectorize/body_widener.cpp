#include "passes/vectorize/body_widener.h"

#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::vectorize {

BodyWidener::BodyWidener(Editor& edit, const LoopInfo& loops, const DominatorTree& dominators,
                         const Plan& plan, Builder& setup, Builder& body, InstId index)
    : edit_(edit),
      fn_(edit.function()),
      loops_(loops),
      dominators_(dominators),
      plan_(plan),
      setup_(setup),
      body_(body),
      index_(index) {}

Value BodyWidener::every(int64_t start, int64_t step, Value first, Value second) const {
  SmallVector<uint32_t, 16> order;
  for (int64_t lane = 0; lane < plan_.lanes; ++lane)
    order.push_back(static_cast<uint32_t>(start + lane * step));
  return shuffle(fn_, body_, order, first, second);
}

InstId BodyWidener::create_phi(Value start) {
  const InstId phi = edit_.create_phi(fn_[index_].block, fn_.type_of(start));
  edit_.set_operand(phi, kEntryEdge, start);
  return phi;
}

Value BodyWidener::start_of(InstId phi) const {
  return fn_.operand(phi, fn_.predecessors(fn_[phi].block)[0].block == loops_.latch(plan_.loop) ? 1 : 0);
}

Value BodyWidener::any_lane(Builder& builder, std::span<const Value> masks) const {
  Value all;
  for (const Value mask : masks) all = all ? Value(builder.binary(Opcode::kOr, all, mask)) : mask;
  return builder.intrinsic(Intrinsic::kReduceOr, kI1, {all});
}

const BodyWidener::Parts& BodyWidener::parts_of(Value value) {
  if (const Parts* known = parts_.find(value)) return *known;
  return parts_[value] = Parts(plan_.parts, broadcast(setup_, value));
}

// None stands for all lanes.
Value BodyWidener::edge_mask(Edge source, uint32_t part) {
  const Parts* outer = masks_.find(source.block);
  const Value reached = outer != nullptr ? (*outer)[part] : Value{};
  const Value condition = branch_condition(fn_, source.block);
  if (!condition || loops_.is_exiting(plan_.loop, source.block)) return reached;
  const Value holds = parts_of(condition)[part];
  const Value taken = source.index == 0 ? holds : body_.logical_not(holds);
  // A select, because the condition may be poison in a lane that does not get here.
  return reached ? body_.select(reached, taken, fn_.constants().zero(vector_of(kI1))) : taken;
}

void BodyWidener::compute_mask(BlockId block) {
  if (dominators_.dominates(block, loops_.latch(plan_.loop))) return;
  Parts mask(plan_.parts);
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    for (uint32_t i = 0; i < fn_.predecessors(block).size(); ++i) {
      const Value taken = edge_mask(fn_.predecessors(block)[i], part);
      mask[part] = mask[part] ? body_.binary(Opcode::kOr, mask[part], taken) : taken;
    }
  }
  masks_[block] = mask;
}

BodyWidener::Parts BodyWidener::widen_induction_variable(const InductionVariable& counter, TypeId type) {
  const bool is_pointer = fn_.types().is_pointer(type);
  const TypeId integer = is_pointer ? TypeId(counter.step.width()) : type;
  const Value step = broadcast(setup_, setup_.resize(counter.step.expand_frozen(fn_, setup_), integer, true));
  SmallVector<Value, 16> numbers;
  for (uint32_t lane = 0; lane < plan_.lanes; ++lane)
    numbers.push_back(fn_.constants().integer(integer, lane));
  Value first = setup_.binary(Opcode::kMul, step, fn_.constants().aggregate(vector_of(integer), numbers));
  if (!is_pointer)
    first = setup_.binary(Opcode::kAdd, first, broadcast(setup_, setup_.resize(counter.start, type, true)));
  const Value stride =
      setup_.binary(Opcode::kMul, step, fn_.constants().integer(vector_of(integer), plan_.lanes));

  const InstId phi = create_phi(first);
  Parts parts;
  Value current = phi;
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    parts.push_back(is_pointer
                        ? body_.insert({Opcode::kGetElementPtr, vector_of(type), Flags::kNone, kI8.index()},
                                       {counter.start, current})
                        : current);
    current = body_.binary(Opcode::kAdd, current, stride);
  }
  edit_.set_operand(phi, kBackEdge, current);
  return parts;
}

void BodyWidener::widen_recurrences_of(InstId source) {
  for (const FirstOrderRecurrence& recurrence : plan_.first_order_recurrences) {
    if (recurrence.source != source) continue;
    const Parts current = parts_of(source);
    const InstId phi = create_phi(broadcast(setup_, start_of(recurrence.phi)));
    edit_.set_operand(phi, kBackEdge, current.back());
    Parts parts;
    for (uint32_t part = 0; part < plan_.parts; ++part)
      parts.push_back(every(plan_.lanes - 1, 1, part == 0 ? phi : current[part - 1], current[part]));
    parts_[recurrence.phi] = parts;
    widen_recurrences_of(recurrence.phi);
  }
}

// The lanes after the one that exits may be poison. At worst they make the scalar loop take over too soon.
Value BodyWidener::may_exit() {
  Parts leaving;
  for (const auto& [block, condition] : plan_.search_exits) {
    for (uint32_t part = 0; part < plan_.parts; ++part) {
      Value leaves = parts_of(condition)[part];
      if (loops_.contains(plan_.loop, fn_.successor(block, 0))) leaves = body_.logical_not(leaves);
      if (const Parts* reached = masks_.find(block))
        leaves = body_.select((*reached)[part], leaves, fn_.constants().zero(vector_of(kI1)));
      leaving.push_back(body_.freeze(leaves));
    }
  }
  return any_lane(body_, leaving);
}

Value BodyWidener::widen_phi(InstId phi, uint32_t part, FunctionRef<Value(Value)> lanes_of) {
  Value result = lanes_of(fn_.operands(phi).front());
  for (uint32_t i = 1; i < fn_.operand_count(phi); ++i) {
    const Value taken = edge_mask(fn_.predecessors(fn_[phi].block)[i], part);
    const Value incoming = lanes_of(fn_.operand(phi, i));
    result = taken ? body_.select(taken, incoming, result) : incoming;
  }
  return result;
}

Value BodyWidener::widen_operation(InstId id, uint32_t part) {
  SmallVector<Value, 4> operands(lane_operands(fn_, id));
  for (Value& operand : operands) operand = parts_of(operand)[part];
  if (const Parts* mask = masks_.find(fn_[id].block); mask != nullptr && !is_speculatable(fn_, id)) {
    assert(is_integer_division(fn_[id].op));
    operands[1] =
        body_.select((*mask)[part], operands[1], fn_.constants().integer(fn_.type_of(operands[1]), 1));
  }
  // Partial results are not those of the scalar loop. A sum may overflow where that did not, and an extremum
  // may still be the infinity that it started from.
  Flags flags = fn_[id].flags;
  for (const Reduction& reduction : plan_.reductions) {
    if (reduction.has_step(id))
      flags &= ~(reduction.kind == Reduction::Kind::kExtremum ? Flags::kNoInfs : Flags::kPoisonGenerating);
  }
  return apply_to_lanes(edit_, body_, id, operands, flags);
}

BodyWidener::Parts BodyWidener::widen(InstId id) {
  const InstId phi = fn_[id].op == Opcode::kTrunc ? fn_.as(Opcode::kPhi, UnaryRef(fn_, id).source()) : id;
  if (const auto counter = std::ranges::find(plan_.counters, phi, &InductionVariable::phi);
      counter != plan_.counters.end())
    return widen_induction_variable(*counter, fn_[id].type);
  for (const Reduction& reduction : plan_.reductions) {
    if (reduction.phi == id) return widen_accumulator(reduction);
    if (reduction.is_assignment() && reduction.has_step(id)) return widen_assignment(reduction, id);
  }
  if (const auto access = std::ranges::find(plan_.accesses, id, &LoopAccess::id);
      access != plan_.accesses.end())
    return widen_access(*access);
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    const auto lanes_of = [&](Value value) { return parts_of(value)[part]; };
    parts.push_back(fn_[id].op == Opcode::kPhi ? widen_phi(id, part, lanes_of) : widen_operation(id, part));
  }
  return parts;
}

void BodyWidener::run() {
  for (const BlockId block : loops_.blocks(plan_.loop)) {
    compute_mask(block);
    for (const InstId id : fn_.insts(block)) {
      if (std::ranges::count(plan_.vector_code, id) == 0 ||
          std::ranges::count(plan_.first_order_recurrences, id, &FirstOrderRecurrence::phi) != 0)
        continue;
      Parts parts = widen(id);
      parts_[id] = std::move(parts);
      widen_recurrences_of(id);
    }
  }
  for (const Reduction& reduction : plan_.reductions) close_cycles(reduction);
  for (const InstId id : fn_.insts(fn_[index_].block)) edit_.suspect_dead(id);
}

}  // namespace theriac::vectorize
