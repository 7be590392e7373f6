#include "passes/vectorize/body_widener.h"

#include "ir/call.h"
#include "ir/views.h"

namespace theriac::vectorize {
namespace {

// The positions of the vector loop's two predecessors, and so of the operands of its phis.
constexpr uint32_t kEntryEdge = 0;
constexpr uint32_t kBackEdge = 1;

Intrinsic reducing_intrinsic(const Reduction& reduction) {
  switch (reduction.op) {
    case Opcode::kAdd: return Intrinsic::kReduceAdd;
    case Opcode::kMul: return Intrinsic::kReduceMul;
    case Opcode::kAnd: return Intrinsic::kReduceAnd;
    case Opcode::kOr: return Intrinsic::kReduceOr;
    case Opcode::kXor: return Intrinsic::kReduceXor;
    case Opcode::kFAdd: return Intrinsic::kReduceFAdd;
    case Opcode::kFMul: return Intrinsic::kReduceFMul;
    default:
      return std::array{Intrinsic::kReduceSMax, Intrinsic::kReduceSMin, Intrinsic::kReduceUMax,
                        Intrinsic::kReduceUMin}[static_cast<size_t>(reduction.intrinsic) -
                                                static_cast<size_t>(Intrinsic::kSMax)];
  }
}

Value identity_of(ConstantPool& constants, const Reduction& reduction, TypeId type, uint32_t bits) {
  if (reduction.op == Opcode::kFAdd) return constants.floating(type, WideInt::signed_min(bits));
  if (reduction.op == Opcode::kFMul)
    return constants.floating(
        type, {bits, bits == 32 ? std::bit_cast<uint32_t>(1.0F) : std::bit_cast<uint64_t>(1.0)});
  if (reduction.intrinsic == Intrinsic::kSMax) return constants.integer(WideInt::signed_min(bits));
  if (reduction.intrinsic == Intrinsic::kSMin) return constants.integer(WideInt::signed_max(bits));
  return constants.integer(type, reduction.op == Opcode::kMul ? 1
                                 : reduction.op == Opcode::kAnd || reduction.intrinsic == Intrinsic::kUMin
                                     ? -1
                                     : 0);
}

}  // namespace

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

BodyWidener::Parts BodyWidener::widen_accumulator(const Reduction& reduction) {
  const TypeId type = fn_[reduction.phi].type;
  const Value identity =
      identity_of(fn_.constants(), reduction, type, static_cast<uint32_t>(fn_.types()[type].bits));
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part)
    parts.push_back(create_phi(broadcast(setup_, identity)));
  return parts;
}

Value BodyWidener::reduce(const Reduction& reduction, Builder& after) {
  // The scalar loop may never have computed with its start.
  const Flags flags =
      is_float_binary(reduction.op) ? reduction.flags & ~Flags::kPoisonGenerating : Flags::kNone;
  const auto combine = [&](Value a, Value b) -> Value {
    if (reduction.op == Opcode::kCall) return after.intrinsic(reduction.intrinsic, fn_.type_of(a), {a, b});
    return after.binary(reduction.op, a, b, flags);
  };
  Value all;
  for (const Value part : parts_of(reduction.result)) all = all ? combine(all, part) : part;
  const TypeId type = fn_[reduction.phi].type;
  if (!is_float_binary(reduction.op))
    return combine(after.intrinsic(reducing_intrinsic(reduction), type, {all}), start_of(reduction.phi));
  const InstId total = after.intrinsic(reducing_intrinsic(reduction), type, {start_of(reduction.phi), all});
  edit_.set_flags(total, flags);
  return total;
}

BodyWidener::Parts BodyWidener::widen_first_order_recurrence(const FirstOrderRecurrence& recurrence) {
  const Parts current = parts_of(recurrence.source);
  const InstId phi = create_phi(broadcast(setup_, start_of(recurrence.phi)));
  edit_.set_operand(phi, kBackEdge, current.back());
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part)
    parts.push_back(every(plan_.lanes - 1, 1, part == 0 ? phi : current[part - 1], current[part]));
  return parts;
}

Value BodyWidener::widen_phi(InstId phi, uint32_t part) {
  Value result = parts_of(fn_.operands(phi).front())[part];
  for (uint32_t i = 1; i < fn_.operand_count(phi); ++i) {
    const Value taken = edge_mask(fn_.predecessors(fn_[phi].block)[i], part);
    const Value incoming = parts_of(fn_.operand(phi, i))[part];
    result = taken ? body_.select(taken, incoming, result) : incoming;
  }
  return result;
}

Value BodyWidener::widen_operation(InstId id, uint32_t part) {
  SmallVector<Value, 4> operands(lane_operands(fn_, id));
  for (Value& operand : operands) operand = parts_of(operand)[part];
  // Partial results are not those of the scalar loop, and may overflow where it did not.
  const bool is_reordered = std::ranges::any_of(plan_.reductions, [&](const Reduction& reduction) {
    return std::ranges::count(reduction.steps, id) != 0;
  });
  return apply_to_lanes(edit_, body_, id, operands,
                        is_reordered ? fn_[id].flags & ~Flags::kPoisonGenerating : fn_[id].flags);
}

BodyWidener::Parts BodyWidener::widen(InstId id) {
  const InstId phi = fn_[id].op == Opcode::kTrunc ? fn_.as(Opcode::kPhi, UnaryRef(fn_, id).source()) : id;
  if (const auto counter = std::ranges::find(plan_.counters, phi, &InductionVariable::phi);
      counter != plan_.counters.end())
    return widen_induction_variable(*counter, fn_[id].type);
  if (const auto reduction = std::ranges::find(plan_.reductions, id, &Reduction::phi);
      reduction != plan_.reductions.end())
    return widen_accumulator(*reduction);
  if (const auto access = std::ranges::find(plan_.accesses, id, &LoopAccess::id);
      access != plan_.accesses.end())
    return widen_access(*access);
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part)
    parts.push_back(fn_[id].op == Opcode::kPhi ? widen_phi(id, part) : widen_operation(id, part));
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
      for (const FirstOrderRecurrence& recurrence : plan_.first_order_recurrences) {
        if (recurrence.source != id) continue;
        Parts previous = widen_first_order_recurrence(recurrence);
        parts_[recurrence.phi] = std::move(previous);
      }
    }
  }
  for (const Reduction& reduction : plan_.reductions) {
    for (uint32_t part = 0; part < plan_.parts; ++part)
      edit_.set_operand(parts_of(reduction.phi)[part].inst(), kBackEdge, parts_of(reduction.result)[part]);
  }
  for (const InstId id : fn_.insts(fn_[index_].block)) edit_.suspect_dead(id);
}

}  // namespace theriac::vectorize
