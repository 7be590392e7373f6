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
    if (piece.is_pointer || piece.is_byte) out[i].set_provenance(cell.provenance());
    // A pointer that is read as anything else has become an integer.
    if (out[i].object == 0)
      region.object->expose_pointers(region.offset + piece.bit_offset / 8, bytes_for(piece.width));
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
    for (uint32_t i = 0; i < layout.cells() && !layout.pieces[0].is_pointer; ++i) {
      monitor_.expose(from.cells[i].provenance());
      out[i].set_provenance({});
    }
    return;
  }
  const size_t height = memory_.stack_height();
  const Region scratch{&memory_.slot(memory_.allocate(Storage::kStack, layout.size, kUnaligned).object)};
  write(scratch, from);
  read(scratch, layout, out);
  memory_.pop_stack(height);
}

Region MemoryAccess::observe(Touch& touch) {
  if (touch.object.alive) {
    monitor_.observe(touch);
  } else {
    touch.spoils.push_back({touch.address(), touch.size, touch.description() + ", outside its lifetime"});
  }
  if (touch.spoils.empty()) return {&touch.object, touch.offset()};
  // The copy keeps the place of the bytes in their words, and with it the provenance of pointers.
  Object& copy = copies_[copy_count_++ % copies_.size()];
  const uint64_t offset = touch.offset() % kPointerBytes;
  copy = {.base = touch.address() - offset, .observer = &monitor_};
  copy.make_room(offset + touch.size);
  copy.copy(offset, touch.object, touch.offset(), touch.size);
  for (Touch::Spoil& spoil : touch.spoils)
    copy.fill(spoil.address - copy.base, spoil.size,
              Cell::poisoned(history_.create(std::move(spoil.reason)), 8));
  return {&copy, offset};
}

Region MemoryAccess::locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access,
                            const AccessTerms& terms) {
  const Region region = memory_.locate(pointer, size, alignment, access);
  Object& object = *region.object;
  const bool is_plain = (pointer.borrow | object.watches) == 0 && object.alive && object.stamps == nullptr &&
                        object.base >= stack_.watched_below(access) && !terms.is_demanding();
  if (is_plain || size == 0) return region;
  Touch touch{pointer, object, size, access, terms};
  return observe(touch);
}

// A lane such as an `i20` must be loaded from what a store of that type has written, which fills its last
// byte with zeros.
void MemoryAccess::check_filling(Region region, const Layout& layout, Cell* cells) {
  for (uint32_t i = 0; i < layout.cells(); i += cells_for(layout.pieces[i].lane_width)) {
    const Layout::Piece& first = layout.pieces[i];
    if (first.is_packed || first.lane_width % 8 == 0) continue;
    const Cell last = region.object->read(region.offset + (first.bit_offset + first.lane_width) / 8, 1);
    if (((last.bits & ~last.unknown) | last.poison()) >> first.lane_width % 8 == 0) continue;
    if (version_ >= kZeroFilledStoresSince) {
      const uint32_t origin = history_.create("the bits in memory above the loaded type are not zero");
      Scalar::poisoned(first.lane_width, origin).write(cells + i);
    } else if (!cells[i].has_poison()) {
      Scalar{{first.lane_width, 0}, WideInt::all_ones(first.lane_width)}.write(cells + i);
    }
  }
}

void MemoryAccess::load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out,
                        const AccessTerms& terms) {
  const Layout& layout = layouts_.of(type);
  if (layout.size == 0) return;
  const Region region = locate(pointer, layout.size, alignment, Access::kRead, terms);
  read(region, layout, out);
  check_filling(region, layout, out);
  history_.extend({out, layout.cells()}, "loaded");
}

bool MemoryAccess::holds(const Cell& pointer, Operand value) {
  const Layout& layout = layouts_.of(value.type);
  SmallVector<Cell> old(layout.cells());
  read(memory_.locate(pointer, layout.size, kUnaligned, Access::kRead), layout, old.data());
  return std::equal(old.begin(), old.end(), value.cells,
                    [](const Cell& a, const Cell& b) { return a.bits == b.bits && a.unknown == b.unknown; });
}

void MemoryAccess::store(const Cell& pointer, Operand value, uint64_t alignment, const AccessTerms& terms) {
  const Layout& layout = layouts_.of(value.type);
  if (layout.size == 0) return;
  const Region region = memory_.locate(pointer, layout.size, alignment, Access::kWrite);
  Touch touch{pointer, *region.object, layout.size, Access::kWrite, terms};
  touch.keeps_value = (region.object->watches & kFrozen) != 0 && holds(pointer, value);
  monitor_.observe(touch);
  // The padding of an aggregate becomes undef.
  if (layouts_.types()[value.type].is_aggregate())
    region.object->fill(region.offset, layout.size, Cell::undef(8));
  SmallVector<Cell> cells(value.cells, value.cells + layout.cells());
  history_.extend({cells.data(), cells.size()}, "stored");
  if (terms.captures != Captures::kAll && cells[0].object != 0)
    monitor_.borrows.restrict_stored(cells[0], terms.captures, stack_.here().trace());
  write(region, {cells.data(), value.type});
}

void MemoryAccess::copy(const Cell& to, const Cell& from, uint64_t size, Overlap overlap,
                        const AccessTerms& terms) {
  if (size == 0) return;
  const Region source = locate(from, size, kUnaligned, Access::kRead, terms);
  const Region target = locate(to, size, kUnaligned, Access::kWrite, terms);
  const uint64_t distance = std::max(to.bits, from.bits) - std::min(to.bits, from.bits);
  if (overlap == Overlap::kOnlyExact && distance != 0 && distance < size)
    throw UndefinedBehavior{"the source and destination of a copy of " + std::to_string(size) +
                            " bytes overlap"};
  target.object->copy(target.offset, *source.object, source.offset, size);
}

void MemoryAccess::fill(const Cell& to, const Cell& byte, uint64_t size, const AccessTerms& terms) {
  if (size == 0) return;
  const Region region = locate(to, size, kUnaligned, Access::kWrite, terms);
  region.object->fill(region.offset, size, byte);
}

}  // namespace theriac::interp
