// Constants, and moving values between registers and memory.
#include <algorithm>

#include "base/small_vector.h"
#include "interp/machine.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

constexpr size_t kMaxCellsInValue = 1 << 20;

// Copies one bit of `from` to a position at which the cell has a known zero.
Cell with_bit(const Cell& cell, unsigned position, const Cell& from, unsigned from_position) {
  const auto moved = [&](uint64_t word) { return (word >> from_position & 1) << position; };
  return Cell::mixed(cell.bits | moved(from.bits), cell.unknown | moved(from.unknown),
                     cell.poison() | moved(from.poison()),
                     moved(from.poison()) != 0 ? from.origin : cell.origin);
}

}  // namespace

void Machine::add_pieces(Shape& shape, TypeId type, uint64_t bit_offset, bool is_packed) {
  const Type& info = types_[type];
  if (info.scalable || shape.pieces.size() > kMaxCellsInValue || (info.is_pointer() && info.bits != 64))
    throw Failure{"cannot model values of type " + print_type(module_, type)};
  if (info.is_vector()) {
    const uint64_t width = types_[info.element].bits;
    for (uint64_t i = 0; i < info.count; ++i)
      add_pieces(shape, info.element, bit_offset + i * width, width % 8 != 0);
  } else if (info.is_aggregate()) {
    for (uint64_t i = 0; info.bits != 0 && i < info.element_count(); ++i)
      add_pieces(shape, info.element_at(i), bit_offset + 8 * types_.offset_of(type, i), false);
  } else if (info.sized) {
    const auto width = static_cast<uint32_t>(info.bits);
    for (uint32_t done = 0; done < width; done += 64)
      shape.pieces.push_back({bit_offset + done, std::min(64U, width - done), done == 0 ? width : 0,
                              info.is_pointer(), is_packed});
  }
}

const Shape& Machine::shape(TypeId type) {
  std::unique_ptr<Shape>& entry = shapes_.grow_to(type);
  if (!entry) {
    Shape shape{.size = types_[type].store_size()};
    add_pieces(shape, type, 0, false);
    entry = std::make_unique<Shape>(std::move(shape));
  }
  return *entry;
}

Cell Machine::address_of(GlobalId id) {
  if (module_[id].kind != GlobalKind::kAlias) return addresses_[id];
  std::vector<Cell> cells;
  append_constant(module_[id].initializer, cells);
  return cells[0];
}

std::vector<Cell> Machine::constant_at(Value value, Place place) {
  decoding_ = place;
  std::vector<Cell> cells;
  append_constant(value, cells);
  decoding_ = {};
  return cells;
}

void Machine::append_constant(Value value, std::vector<Cell>& cells) {
  ConstantPool& pool = module_.constants;
  if (value.is_global()) return cells.push_back(address_of(value.global()));
  if (const std::optional<WideInt> bits =
          pool.is_integer(value) ? pool.integer_value(value) : pool.float_bits(value)) {
    for (const uint64_t word : bits->words()) cells.push_back({word});
    return;
  }
  const Constant& constant = pool[value];
  const Shape& layout = shape(constant.type);
  switch (constant.kind) {
    case ConstantKind::kUndef:
    case ConstantKind::kPoison: {
      const uint32_t origin = pool.is_poison(value) ? create_poison("it is the constant poison") : 0;
      for (const Shape::Piece& piece : layout.pieces) cells.push_back(Cell::poisoned(origin, piece.width));
      return;
    }
    case ConstantKind::kSplat:
    case ConstantKind::kAggregate:
    case ConstantKind::kBytes:
      for (uint64_t i = 0; i < types_[constant.type].element_count(); ++i)
        append_constant(pool.element(value, i), cells);
      return;
    case ConstantKind::kExpression: {
      std::vector<std::vector<Cell>> values(constant.operands.size());
      SmallVector<Operand> in;
      for (size_t i = 0; i < values.size(); ++i) {
        append_constant(constant.operands[i], values[i]);
        in.push_back({values[i].data(), module_.type_of_constant(constant.operands[i])});
      }
      cells.resize(cells.size() + layout.cells());
      return compute({constant.op, constant.type, constant.flags, constant.extra}, {in.data(), in.size()},
                     &cells[cells.size() - layout.cells()]);
    }
    // No object lies this low.
    case ConstantKind::kBlockAddress: return cells.push_back({constant.extra});
    case ConstantKind::kDsoLocalEquivalent:
    case ConstantKind::kNoCfi:
    case ConstantKind::kPtrAuth: return append_constant(constant.operands[0], cells);
    default: cells.resize(cells.size() + layout.cells());
  }
}

