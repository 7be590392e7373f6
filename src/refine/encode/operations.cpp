#include "refine/encode/operations.h"

#include <algorithm>
#include <utility>

#include "refine/encode/features.h"
#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

bool is_pointer(const LaneType& type) { return type.kind == LaneType::Kind::kPointer; }

const Lane& lane_at(const Operand& operand, size_t index) {
  return operand.lanes[operand.lanes.size() == 1 ? 0 : index];
}

}  // namespace

Operations::Operations(World& world, Side side)
    : world_(world),
      side_(side),
      terms_(world.terms),
      module_(world.function(side).module()),
      domain_(terms_),
      definition_(world, side),
      consequences_{terms_.truth(false)} {}

Consequences Operations::take_consequences() {
  if (domain_.take_approximation())
    approximate(Direction::kStricter, terms_.truth(true), "this floating-point operation");
  return std::exchange(consequences_, {terms_.truth(false)});
}

Lanes Operations::filled(TypeId type, ConstantKind kind) {
  Lanes lanes;
  for (const Slot& slot : slots_of(module_.types, type)) {
    Lane lane{kind == ConstantKind::kUndef ? world_.undef(side_, {Role::kUndefConstant}, slot.type.width)
                                           : terms_.number(slot.type.width, 0)};
    if (is_pointer(slot.type)) {
      lane = world_.pointer(lane.bits, world_.object_number(0));
      if (kind == ConstantKind::kZero && world_.null_is_valid())
        lane = world_.unknown_pointer("null", lane.bits, {}, {});
    }
    if (slot.is_byte) {
      lane = world_.pointer(lane.bits, world_.object_number(0));
      lane.is_byte = true;
    }
    lane.poison = terms_.truth(kind == ConstantKind::kPoison);
    lanes.push_back(lane);
  }
  return lanes;
}

Lanes Operations::constant(Value value) {
  ConstantPool& constants = module_.constants;
  if (value.is_global()) return {world_.global(side_, value.global())};
  if (const std::optional<WideInt> number = constants.integer_value(value))
    return {{terms_.constant(*number), terms_.truth(false)}};
  const Constant& constant = constants[value];
  slots_of(module_.types, constant.type);
  Lanes lanes;
  switch (constant.kind) {
    case ConstantKind::kFloat: return {{terms_.constant(*constants.float_bits(value)), terms_.truth(false)}};
    case ConstantKind::kByte:
      return cast_bytes({{terms_.constant(*constants.bits_of(value)), terms_.truth(false)}},
                        slots_of(module_.types, constant.type));
    case ConstantKind::kZero:
    case ConstantKind::kUndef:
    case ConstantKind::kPoison: return filled(constant.type, constant.kind);
    case ConstantKind::kSplat:
    case ConstantKind::kAggregate:
    case ConstantKind::kBytes:
      for (uint64_t i = 0; i < module_.types[constant.type].element_count(); ++i) {
        for (const Lane& lane : this->constant(constants.element(value, i))) lanes.push_back(lane);
      }
      return lanes;
    case ConstantKind::kExpression: {
      require_support(Category::kOpcode, opcode_name(constant.op));
      if (!constant.bytes.empty()) consequences_.ranged_addresses.push_back(value);
      std::vector<Operand> operands;
      for (const Value operand : constant.operands)
        operands.push_back({module_.type_of_constant(operand), this->constant(operand)});
      return instruction({constant.op, constant.type, constant.flags, constant.extra}, operands);
    }
    case ConstantKind::kMetadata: return {};
    default: throw Unsupported("this kind of constant");
  }
}

Lanes Operations::instruction(const Operation& operation, std::span<const Operand> in) {
  const SmallVector<Slot, 1> slots = slots_of(module_.types, operation.type);
  Lanes lanes;
  switch (operation.op) {
    case Opcode::kBitCast:
      return in[0].lanes[0].is_byte || slots[0].is_byte ? cast_bytes(in[0].lanes, slots)
                                                        : bit_cast(in[0].lanes, slots);
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: {
      const size_t size = in[0].lanes.size() / module_.types[in[0].type].count;
      return size == 1 ? vector_instruction(operation, in) : on_vector_of_wide_bytes(operation, in, size);
    }
    case Opcode::kExtractValue:
    case Opcode::kInsertValue: return aggregate_instruction(operation, in);
    case Opcode::kFreeze:
      for (const Lane& lane : in[0].lanes) lanes.push_back(freeze(lane));
      return lanes;
    case Opcode::kGetElementPtr:
      for (size_t i = 0; i < slots.size(); ++i) lanes.push_back(element_pointer(operation, in, i));
      return lanes;
    case Opcode::kSelect:
      for (size_t i = 0; i < slots.size(); ++i) {
        const Lane chosen =
            select(in[0].lanes[i * in[0].lanes.size() / slots.size()], in[1].lanes[i], in[2].lanes[i]);
        lanes.push_back(with_float_flags(operation.flags, slots[i].type, chosen));
      }
      return lanes;
    default:
      return lanewise({.op = operation.op, .flags = operation.flags, .predicate = Predicate(operation.extra)},
                      operation.type, in);
  }
}

