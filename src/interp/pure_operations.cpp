#include "interp/pure_operations.h"

#include <algorithm>

namespace theriac::interp {
namespace {

// What one index of a getelementptr does to the address.
struct Move {
  uint64_t before = 0;
  uint64_t after = 0;
  int64_t offset = 0;
  bool offset_overflows = false;
};

// Why the flags of a getelementptr make this move poison. Empty if they allow it.
std::string breach_of(Flags flags, const Object* bounds, const Move& move) {
  if (move.offset == 0 && !move.offset_overflows) return "";
  if (bounds != nullptr && !(bounds->contains(move.before) && bounds->contains(move.after))) {
    const uint64_t outside = bounds->contains(move.before) ? move.after : move.before;
    return "offset " + std::to_string(static_cast<int64_t>(outside - bounds->base)) + " is outside " +
           bounds->description() + ", and the getelementptr is inbounds";
  }
  if (has(flags, Flags::kInBounds) && move.before == 0)
    return "the base is null, and the getelementptr is inbounds";
  const bool wraps_unsigned = move.after < move.before;
  const bool wraps_signed =
      move.offset_overflows || (move.offset < 0 ? move.after > move.before : wraps_unsigned);
  if ((has(flags, Flags::kNusw) && wraps_signed) || (has(flags, Flags::kNuw) && wraps_unsigned))
    return "the address wraps, which the flags of the getelementptr rule out";
  return "";
}

}  // namespace

void PureOperations::compute(const Operation& op, Operands in, Cell* out) {
  assert(is_pure(op.op));
  switch (op.op) {
    case Opcode::kBitCast:
    case Opcode::kAddrSpaceCast: return access_.reinterpret(in[0], op.type, out);
    case Opcode::kGetElementPtr:
      for (uint32_t lane = 0; lane < layouts_.cells(op.type); ++lane)
        out[lane] = address(op, in[0], in.subspan(1), lane);
      return;
    case Opcode::kFreeze: return freeze(in[0], out);
    case Opcode::kSelect: return select(in[0], in[1], in[2], out);
    case Opcode::kShuffleVector: return shuffle(in[0], in[1], in[2], op.type, out);
    case Opcode::kExtractElement:
    case Opcode::kExtractValue: return extract(in[0], in.subspan(1), op.type, out);
    case Opcode::kInsertElement:
    case Opcode::kInsertValue: return insert(in[0], in[1], in.subspan(2), out);
    default:
      lanes_.compute({.op = op.op, .flags = op.flags, .predicate = Predicate(op.extra)}, in, op.type, out);
  }
}

void PureOperations::freeze(Operand value, Cell* out) {
  const uint32_t count = layouts_.cells(value.type);
  for (uint32_t i = 0; i < count; ++i) {
    const Cell& cell = value.cells[i];
    if (cell.unknown != 0) choices_.note();
    out[i] = {.bits = (cell.bits & ~cell.unknown) | (choices_.word() & cell.unknown),
              .object = cell.unknown == 0 ? cell.object : 0};
  }
}

void PureOperations::select(Operand condition, Operand if_true, Operand if_false, Cell* out) {
  const Layout& layout = layouts_.of(if_true.type);
  const uint32_t cells_per_condition = layout.cells() / layouts_.cells(condition.type);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    const Cell& bit = condition.cells[i / cells_per_condition];
    if (bit.has_poison()) {
      if (const uint32_t width = layout.pieces[i].lane_width)
        lanes_.select_on_poison(bit, if_true.cells + i, if_false.cells + i, width, out + i);
      continue;
    }
    const Cell arm = (bit.bits != 0 ? if_true : if_false).cells[i];
    // An undef condition leaves open the bits in which the arms differ.
    const uint64_t undef = bit.unknown == 0 ? 0 : if_true.cells[i].bits ^ if_false.cells[i].bits;
    out[i] = Cell::mixed(arm.bits, arm.unknown | undef, arm.poison(), arm.origin);
    out[i].object = arm.object;
  }
}

