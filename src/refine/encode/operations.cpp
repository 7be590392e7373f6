#include "refine/encode/operations.h"

#include <algorithm>
#include <utility>

#include "refine/encode/features.h"
#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

bool is_pointer(const LaneType& type) { return type.kind == LaneType::Kind::kPointer; }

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
  for (const Slot& slot : slots_of(type)) {
    Lane lane{kind == ConstantKind::kUndef ? world_.undef(side_, {Role::kUndefConstant}, slot.type.width)
                                           : terms_.number(slot.type.width, 0)};
    if (is_pointer(slot.type)) {
      lane = world_.pointer(lane.bits, world_.object_number(0));
      if (kind == ConstantKind::kZero && world_.null_is_valid())
        lane = world_.unknown_pointer("null", lane.bits, {}, {});
      if (kind == ConstantKind::kZero && slot.space != 0) {
        lane = world_.null_in(slot.space);
        consequences_.approximations.push_back(
            provenance_of_integers(Direction::kStricter, terms_.truth(side_ == Side::kTarget),
                                   "the provenance of null in another address space"));
      }
      lane.space = slot.space;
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
  if (value.is_global()) return {global(value.global())};
  if (const std::optional<WideInt> number = constants.integer_value(value))
    return {{terms_.constant(*number), terms_.truth(false)}};
  const Constant& constant = constants[value];
  slots_of(constant.type);
  Lanes lanes;
  switch (constant.kind) {
    case ConstantKind::kFloat: return {{terms_.constant(*constants.float_bits(value)), terms_.truth(false)}};
    case ConstantKind::kByte:
      return cast_bytes({{terms_.constant(*constants.bits_of(value)), terms_.truth(false)}},
                        slots_of(constant.type));
    case ConstantKind::kZero:
    case ConstantKind::kUndef:
    case ConstantKind::kPoison: return filled(constant.type, constant.kind);
    case ConstantKind::kSplat:
    case ConstantKind::kAggregate:
    case ConstantKind::kBytes:
      for (uint64_t i = 0; i < world_.element_count(module_.types[constant.type]); ++i) {
        const Value element = constants.element(value, constant.kind == ConstantKind::kSplat ? 0 : i);
        for (const Lane& lane : this->constant(element)) lanes.push_back(lane);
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
  const SmallVector<Slot, 1> slots = slots_of(operation.type);
  Lanes lanes;
  switch (operation.op) {
    case Opcode::kBitCast:
      return in[0].lanes[0].is_byte || slots[0].is_byte ? cast_bytes(in[0].lanes, slots)
                                                        : bit_cast(in[0].lanes, slots);
    case Opcode::kPtrToInt:
    case Opcode::kIntToPtr:
    case Opcode::kAddrSpaceCast: return pointer_cast(operation, in[0]);
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: {
      const size_t size = in[0].lanes.size() / world_.element_count(module_.types[in[0].type]);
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
        const Flags flags = flags_of_exact(operation.flags, std::array{in[1].lanes[i], in[2].lanes[i]});
        lanes.push_back(with_float_flags(flags, slots[i].type, chosen));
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
    for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = masked_pointer(lanes[i], in[1].lanes[i]);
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
  const SmallVector<Slot, 1> slots = slots_of(type);
  op.operand = *semantics::lane_type(module_.types, in[0].type);
  op.result = slots[0].type;
  Lanes lanes;
  for (size_t i = 0; i < slots.size(); ++i) {
    SmallVector<Lane, 3> operands;
    for (const Operand& operand : in) operands.push_back(operand.lane(i));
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
      lane.space = slot.space;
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
    for (uint64_t i = 0; i < position; ++i) first += slots_of(module_.types[type].element_at(i)).size();
    type = module_.types[type].element_at(position);
  }
  Lanes lanes = in[0].lanes;
  if (!inserts) return Lanes(std::span<const Lane>(lanes).subspan(first, slots_of(type).size()));
  std::ranges::copy(in[1].lanes, lanes.begin() + static_cast<ptrdiff_t>(first));
  return lanes;
}

Lanes Operations::reduce(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in) {
  semantics::Operation op = semantics::reduction_step(id);
  op.flags = flags;
  op.operand = op.result = slots_of(type)[0].type;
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
  chosen.space = lane.space;
  return choose(pinned.poison, chosen, defined);
}

}  // namespace theriac::refine
