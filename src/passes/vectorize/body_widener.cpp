#include "passes/vectorize/body_widener.h"

#include "ir/call.h"

namespace theriac::vectorize {
namespace {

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

Value BodyWidener::broadcast(Builder& builder, Value scalar) const {
  ConstantPool& constants = fn_.constants();
  const TypeId type = vector_of(fn_.type_of(scalar));
  if (scalar.is_constant()) return constants.splat(type, scalar);
  const Value first =
      builder.insert({Opcode::kInsertElement, type}, {constants.poison(type), scalar, Value::small(64, 0)});
  return builder.insert({Opcode::kShuffleVector, type},
                        {first, constants.poison(type), constants.zero(vector_of(kI32))});
}

Value BodyWidener::reversed(Value vector) const {
  SmallVector<Value, 16> order;
  for (uint32_t lane = plan_.lanes; lane-- > 0;) order.push_back(Value::small(32, lane));
  const TypeId type = fn_.type_of(vector);
  return body_.insert({Opcode::kShuffleVector, type}, {vector, fn_.constants().poison(type),
                                                       fn_.constants().aggregate(vector_of(kI32), order)});
}

// The vector loop's first predecessor enters it, and its second is itself.
InstId BodyWidener::create_phi(Value start) {
  const InstId phi = edit_.create_phi(fn_[index_].block, fn_.type_of(start));
  edit_.set_operand(phi, 0, start);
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

BodyWidener::Parts BodyWidener::widen_counter(const Counter& counter, TypeId type) {
  const bool is_pointer = fn_.types().is_pointer(type);
  const TypeId integer = is_pointer ? TypeId(counter.step.width()) : type;
  const Value step = broadcast(setup_, setup_.resize(counter.step.expand(fn_, setup_), integer, true));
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
  edit_.set_operand(phi, 1, current);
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
  const auto combine = [&](Value a, Value b) -> Value {
    if (reduction.op == Opcode::kCall) return after.intrinsic(reduction.intrinsic, fn_.type_of(a), {a, b});
    return after.binary(reduction.op, a, b, is_float_binary(reduction.op) ? reduction.flags : Flags::kNone);
  };
  Value all;
  for (const Value part : parts_of(reduction.result)) all = all ? combine(all, part) : part;
  const TypeId type = fn_[reduction.phi].type;
  if (!is_float_binary(reduction.op))
    return combine(after.intrinsic(reducing_intrinsic(reduction), type, {all}), start_of(reduction.phi));
  const InstId total = after.intrinsic(reducing_intrinsic(reduction), type, {start_of(reduction.phi), all});
  edit_.set_flags(total, reduction.flags);
  return total;
}

Value BodyWidener::access_part(const Access& access, Value address, uint32_t part) {
  const bool is_load = fn_[access.id].op == Opcode::kLoad;
  const Align align = std::min(fn_[access.id].access().align, Align::of(static_cast<uint64_t>(access.size)));
  const auto in_memory_order = [&](Value vector) { return access.step < 0 ? reversed(vector) : vector; };
  const Value stored = is_load ? Value{} : in_memory_order(parts_of(fn_.operand(access.id, 0))[part]);
  const TypeId type = is_load ? vector_of(fn_[access.id].type) : fn_.type_of(stored);
  InstId result;
  if (access.is_masked) {
    const Value mask = masks_[fn_[access.id].block][part];
    const AttributeListId aligned = fn_.module().attributes.with({}, parameter_slot(is_load ? 0 : 1),
                                                                 {.has_align = true, .align = align});
    result =
        is_load ? body_.intrinsic(Intrinsic::kMaskedLoad, type,
                                  std::array{address, mask, fn_.constants().poison(type)}, aligned)
                : body_.intrinsic(Intrinsic::kMaskedStore, kVoid, std::array{stored, address, mask}, aligned);
  } else {
    result = is_load ? body_.load(type, address, align) : body_.store(stored, address, align);
  }
  if (dominators_.dominates(fn_[access.id].block, loops_.latch(plan_.loop)))
    edit_.set_attachment(result, AttachmentKind::kTbaa, fn_.attachment(access.id, AttachmentKind::kTbaa));
  return is_load ? in_memory_order(result) : result;
}

BodyWidener::Parts BodyWidener::widen_access(const Access& access) {
  const Value first =
      setup_.pointer_add(access.addresses.base, access.addresses.start.expand(fn_, setup_), Flags::kNone);
  if (access.step == 0)
    return Parts(plan_.parts, broadcast(body_, body_.load(fn_[access.id].type, first, {})));
  const TypeId stride = access.size == 1 ? kI8 : fn_.types().array(kI8, static_cast<uint64_t>(access.size));
  const Value position =
      access.step > 0 ? index_ : body_.binary(Opcode::kSub, fn_.constants().zero(fn_[index_].type), index_);
  const Value current =
      body_.insert({Opcode::kGetElementPtr, kPtr, Flags::kNone, stride.index()}, {first, position});
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    const int64_t lowest_lane = int64_t{part} * plan_.lanes + (access.step < 0 ? plan_.lanes - 1 : 0);
    parts.push_back(
        access_part(access, body_.pointer_add(current, lowest_lane * access.step, Flags::kNone), part));
  }
  return parts;
}

Value BodyWidener::widen_phi(InstId phi, uint32_t part) {
  Value result = parts_of(fn_.operand(phi, 0))[part];
  for (uint32_t i = 1; i < fn_.operand_count(phi); ++i) {
    const Value taken = edge_mask(fn_.predecessors(fn_[phi].block)[i], part);
    const Value incoming = parts_of(fn_.operand(phi, i))[part];
    result = taken ? body_.select(taken, incoming, result) : incoming;
  }
  return result;
}

Value BodyWidener::widen_operation(InstId id, uint32_t part) {
  Operation operation = fn_[id].operation();
  const Intrinsic intrinsic = intrinsic_of(fn_, id);
  SmallVector<Value, 4> operands(fn_.operands(id).subspan(operation.op == Opcode::kCall ? 1 : 0));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (intrinsic != Intrinsic::kAbs || i == 0) operands[i] = parts_of(operands[i])[part];
  }
  operation.type = vector_of(operation.type);
  // Partial results are not those of the scalar loop, and may overflow where it did not.
  if (std::ranges::any_of(plan_.reductions, [&](const Reduction& reduction) {
        return std::ranges::count(reduction.steps, id) != 0;
      }))
    operation.flags &= ~Flags::kPoisonGenerating;
  const InstId result = operation.op == Opcode::kCall ? body_.intrinsic(intrinsic, operation.type, operands)
                                                      : body_.insert(operation, operands);
  edit_.set_flags(result, operation.flags);
  edit_.set_location(result, fn_.location(id));
  return result;
}

BodyWidener::Parts BodyWidener::widen(InstId id) {
  const InstId phi = fn_[id].op == Opcode::kTrunc ? fn_.as(Opcode::kPhi, fn_.operand(id, 0)) : id;
  if (const auto counter = std::ranges::find(plan_.counters, phi, &Counter::phi);
      counter != plan_.counters.end())
    return widen_counter(*counter, fn_[id].type);
  if (const auto reduction = std::ranges::find(plan_.reductions, id, &Reduction::phi);
      reduction != plan_.reductions.end())
    return widen_accumulator(*reduction);
  if (const auto access = std::ranges::find(plan_.accesses, id, &Access::id); access != plan_.accesses.end())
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
      if (std::ranges::count(plan_.vector_code, id) == 0) continue;
      Parts parts = widen(id);
      parts_[id] = std::move(parts);
    }
  }
  for (const Reduction& reduction : plan_.reductions) {
    for (uint32_t part = 0; part < plan_.parts; ++part)
      edit_.set_operand(parts_of(reduction.phi)[part].inst(), 1, parts_of(reduction.result)[part]);
  }
  for (const InstId id : fn_.insts(fn_[index_].block)) edit_.suspect_dead(id);
}

}  // namespace theriac::vectorize