// Only one alternative is used, so they may share their readings with each other.
Lane Operations::apart_from(std::span<const Lane> alternatives, Lane selector) {
  for (Lane before; before != selector;) {
    before = selector;
    for (const Lane& alternative : alternatives) {
      std::array operands{alternative, selector};
      untangle(operands);
      selector = operands[1];
    }
  }
  return selector;
}

Lane Operations::select(const Lane& condition, const Lane& a, const Lane& b) {
  if (!world_.dialect().semantics.is_default()) return definition_.select(condition, a, b);
  const Lane own = apart_from(std::array{a, b}, condition);
  Lane chosen = choose(bit(own.bits, 0), a, b);
  chosen.poison_if(own.poison);
  return chosen;
}

bool Operations::knows(Intrinsic id) {
  return semantics::is_lane_wise(Opcode::kCall, id) || is_reduction(id) || id == Intrinsic::kExpect ||
         id == Intrinsic::kExpectWithProbability || id == Intrinsic::kPtrMask;
}

Lanes Operations::intrinsic(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in) {
  if (is_reduction(id)) return reduce(id, flags, type, in);
  Lanes lanes = in[0].lanes;
  if (id == Intrinsic::kExpect || id == Intrinsic::kExpectWithProbability) return lanes;
  if (id == Intrinsic::kPtrMask) {
    for (size_t i = 0; i < lanes.size(); ++i) {
      std::array operands{lanes[i].whole(), in[1].lanes[i]};
      untangle(operands);
      lanes[i] = operands[0];
      lanes[i].bits = lanes[i].bits & zext(operands[1].bits, world_.pointer_width());
      lanes[i].poison = lanes[i].poison || operands[1].poison;
    }
    return lanes;
  }
  semantics::Operation op{.op = Opcode::kCall, .intrinsic = id, .flags = flags};
  if (!is_with_overflow(id)) return lanewise(op, type, in);
  lanes = lanewise(op, module_.types[type].members[0], in);
  op.field = 1;
  for (const Lane& lane : lanewise(op, module_.types[type].members[1], in)) lanes.push_back(lane);
  return lanes;
}

Lanes Operations::lanewise(semantics::Operation op, TypeId type, std::span<const Operand> in) {
  const SmallVector<Slot, 1> slots = slots_of(module_.types, type);
  op.operand = *semantics::lane_type(module_.types, in[0].type);
  op.result = slots[0].type;
  Lanes lanes;
  for (size_t i = 0; i < slots.size(); ++i) {
    SmallVector<Lane, 3> operands;
    for (const Operand& operand : in) operands.push_back(lane_at(operand, i));
    lanes.push_back(lane(op, operands));
  }
  return lanes;
}

Lane Operations::lane(const semantics::Operation& op, SmallVector<Lane, 3> in) {
  untangle({in.data(), in.size()});
  if (is_pointer(op.operand) || is_pointer(op.result)) return pointer_lane(op, in);
  return op.operand.is_float() || op.result.is_float() ? float_lane(op, std::move(in)) : evaluate(op, in);
}

Lane Operations::evaluate(const semantics::Operation& op, std::span<const Lane> in) {
  // All definitions agree where there is no poison.
  const bool meets_poison = !in.front().poison.is_false() || !in.back().poison.is_false();
  if (meets_poison && !world_.dialect().semantics.is_default() && is_contested(op))
    return definition_.apply(op, in.front(), in.back(), consequences_);
  SmallVector<semantics::Lane<smt::TermDomain>, 3> operands;
  for (const Lane& lane : in) operands.push_back({lane.bits, lane.poison});
  const auto outcome = semantics::evaluate<smt::TermDomain>(domain_, op, operands);
  consequences_.ub = consequences_.ub || outcome.ub;
  return {outcome.bits, outcome.poison};
}

