#include "interp/memory_access.h"

#include <algorithm>

#include "base/small_vector.h"
#include "interp/scalar.h"

namespace theriac::interp {
namespace {

constexpr uint32_t bytes_for(uint32_t width) { return (width + 7) / 8; }

// Copies one bit of `from` to a position at which the cell has a known zero.
Cell with_bit(const Cell& cell, unsigned position, const Cell& from, unsigned from_position) {
  const auto moved = [&](uint64_t word) { return ((word >> from_position) & 1) << position; };
  return Cell::mixed(cell.bits | moved(from.bits), cell.unknown | moved(from.unknown),
                     cell.poison() | moved(from.poison()),
                     moved(from.poison()) != 0 ? from.origin : cell.origin);
}

// Makes each lane wholly poison if any bit of it is, except those of a byte type.
void widen_poison(const Layout& layout, Cell* cells) {
  for (uint32_t i = 0; i < layout.cells(); i += cells_for(layout.pieces[i].lane_width)) {
    const uint32_t width = layout.pieces[i].lane_width;
    const uint32_t origin =
        std::ranges::max(std::span(cells + i, cells_for(width)), {}, &Cell::origin).origin;
    if (origin != 0 && !layout.pieces[i].is_byte) Scalar::poisoned(width, origin).write(cells + i);
  }
}

}  // namespace

void MemoryAccess::read(Region region, const Layout& layout, Cell* out) const {
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    const Layout::Piece& piece = layout.pieces[i];
    Cell cell;
    if (piece.is_packed) {
      for (uint32_t bit = 0; bit < piece.width; ++bit) {
        const uint64_t at = piece.bit_offset + bit;
        cell = with_bit(cell, bit, region.object->read(region.offset + at / 8, 1), at % 8);
      }
    } else {
      cell = region.object->read(region.offset + piece.bit_offset / 8, bytes_for(piece.width));
    }
    const uint64_t mask = low_mask(piece.width);
    out[i] = Cell::mixed(cell.bits & mask, cell.unknown & mask, cell.poison() & mask, cell.origin);
    if (piece.is_pointer || piece.is_byte) out[i].object = cell.object;
  }
  if (!region.object->origins.empty() && !poison_is_bitwise_) widen_poison(layout, out);
}

void MemoryAccess::write(Region region, Operand value) {
  const Layout& layout = layouts_.of(value.type);
  assert(region.offset + layout.size <= region.object->size);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    const Layout::Piece& piece = layout.pieces[i];
    if (!piece.is_packed) {
      region.object->write(region.offset + piece.bit_offset / 8, bytes_for(piece.width), value.cells[i]);
      continue;
    }
    // The bits come in rising order, so the first to reach a byte clears the rest of it.
    for (uint32_t bit = 0; bit < piece.width; ++bit) {
      const uint64_t offset = region.offset + (piece.bit_offset + bit) / 8;
      const unsigned shift = (piece.bit_offset + bit) % 8;
      const Cell byte = shift == 0 ? Cell{} : region.object->read(offset, 1);
      region.object->write(offset, 1, with_bit(byte, shift, value.cells[i], bit));
    }
  }
}

void MemoryAccess::reinterpret(Operand from, TypeId type, Cell* out) {
  const Layout& layout = layouts_.of(type);
  if (layout.cells() == 0) return;
  if (layout.pieces[0].lane_width == layouts_.of(from.type).pieces[0].lane_width) {
    std::copy_n(from.cells, layout.cells(), out);
    if (!layouts_.types().has_byte_lanes(from.type) || layout.pieces[0].is_byte) return;
    if (!poison_is_bitwise_) widen_poison(layout, out);
    for (uint32_t i = 0; i < layout.cells() && !layout.pieces[0].is_pointer; ++i) out[i].object = 0;
    return;
  }
  const size_t height = memory_.stack_height();
  const Region scratch{&memory_.slot(memory_.allocate(Storage::kStack, layout.size, kUnaligned).object)};
  write(scratch, from);
  read(scratch, layout, out);
  memory_.pop_stack(height);
}