Cell PureOperations::address(const Operation& op, Operand base, Operands indices, uint32_t lane) {
  const auto lane_of = [&](Operand operand) -> const Cell& {
    return operand.cells[types_[operand.type].is_vector() ? lane : 0];
  };
  Cell pointer = lane_of(base);
  if (pointer.has_poison()) return Cell::poisoned(pointer.origin);
  const Object* bounds =
      has(op.flags, Flags::kInBounds) && pointer.object != 0 ? memory_.find(pointer) : nullptr;
  if (bounds != nullptr && !has_known_size(bounds->storage)) bounds = nullptr;

  TypeId type(op.extra);
  for (size_t i = 0; i < indices.size(); ++i) {
    const Cell& cell = lane_of(indices[i]);
    if (cell.has_poison()) return Cell::poisoned(cell.origin);
    const uint64_t width = std::min<uint64_t>(kCellBits, types_[types_.scalar(indices[i].type)].bits);
    const int64_t index = sign_extend(cell.bits, width);
    // The first index steps over whole values of the source type, and each later one goes into a member.
    const TypeId outer = i > 0 ? type : kVoid;
    if (i > 0) type = types_[outer].element_at(index);
    Move move{.before = pointer.bits};
    if (types_[outer].is_struct()) {
      move.offset = static_cast<int64_t>(types_.offset_of(outer, index));
    } else {
      move.offset_overflows = __builtin_mul_overflow(index, types_[type].alloc_size(), &move.offset);
    }
    if (cell.unknown != 0 && types_[type].alloc_size() != 0) pointer.unknown = low_mask(kCellBits);
    pointer = pointer.plus(move.offset);
    move.after = pointer.bits;
    if (pointer.unknown != 0) continue;
    if (std::string breach = breach_of(op.flags, bounds, move); !breach.empty())
      return Cell::poisoned(history_.create(std::move(breach)));
  }
  return pointer;
}

void PureOperations::spoil(TypeId type, uint32_t origin, Cell* out) {
  for (const Layout::Piece& piece : layouts_.of(type).pieces) *out++ = Cell::poisoned(origin, piece.width);
}

void PureOperations::shuffle(Operand first, Operand second, Operand mask, TypeId type, Cell* out) {
  const Type& source = types_[first.type];
  const uint32_t lane_cells = layouts_.cells(source.element);
  for (uint64_t lane = 0; lane < types_[type].count; ++lane, out += lane_cells) {
    const Cell& index = mask.cells[lane];
    if (index.unknown != 0) {
      spoil(source.element, index.origin, out);
      continue;
    }
    assert(index.bits < 2 * source.count);
    const Operand& vector = index.bits < source.count ? first : second;
    std::copy_n(vector.cells + (index.bits % source.count) * lane_cells, lane_cells, out);
  }
}

PureOperations::Member PureOperations::member_at(TypeId type, Operands path) {
  Member member{.type = type};
  for (const Operand& step : path) {
    const Cell& index = step.cell();
    const Type& outer = types_[member.type];
    if (index.unknown != 0) return {.origin = index.origin};
    if (index.bits >= outer.element_count())
      return {.origin = history_.create("the vector has no lane " + std::to_string(index.bits))};
    member.type = outer.element_at(index.bits);
    if (outer.is_struct()) {
      for (const TypeId earlier : outer.members.first(index.bits))
        member.first_cell += layouts_.cells(earlier);
    } else {
      member.first_cell += index.bits * layouts_.cells(member.type);
    }
  }
  return member;
}

void PureOperations::extract(Operand whole, Operands path, TypeId type, Cell* out) {
  const Member member = member_at(whole.type, path);
  if (member.origin) return spoil(type, *member.origin, out);
  std::copy_n(whole.cells + member.first_cell, layouts_.cells(type), out);
}

void PureOperations::insert(Operand whole, Operand part, Operands path, Cell* out) {
  const Member member = member_at(whole.type, path);
  if (member.origin) return spoil(whole.type, *member.origin, out);
  std::copy_n(whole.cells, layouts_.cells(whole.type), out);
  std::copy_n(part.cells, layouts_.cells(member.type), out + member.first_cell);
}

}  // namespace theriac::interp
