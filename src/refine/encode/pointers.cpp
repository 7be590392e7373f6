// Pure operations on pointers: addresses of globals, casts, comparisons and offsets.
#include "refine/encode/operations.h"
#include "semantics/evaluate.h"

namespace theriac::refine {

// An alias names a place in this module's definition, so neither of the two may be replaceable.
Lane Operations::global(GlobalId id) {
  const Global& global = module_[id];
  const bool is_fixed_alias = global.kind == GlobalKind::kAlias && !module_.is_interposable(id) &&
                              (global.linkage == Linkage::kExternal || global.has_local_linkage());
  if (is_fixed_alias) {
    const Lane place = constant(global.initializer)[0];
    const Object* object = world_.find(side_, place.object);
    if (object != nullptr && !object->is_replaceable) return place;
  }
  return world_.global(side_, id);
}

// Each cast of a non-integral pointer may give another result. The source may pick one that the target got
// from the same operand, so the target can merge casts but not add any.
Term Operations::unstable(Term bits, const std::string& direction) {
  constexpr uint32_t kMomentWidth = 16;
  approximate(Direction::kStricter, !is_zero(bits), "the bits of a non-integral pointer");
  const Term moment = world_.choice(side_, {.name = direction}, kMomentWidth, bits);
  return ite(is_zero(bits), bits, world_.input({.name = direction}, bits.width(), std::array{bits, moment}));
}

Lanes Operations::pointer_cast(const Operation& operation, const Operand& from) {
  const TypeTable& types = module_.types;
  const Slot to = slots_of(operation.type)[0];
  const semantics::Operation op{
      .op = operation.op, .operand = slots_of(from.type)[0].type, .result = to.type};
  Lanes lanes;
  for (Lane lane : from.lanes) {
    if (op.op == Opcode::kAddrSpaceCast) {
      lanes.push_back(world_.cast_to_space(side_, lane.whole(), to.space));
    } else if (op.op == Opcode::kPtrToInt) {
      if (types.is_non_integral(from.type)) lane.bits = unstable(lane.bits, "non-integral ptrtoint");
      lanes.push_back(pointer_lane(op, {&lane, 1}));
    } else {
      Lane address = evaluate(op, {&lane, 1});
      if (types.is_non_integral(to.id)) address.bits = unstable(address.bits, "non-integral inttoptr");
      // This is the provenance of a constant. An instruction can reach more: see Memory::from_integer.
      Lane pointer =
          address.bits.is_zero() ? world_.null_in(to.space) : world_.pointer_at(address.bits, to.space, {});
      pointer.poison = address.poison;
      pointer.mask = address.mask;
      consequences_.approximations.push_back(provenance_of_integers(
          Direction::kStricter, world_.may_reach_objects(pointer), "the provenance that inttoptr gives"));
      lanes.push_back(pointer);
    }
  }
  return lanes;
}

// The bits above the address stay as they are.
Lane Operations::masked_pointer(const Lane& pointer, const Lane& mask) {
  std::array operands{pointer.whole(), mask};
  untangle(operands);
  auto& [result, own_mask] = operands;
  const uint32_t width = result.bits.width();
  const uint32_t index_width = module_.layout().pointer(pointer.space).index_bits;
  result.bits =
      result.bits & (zext(own_mask.bits, width) | terms_.constant(~WideInt::low_ones(width, index_width)));
  result.poison = result.poison || own_mask.poison;
  return result;
}

// Whether one points into an object, and the other is null or points into another that is alive at the same
// time.
Term Operations::are_apart(const Lane& a, const Lane& b) {
  const auto inside = [&](const Lane& p) {
    const Object* known = world_.find(side_, p.object);
    return known != nullptr && world_.contains(side_, p, world_.bytes(1)).is_true() ? known : nullptr;
  };
  const Object* first = inside(a);
  const Object* second = inside(b);
  if (first == nullptr || second == nullptr)
    return terms_.truth(a.space == 0 &&
                        ((first != nullptr && b.bits.is_zero()) || (second != nullptr && a.bits.is_zero())));
  if (first->global || second->global) {
    const bool may_merge =
        !first->is_writable && !second->is_writable && (first->is_mergeable || second->is_mergeable);
    return terms_.truth(first != second && !may_merge && !(first->is_replaceable && second->is_replaceable));
  }
  if (first == second || first->is_heap() != second->is_heap()) return terms_.truth(first != second);
  return is_alive(a.object) && is_alive(b.object);
}

Lane Operations::pointer_lane(const semantics::Operation& op, std::span<const Lane> in) {
  SmallVector<Lane, 3> addresses(in);
  const uint32_t index_width = module_.layout().pointer(in[0].space).index_bits;
  for (Lane& lane : addresses) {
    if (op.op != Opcode::kICmp || index_width == lane.bits.width()) break;
    lane = {extract(lane.bits, 0, index_width), lane.poison};
  }
  Lane result = evaluate(op, addresses);
  if (op.op == Opcode::kICmp && is_equality(op.predicate) && index_width == in[0].bits.width())
    result.bits =
        ite(are_apart(in[0], in[1]), terms_.number(1, op.predicate == Predicate::kNe ? 1 : 0), result.bits);
  if (result.bits.has(smt::kLocalAddress)) {
    world_.expose(side_, result.bits);
    if (side_ == Side::kSource)
      consequences_.approximations.push_back(freedom_of_placement(terms_.truth(true)));
  }
  return result;
}

Lane Operations::element_pointer(const Operation& operation, std::span<const Operand> in, size_t index) {
  const TypeTable& types = module_.types;
  const uint32_t width = types.index_width(in[0].type);
  const bool is_signed = has(operation.flags, Flags::kNusw);
  const bool is_unsigned = has(operation.flags, Flags::kNuw);
  const Flags wrap_flags =
      (is_signed ? Flags::kNsw : Flags::kNone) | (is_unsigned ? Flags::kNuw : Flags::kNone);
  SmallVector<Lane, 3> operands;
  for (const Operand& operand : in) operands.push_back(operand.lane(index));
  untangle({operands.data(), operands.size()});
  Lane result = operands[0].whole();
  const auto poison_if = [&](Term condition) { result.poison = result.poison || condition; };
  const auto is_outside = [&] { return !world_.contains(side_, result, world_.bytes(0)); };
  const uint32_t extra_width = result.bits.width() - width;

  Term strays = is_outside();
  Term moves = terms_.truth(false);
  Term total = terms_.number(width, 0);
  TypeId type(operation.extra);
  for (size_t i = 1; i < in.size(); ++i) {
    const Lane& position = operands[i];
    poison_if(position.poison);
    if (!types[type].sized) throw Unsupported("this type");
    Term step = sext(position.bits, width);
    if (i > 1 && types[type].is_struct()) {
      const uint64_t member = position.bits->value.low_word();
      step = terms_.number(width, types.offset_of(type, member) * world_.scale(types[type]));
      type = types[type].members[member];
    } else {
      const bool is_packed = i > 1 && types[type].is_vector();
      if (i > 1) type = types[type].element;
      const Term stride =
          terms_.number(width, (is_packed ? types[type].store_size() : types[type].alloc_size()) *
                                   world_.scale(types[type]));
      if (position.bits.width() > width) {
        poison_if(semantics::integer_cast(
                      domain_,
                      {.op = Opcode::kTrunc, .flags = wrap_flags, .result = LaneType::integer(width)},
                      position.bits)
                      .poison);
      }
      poison_if(semantics::violates(domain_, Opcode::kMul, wrap_flags, step, stride));
      step = step * stride;
    }
    moves = moves || !is_zero(position.bits);
    if (step.is_zero()) continue;
    if (!total.is_zero()) poison_if(semantics::violates(domain_, Opcode::kAdd, wrap_flags, total, step));
    total = total + step;
    const Term before = extract(result.bits, 0, width);
    const Term after = before + step;
    result.bits = extra_width == 0 ? after : concat(extract(result.bits, width, extra_width), after);
    const Term carries = ult(after, before);
    // Staying inside a global or local implies that the address does not wrap.
    const bool cannot_wrap =
        has(operation.flags, Flags::kInBounds) && world_.find(side_, result.object) != nullptr;
    const Term is_backwards = bit(step, width - 1);
    if (is_unsigned) poison_if(cannot_wrap ? is_backwards : carries);
    if (is_signed && !cannot_wrap) poison_if(ite(is_backwards, !carries, carries));
    strays = strays || is_outside();
  }
  if (!has(operation.flags, Flags::kInBounds)) return result;
  const Term start = in[0].lane(index).bits;
  if (result.space == 0 && world_.null_is_valid() && !surroundings.null_is_valid)
    strays = strays || is_zero(start) || is_zero(result.bits);
  // The LangRef lets only zero indices off, but optimizers treat a zero offset alike.
  if (result.bits == start)
    approximate(Direction::kStricter, moves && strays, "an inbounds offset of zero from a stray pointer");
  poison_if(moves && strays);
  return result;
}

}  // namespace theriac::refine