// A pointer without provenance, or a variadic argument, may point to anything.
bool MemoryAccess::may_be_argument(const Frame& frame, const Object& object) {
  const Type& signature = layouts_.types()[frame.fn().global().value_type];
  if (signature.variadic) return true;
  const Cell* argument = frame.registers;
  for (const TypeId type : signature.members) {
    for (const Layout::Piece& piece : layouts_.of(type).pieces) {
      if (piece.is_pointer && (argument->object == object.id || argument->object == 0)) return true;
      ++argument;
    }
  }
  return false;
}

void MemoryAccess::check_confinement(const Object& object, Access access) {
  // Reading a constant is no effect, and the runtime's objects stand for `errno` and inaccessible memory.
  if (object.storage == Storage::kConstant || object.storage == Storage::kRuntime) return;
  const Frame& frame = *stack_.confinement(access).frame;
  const ModRef on_arguments = frame.code->contract->function->memory.in(MemoryRegion::kArgument);
  const bool is_read = access == Access::kRead;
  if ((is_read ? may_read(on_arguments) : may_write(on_arguments)) && may_be_argument(frame, object)) return;
  throw UndefinedBehavior{(is_read ? "read of " : "write to ") + object.description() +
                          ", which the memory attribute of @" + std::string(frame.fn().global().name) +
                          " forbids"};
}

Region MemoryAccess::locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access) {
  const Region region = memory_.locate(pointer, size, alignment, access);
  if (region.object->base < stack_.confinement(access).below) check_confinement(*region.object, access);
  return region;
}

// A lane such as an `i20` is poison unless the rest of its last byte is zero.
void MemoryAccess::check_filling(Region region, const Layout& layout, Cell* cells) {
  for (uint32_t i = 0; i < layout.cells(); i += cells_for(layout.pieces[i].lane_width)) {
    const Layout::Piece& first = layout.pieces[i];
    if (first.is_packed || first.lane_width % 8 == 0) continue;
    const Cell last = region.object->read(region.offset + (first.bit_offset + first.lane_width) / 8, 1);
    if (((last.bits & ~last.unknown) | last.poison()) >> first.lane_width % 8 == 0) continue;
    const uint32_t origin = history_.create("the bits in memory above the loaded type are not zero");
    Scalar::poisoned(first.lane_width, origin).write(cells + i);
  }
}

void MemoryAccess::load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out) {
  const Layout& layout = layouts_.of(type);
  if (layout.size == 0) return;
  const Region region = locate(pointer, layout.size, alignment, Access::kRead);
  read(region, layout, out);
  if (version_ >= kZeroFilledStoresSince) check_filling(region, layout, out);
  history_.extend({out, layout.cells()}, "loaded");
}

void MemoryAccess::store(const Cell& pointer, Operand value, uint64_t alignment) {
  const Layout& layout = layouts_.of(value.type);
  if (layout.size == 0) return;
  const Region region = locate(pointer, layout.size, alignment, Access::kWrite);
  // The padding of an aggregate becomes undef.
  if (layouts_.types()[value.type].is_aggregate())
    region.object->fill(region.offset, layout.size, Cell::undef(8));
  SmallVector<Cell> cells(value.cells, value.cells + layout.cells());
  history_.extend({cells.data(), cells.size()}, "stored");
  write(region, {cells.data(), value.type});
}

void MemoryAccess::copy(const Cell& to, const Cell& from, uint64_t size, Overlap overlap) {
  if (size == 0) return;
  const Region source = locate(from, size, kUnaligned, Access::kRead);
  const Region target = locate(to, size, kUnaligned, Access::kWrite);
  const uint64_t distance = std::max(to.bits, from.bits) - std::min(to.bits, from.bits);
  if (overlap == Overlap::kOnlyExact && distance != 0 && distance < size)
    throw UndefinedBehavior{"the source and destination of a copy of " + std::to_string(size) +
                            " bytes overlap"};
  target.object->copy(target.offset, *source.object, source.offset, size);
}

void MemoryAccess::fill(const Cell& to, const Cell& byte, uint64_t size) {
  if (size == 0) return;
  const Region region = locate(to, size, kUnaligned, Access::kWrite);
  region.object->fill(region.offset, size, byte);
}

}  // namespace theriac::interp
