#include "interp/pure_operations.h"

#include <algorithm>
#include <array>

namespace theriac::interp {
namespace {

// What one index of a getelementptr does to the address.
struct Move {
  uint64_t before = 0;
  uint64_t after = 0;
  int64_t offset = 0;
  // Whether narrowing the index, scaling it or adding it to the earlier offsets wraps, with and without sign.
  bool overflows_signed = false;
  bool overflows_unsigned = false;
};

// Why the flags of a getelementptr make this move poison. Empty if they allow it.
std::string breach_of(Flags flags, const Object* bounds, const Move& move) {
  if (move.offset == 0 && !move.overflows_signed && !move.overflows_unsigned) return "";
  if (bounds != nullptr && !(bounds->contains(move.before) && bounds->contains(move.after))) {
    const uint64_t outside = bounds->contains(move.before) ? move.after : move.before;
    return "offset " + std::to_string(static_cast<int64_t>(outside - bounds->base)) + " is outside " +
           bounds->description() + ", and the getelementptr is inbounds";
  }
  if (has(flags, Flags::kInBounds) && move.before == 0)
    return "the base is null, and the getelementptr is inbounds";
  const bool wraps_unsigned = move.after < move.before;
  const bool wraps_signed =
      move.overflows_signed || (move.offset < 0 ? move.after > move.before : wraps_unsigned);
  if ((has(flags, Flags::kNusw) && wraps_signed) ||
      (has(flags, Flags::kNuw) && (wraps_unsigned || move.overflows_unsigned)))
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
    case Opcode::kPtrToInt:
    case Opcode::kPtrToAddr:
    case Opcode::kIntToPtr: return cast_pointers(op, in[0], out);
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

void PureOperations::cast_pointers(const Operation& op, Operand value, Cell* out) {
  const bool makes_pointers = op.op == Opcode::kIntToPtr;
  for (const Cell& pointer : std::span(value.cells, makes_pointers ? 0 : layouts_.cells(value.type))) {
    borrows_.check_address(pointer);
    if (op.op == Opcode::kPtrToInt) borrows_.expose(pointer.provenance());
  }
  if ((makes_pointers ? value.type : op.type) == kI64 && value.cell().unknown == 0) {
    *out = {value.cell().bits};
  } else {
    lanes_.compute({.op = op.op}, std::array{value}, op.type, out);
  }
  for (Cell& pointer : std::span(out, makes_pointers ? layouts_.cells(op.type) : 0))
    pointer.borrow = pointer.bits != 0 ? Provenance::kFromInteger : 0;
}

void PureOperations::freeze(Operand value, Cell* out) {
  const uint32_t count = layouts_.cells(value.type);
  for (uint32_t i = 0; i < count; ++i) {
    const Cell& cell = value.cells[i];
    if (cell.unknown != 0) choices_.note();
    out[i] = {.bits = (cell.bits & ~cell.unknown) | (choices_.word() & cell.unknown)};
    if (cell.unknown == 0) out[i].set_provenance(cell.provenance());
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
    // An undef condition may pick either arm, so it leaves open the bits in which they differ.
    const Cell other = bit.unknown == 0 ? arm : (bit.bits != 0 ? if_false : if_true).cells[i];
    out[i] = Cell::mixed(arm.bits, arm.unknown | other.unknown | (arm.bits ^ other.bits),
                         arm.poison() | other.poison(), std::max(arm.origin, other.origin));
    out[i].set_provenance(arm.provenance());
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

  if (pointer.bits == 0 && pointer.object == 0) pointer.borrow = Provenance::kFromNull;

  TypeId type(op.extra);
  int64_t total = 0;
  for (size_t i = 0; i < indices.size(); ++i) {
    const auto width = static_cast<uint32_t>(types_[types_.scalar(indices[i].type)].bits);
    const Scalar index = Scalar::read(
        indices[i].cells + (types_[indices[i].type].is_vector() ? lane * cells_for(width) : 0), width);
    if (index.has_poison()) return Cell::poisoned(index.origin);
    const int64_t count = index.bits.signed_value();
    // The first index steps over whole values of the source type, and each later one goes into a member.
    const TypeId outer = i > 0 ? type : kVoid;
    if (i > 0) type = types_[outer].element_at(count);
    Move move{.before = pointer.bits};
    if (types_[outer].is_struct()) {
      move.offset = static_cast<int64_t>(types_.offset_of(outer, count));
    } else {
      // The lanes of a vector have no padding.
      const uint64_t size = types_[outer].is_vector() ? types_[type].store_size() : types_[type].alloc_size();
      uint64_t ignored = 0;
      move.overflows_signed =
          __builtin_mul_overflow(count, size, &move.offset) || !index.bits.fits_signed64();
      move.overflows_unsigned = __builtin_mul_overflow(static_cast<uint64_t>(count), size, &ignored) ||
                                !index.bits.fits_unsigned64();
    }
    move.overflows_signed |= __builtin_add_overflow(total, move.offset, &total);
    if (!index.unknown.is_zero() && types_[type].alloc_size() != 0) pointer.unknown = low_mask(kCellBits);
    pointer = pointer.plus(move.offset);
    move.after = pointer.bits;
    if (pointer.unknown != 0) continue;
    if (std::string breach = breach_of(op.flags, bounds, move); !breach.empty())
      return Cell::poisoned(history_.create(std::move(breach)));
  }
  if (pointer.bits == 0 && pointer.object == 0) pointer.borrow = 0;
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