void Machine::read(Region region, const Shape& shape, Cell* out) {
  for (uint32_t i = 0; i < shape.cells(); ++i) {
    const Shape::Piece& piece = shape.pieces[i];
    Cell cell;
    if (piece.is_packed) {
      for (uint32_t bit = 0; bit < piece.width; ++bit) {
        const uint64_t at = piece.bit_offset + bit;
        cell = with_bit(cell, bit, region.object->read(region.offset + at / 8, 1), at % 8);
      }
    } else {
      cell = region.object->read(region.offset + piece.bit_offset / 8, (piece.width + 7) / 8);
    }
    const uint64_t mask = low_mask(piece.width);
    out[i] = Cell::mixed(cell.bits & mask, cell.unknown & mask, cell.poison() & mask, cell.origin);
    if (piece.is_pointer) out[i].object = cell.object;
  }
  if (!region.object->origins.empty() && !settings_.dialect.semantics.is_bitwise()) widen_poison(shape, out);
}

// Makes each lane wholly poison if any bit of it is.
void Machine::widen_poison(const Shape& shape, Cell* cells) {
  for (uint32_t i = 0; i < shape.cells(); i += cells_for(shape.pieces[i].lane_width)) {
    const uint32_t width = shape.pieces[i].lane_width;
    const uint32_t origin =
        std::ranges::max(std::span(cells + i, cells_for(width)), {}, &Cell::origin).origin;
    if (origin != 0) put(poisoned(width, origin), cells + i);
  }
}

void Machine::write(Region region, const Shape& shape, const Cell* in) {
  for (uint32_t i = 0; i < shape.cells(); ++i) {
    const Shape::Piece& piece = shape.pieces[i];
    if (!piece.is_packed) {
      region.object->write(region.offset + piece.bit_offset / 8, (piece.width + 7) / 8, in[i]);
      continue;
    }
    for (uint32_t bit = 0; bit < piece.width; ++bit) {
      const uint64_t offset = region.offset + (piece.bit_offset + bit) / 8;
      const unsigned shift = (piece.bit_offset + bit) % 8;
      const Cell byte = shift == 0 ? Cell{} : region.object->read(offset, 1);
      region.object->write(offset, 1, with_bit(byte, shift, in[i], bit));
    }
  }
}

void Machine::check_effects(const Object& object, Access access) {
  if (object.storage == Storage::kConstant || object.storage == Storage::kRuntime) return;
  const Frame& frame = *confinement_[static_cast<size_t>(access)].frame;
  const Function& fn = *frame.code->fn;
  const ModRef allowed = frame.code->contract->function->memory.in(MemoryRegion::kArgument);
  if (access == Access::kRead ? may_read(allowed) : may_write(allowed)) {
    const Cell* argument = frame.registers;
    if (types_[fn.global().value_type].variadic) return;
    for (const TypeId type : types_[fn.global().value_type].members) {
      for (const Shape::Piece& piece : shape(type).pieces) {
        if (piece.is_pointer && (argument->object == object.id || argument->object == 0)) return;
        ++argument;
      }
    }
  }
  throw UndefinedBehavior{std::string(access == Access::kRead ? "read of " : "write to ") +
                          object.description() + ", which the memory attribute of @" +
                          std::string(fn.global().name) + " forbids"};
}

Region Machine::locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access) {
  const Region region = memory_.locate(pointer, size, alignment, access);
  if (region.object->base < confinement_[static_cast<size_t>(access)].below)
    check_effects(*region.object, access);
  return region;
}

void Machine::load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out) {
  const Shape& layout = shape(type);
  if (layout.size == 0) return;
  read(locate(pointer, layout.size, alignment, Access::kRead), layout, out);
  trace_poison(out, layout.cells(), "loaded");
}

void Machine::store(const Cell& pointer, Operand value, uint64_t alignment) {
  const Shape& layout = shape(value.type);
  if (layout.size == 0) return;
  const Region region = locate(pointer, layout.size, alignment, Access::kWrite);
  if (types_[value.type].is_aggregate()) region.object->fill(region.offset, layout.size, {0, 0xff});
  SmallVector<Cell> cells(value.cells, value.cells + layout.cells());
  trace_poison(cells.data(), layout.cells(), "stored");
  write(region, layout, cells.data());
}

void Machine::copy(const Cell& to, const Cell& from, uint64_t size, bool may_overlap) {
  if (size == 0) return;
  const Region source = locate(from, size, 1, Access::kRead);
  const Region target = locate(to, size, 1, Access::kWrite);
  const uint64_t distance = std::max(to.bits, from.bits) - std::min(to.bits, from.bits);
  if (!may_overlap && distance != 0 && distance < size)
    throw UndefinedBehavior{"the source and destination of a copy of " + std::to_string(size) +
                            " bytes overlap"};
  target.object->copy(target.offset, *source.object, source.offset, size);
}

void Machine::fill(const Cell& to, const Cell& byte, uint64_t size) {
  if (size == 0) return;
  const Region region = locate(to, size, 1, Access::kWrite);
  region.object->fill(region.offset, size, byte);
}

}  // namespace theriac::interp