// Whether one points into an object, and the other is null or points into another that is alive at the same
// time.
Term Operations::are_apart(const Lane& a, const Lane& b) {
  const auto inside = [&](const Lane& p) {
    const Object* known = world_.find(side_, p.object);
    return known != nullptr && world_.contains(side_, p.object, p.bits, p.bits.number(1)).is_true() ? known
                                                                                                    : nullptr;
  };
  const Object* first = inside(a);
  const Object* second = inside(b);
  if (first == nullptr || second == nullptr)
    return terms_.truth((first != nullptr && b.bits.is_zero()) || (second != nullptr && a.bits.is_zero()));
  if (first->global || second->global) {
    const bool may_merge =
        !first->is_writable && !second->is_writable && (first->is_mergeable || second->is_mergeable);
    return terms_.truth(first != second && !may_merge && !(first->is_replaceable && second->is_replaceable));
  }
  if (first == second || first->is_heap() != second->is_heap()) return terms_.truth(first != second);
  return is_alive(a.object) && is_alive(b.object);
}

Lane Operations::pointer_lane(const semantics::Operation& op, std::span<const Lane> in) {
  Lane result = evaluate(op, in);
  if (op.op == Opcode::kIntToPtr) {
    // This is the provenance of a constant. An instruction can reach more: see Memory::from_integer.
    Lane pointer = result.bits.is_zero()
                       ? world_.null()
                       : world_.unknown_pointer("address", result.bits, {&result.bits, 1}, {});
    world_.assume_null_has_no_object(pointer.bits, pointer.object);
    pointer.poison = result.poison;
    pointer.mask = result.mask;
    approximate(Direction::kStricter, terms_.truth(!result.bits.is_zero()),
                "the provenance that inttoptr gives");
    return pointer;
  }
  if (op.op == Opcode::kICmp && is_equality(op.predicate))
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
  const uint32_t width = world_.pointer_width();
  const bool is_signed = has(operation.flags, Flags::kNusw);
  const bool is_unsigned = has(operation.flags, Flags::kNuw);
  const Flags wrap_flags =
      (is_signed ? Flags::kNsw : Flags::kNone) | (is_unsigned ? Flags::kNuw : Flags::kNone);
  SmallVector<Lane, 3> operands;
  for (const Operand& operand : in) operands.push_back(lane_at(operand, index));
  untangle({operands.data(), operands.size()});
  Lane result = operands[0].whole();
  const auto poison_if = [&](Term condition) { result.poison = result.poison || condition; };
  const auto is_outside = [&] {
    return !world_.contains(side_, result.object, result.bits, result.bits.number(0));
  };

  Term strays = is_outside();
  Term moves = terms_.truth(false);
  Term total = terms_.number(width, 0);
  TypeId type(operation.extra);
  for (size_t i = 1; i < in.size(); ++i) {
    const Lane& position = operands[i];
    poison_if(position.poison);
    if (!types[type].has_fixed_size()) throw Unsupported("scalable vectors");
    Term step = sext(position.bits, width);
    if (i > 1 && types[type].is_struct()) {
      const uint64_t member = position.bits->value.low_word();
      step = terms_.number(width, types.offset_of(type, member));
      type = types[type].members[member];
    } else {
      const bool is_packed = i > 1 && types[type].is_vector();
      if (i > 1) type = types[type].element;
      const Term stride =
          terms_.number(width, is_packed ? types[type].store_size() : types[type].alloc_size());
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
    const Term before = std::exchange(result.bits, result.bits + step);
    const Term carries = ult(result.bits, before);
    // Staying inside a global or local implies that the address does not wrap.
    const bool cannot_wrap =
        has(operation.flags, Flags::kInBounds) && world_.find(side_, result.object) != nullptr;
    const Term is_backwards = bit(step, width - 1);
    if (is_unsigned) poison_if(cannot_wrap ? is_backwards : carries);
    if (is_signed && !cannot_wrap) poison_if(ite(is_backwards, !carries, carries));
    strays = strays || is_outside();
  }
  if (!has(operation.flags, Flags::kInBounds)) return result;
  const Term start = lane_at(in[0], index).bits;
  if (world_.null_is_valid() && !surroundings.null_is_valid)
    strays = strays || is_zero(start) || is_zero(result.bits);
  // The LangRef lets only zero indices off, but optimizers treat a zero offset alike.
  if (result.bits == start)
    approximate(Direction::kStricter, moves && strays, "an inbounds offset of zero from a stray pointer");
  poison_if(moves && strays);
  return result;
}

Lane Operations::joined(std::span<const Lane> lanes, bool keeps_bits) {
  const bool is_big_endian = module_.layout().big_endian();
  const auto append = [&](Term all, Term next) {
    return is_big_endian ? concat(all, next) : concat(next, all);
  };
  Lane all = lanes[0];
  for (const Lane& lane : lanes.subspan(1)) {
    if (keeps_bits) all.mask = append(all.poison_bits(), lane.poison_bits());
    all.bits = append(all.bits, lane.bits);
    all.poison = all.poison || lane.poison;
  }
  return all;
}

// Under a semantics of whole values, only the lanes that a load splits off can come with a mask.
Lanes Operations::bit_cast(Lanes from, std::span<const Slot> to) {
  const bool is_bitwise = world_.dialect().semantics.is_bitwise();
  if (from.size() == to.size()) return is_bitwise || from.size() != 1 ? from : Lanes{from[0].whole()};
  const uint32_t from_width = from[0].bits.width();
  const uint32_t to_width = to[0].type.width;
  const bool is_big_endian = module_.layout().big_endian();
  untangle({from.data(), from.size()});
  const Lane all = joined(from, is_bitwise);
  Lanes lanes;
  for (uint32_t start = 0; start < all.bits.width(); start += to_width) {
    const uint32_t low = is_big_endian ? all.bits.width() - start - to_width : start;
    Lane lane{extract(all.bits, low, to_width), terms_.truth(false)};
    for (uint32_t i = start / from_width; i * from_width < start + to_width; ++i)
      lane.poison = lane.poison || from[i].poison;
    if (all.mask.exists()) lane.set_poison_bits(extract(all.mask, low, to_width));
    lanes.push_back(is_bitwise ? lane : lane.whole());
  }
  return lanes;
}

// A pointer has provenance only if all its bytes have the same, and each is in its place.
Lanes Operations::cast_bytes(const Lanes& from, std::span<const Slot> to) {
  const uint32_t from_width = from[0].bits.width();
  const uint32_t to_width = to[0].type.width;
  const Lane all = joined(from, true);
  Lanes lanes;
  for (const Slot& slot : to) {
    const auto start = static_cast<uint32_t>(lanes.size()) * to_width;
    const uint32_t low = module_.layout().big_endian() ? all.bits.width() - start - to_width : start;
    const std::span<const Lane> parts =
        std::span(from).first((start + to_width - 1) / from_width + 1).subspan(start / from_width);
    Lane lane{extract(all.bits, low, to_width), parts[0].poison};
    if (parts.size() > 1 || parts[0].mask.exists())
      lane.set_poison_bits(extract(all.poison_bits(), low, to_width));
    if (slot.is_byte || is_pointer(slot.type)) {
      const Lane nowhere = world_.pointer(lane.bits, world_.object_number(0));
      const Lane& first = parts[0].has_provenance() ? parts[0] : nowhere;
      if (from_width != to_width && (from_width % 8 != 0 || to_width % 8 != 0) &&
          std::ranges::any_of(
              parts, [](const Lane& part) { return part.has_provenance() && !part.object.is_zero(); }))
        throw Unsupported("single bits of what may be a pointer");
      Term agree = terms_.truth(true);
      for (size_t i = 0; i < parts.size() && parts[i].has_provenance(); ++i) {
        agree = agree && equal(parts[i].object, first.object);
        if (!slot.is_byte && parts[i].position.exists())
          agree = agree && equal(parts[i].position, terms_.number(kPositionWidth, i));
      }
      if (slot.is_byte) {
        lane.position =
            parts[0].is_pointer() ? terms_.number(kPositionWidth, start % from_width / 8) : first.position;
      }
      lane.object = ite(agree, first.object, nowhere.object);
      lane.basis = first.basis;
      lane.is_byte = slot.is_byte;
    }
    lanes.push_back(slot.is_byte || world_.dialect().semantics.is_bitwise() ? lane : lane.whole());
  }
  return lanes;
}

// Does the instruction once for the first bytes of the elements, once for the second, and so on.
Lanes Operations::on_vector_of_wide_bytes(const Operation& operation, std::span<const Operand> in,
                                          size_t size) {
  Lanes lanes;
  for (size_t position = 0; position < size; ++position) {
    std::vector<Operand> operands(in.begin(), in.end());
    // The last operand is an index or a mask.
    for (size_t k = 0; k + 1 < in.size(); ++k) {
      operands[k].lanes.clear();
      for (size_t i = position; i < in[k].lanes.size(); i += size)
        operands[k].lanes.push_back(in[k].lanes[i]);
    }
    const Lanes part = vector_instruction(operation, operands);
    lanes.resize(part.size() * size);
    for (size_t i = 0; i < part.size(); ++i) lanes[i * size + position] = part[i];
  }
  return lanes;
}

Lanes Operations::vector_instruction(const Operation& operation, std::span<const Operand> in) {
  const Lanes& vector = in[0].lanes;
  Lanes lanes;
  if (operation.op == Opcode::kShuffleVector) {
    for (const Lane& mask : in[2].lanes) {
      const bool is_number = mask.bits.is_constant() && mask.poison.is_false();
      const uint64_t index = is_number ? mask.bits->value.low_word() : 0;
      lanes.push_back(in[index / vector.size()].lanes[index % vector.size()]);
      lanes.back().poison_if(terms_.truth(!is_number));
    }
    return lanes;
  }
  Lanes alternatives = vector;
  if (operation.op == Opcode::kInsertElement) alternatives.push_back(in[1].lanes[0]);
  const Lane index = apart_from(alternatives, in.back().lanes[0]);
  const Term position = zext(index.bits, std::max(index.bits.width(), 16U));
  const auto is_at = [&](size_t i) { return equal(position, position.number(static_cast<int64_t>(i))); };
  if (operation.op == Opcode::kInsertElement) {
    for (size_t i = 0; i < vector.size(); ++i) lanes.push_back(choose(is_at(i), in[1].lanes[0], vector[i]));
  } else {
    lanes = {vector[0]};
    for (size_t i = 1; i < vector.size(); ++i) lanes[0] = choose(is_at(i), vector[i], lanes[0]);
  }
  const Term is_invalid = index.poison || ule(position.number(static_cast<int64_t>(vector.size())), position);
  for (Lane& lane : lanes) lane.poison_if(is_invalid);
  return lanes;
}

Lanes Operations::aggregate_instruction(const Operation& operation, std::span<const Operand> in) {
  const bool inserts = operation.op == Opcode::kInsertValue;
  TypeId type = in[0].type;
  size_t first = 0;
  for (const Operand& index : in.subspan(inserts ? 2 : 1)) {
    const uint64_t position = index.lanes[0].bits->value.low_word();
    for (uint64_t i = 0; i < position; ++i)
      first += slots_of(module_.types, module_.types[type].element_at(i)).size();
    type = module_.types[type].element_at(position);
  }
  Lanes lanes = in[0].lanes;
  if (!inserts)
    return Lanes(std::span<const Lane>(lanes).subspan(first, slots_of(module_.types, type).size()));
  std::ranges::copy(in[1].lanes, lanes.begin() + static_cast<ptrdiff_t>(first));
  return lanes;
}

Lanes Operations::reduce(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in) {
  semantics::Operation op = semantics::reduction_step(id);
  op.flags = flags;
  op.operand = op.result = slots_of(module_.types, type)[0].type;
  Lane result = in[0].lanes[0].whole();
  for (const Lane& next : std::span(in.back().lanes).subspan(in.size() == 1 ? 1 : 0)) {
    // An intrinsic passes poison on under every semantics, so the steps do not see it.
    const Term poison = result.poison || next.poison;
    result = lane(op, {{result.bits, terms_.truth(false)}, {next.bits, terms_.truth(false)}});
    result.poison_if(poison);
  }
  return {result};
}

Lane Operations::freeze(const Lane& lane) {
  const Lane pinned = world_.pin(side_, lane);
  if (pinned.poison.is_false()) return pinned;
  const Term bits = world_.choice(side_, {.name = "freeze"}, lane.bits.width(), lane.bits);
  Lane defined = pinned;
  defined.clear_poison();
  if (pinned.mask.exists()) defined.bits = (pinned.bits & ~pinned.mask) | (bits & pinned.mask);
  const Term filled = pinned.mask.exists() ? defined.bits : bits;
  Lane chosen =
      lane.has_provenance() ? world_.pointer(filled, world_.object_number(0)) : Lane{filled, defined.poison};
  chosen.is_byte = lane.is_byte;
  return choose(pinned.poison, chosen, defined);
}

}  // namespace theriac::refine
