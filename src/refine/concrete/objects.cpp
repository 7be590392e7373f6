#include "refine/concrete/objects.h"

#include <sys/mman.h>

#include <cstring>

#include "interp/scalar.h"

namespace theriac::refine::concrete {
namespace {

using interp::Cell;
using interp::kPointerBytes;
using interp::Storage;

// Room for the blocks that a run adds to its input. The run's own objects lie above.
constexpr uint64_t kRoomForNewBlocks = uint64_t{1} << 40;
constexpr size_t kMaxPoisonOrigins = 256;

}  // namespace

void Objects::Unmap::operator()(uint8_t* bytes) const { munmap(bytes, size); }

Objects::Objects(const Pair& pair, Side side, Input& input, interp::Machine& machine, Run& run)
    : pair_(pair), side_(side), input_(input), machine_(machine), memory_(machine.memory()), run_(run) {
  memory_.reserve_below(input.next_address + kRoomForNewBlocks);
}

void Objects::create_blocks() {
  for (uint32_t object = 1; object <= input_.blocks.size(); ++object) {
    if (!input_.block(object).is_fixed) anchor_of(object);
  }
}

Cell Objects::global(GlobalId id) {
  const auto found =
      std::ranges::find(input_.blocks, id, [&](const Block& block) { return block.global[index_of(side_)]; });
  if (found == input_.blocks.end()) return anchor_of(input_.add_global(pair_, side_, id));
  return found->is_missing ? Cell{} : anchor_of(static_cast<uint32_t>(found - input_.blocks.begin()) + 1);
}

// A block may hold a pointer to the next one of a long list, so they are filled in turn and not by recursion.
Cell Objects::anchor_of(uint32_t object) {
  if (is_own(object)) {
    if (!bound_.contains(object))
      throw interp::Failure{"an unknown function uses an object that this run lacks"};
    return bound_[object];
  }
  block_anchors_.resize(input_.blocks.size());
  if (block_anchors_[object - 1].object != 0) return block_anchors_[object - 1];
  const Cell anchor = block_anchors_[object - 1] = allocate(input_.block(object));
  known_[anchor.object] = {object, anchor.bits};
  unfilled_.push_back(object);
  if (unfilled_.size() > 1) return anchor;
  for (; !unfilled_.empty(); unfilled_.pop_front()) fill(unfilled_.front());
  return anchor;
}

Value Objects::initializer_of(const Block& block) const {
  const GlobalId id = block.global[index_of(side_)];
  return id ? pair_.globals.fixed_contents(side_, machine_.module(), id) : Value();
}

void Objects::make_sparse(interp::Object& object, uint64_t size) {
  void* bytes =
      mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) throw interp::Failure{"there is no room for an object of the input"};
  object.bytes = mappings_.emplace_back(static_cast<uint8_t*>(bytes), Unmap{2 * size}).get();
  object.unknown = object.bytes + size;
  object.size = object.readable = size;
}

Cell Objects::allocate(const Block& block) {
  const GlobalId id = block.global[index_of(side_)];
  const Global& global = machine_.module()[id];
  const bool is_sparse = block.size() > kMaxDenseSize;
  if (is_sparse && (block.is_writable || block.is_global()))
    throw interp::Failure{"an object of the input is too large"};
  Storage storage = block.is_heap ? Storage::kMalloc : Storage::kSystem;
  std::string_view name = global.name;
  if (id) {
    storage = global.is_function() ? Storage::kFunction
              : global.is_constant ? Storage::kConstant
                                   : Storage::kGlobal;
  } else {
    name = names_.emplace_back((block.name.empty() ? "the " : block.name + "'s ") +
                               (block.is_writable ? "object" : "read-only object"));
  }
  const uint64_t size = is_sparse || storage == Storage::kFunction ? 0 : block.size();
  Cell anchor = memory_.allocate_at(storage, block.address + block.low, size, name);
  anchor.bits = block.address;
  interp::Object& object = memory_.slot(anchor.object);
  object.function = id;
  object.is_exposed = true;
  if (!id && !block.is_writable) object.writable = 0;
  if (!initializer_of(block)) object.fill(0, size, {input_.filler});
  if (is_sparse) make_sparse(object, block.size());
  return anchor;
}

void Objects::fill(uint32_t object) {
  const uint32_t id = block_anchors_[object - 1].object;
  ConstantPool& pool = machine_.module().constants;
  if (const Value initializer = initializer_of(input_.block(object)); !initializer) {
    // Filling may add blocks, which moves them all.
    for (const auto& [offset, datum] : std::map(input_.block(object).contents))
      store(Datum::pointer(object, offset), datum);
  } else if (pool.is_zero(initializer)) {
    memory_.slot(id).fill(0, memory_.slot(id).size, {});
  } else if (pool.kind(initializer) == ConstantKind::kBytes) {
    const std::string_view bytes = pool[initializer].bytes;
    memory_.slot(id).fill(0, bytes.size(), {});
    std::memcpy(memory_.slot(id).bytes, bytes.data(), bytes.size());
  } else {
    const std::vector<Cell> cells = machine_.constants().evaluate(initializer);
    machine_.access().write({&memory_.slot(id)},
                            {cells.data(), machine_.module().type_of_constant(initializer)});
  }
  if (!input_.block(object).is_alive) free(object);
}

uint32_t Objects::number_of(const Cell& pointer, Site allocation) {
  if (pointer.object == 0) return 0;
  if (const auto found = known_.find(pointer.object); found != known_.end()) return found->second.number;
  const interp::Object* object = memory_.find(pointer);
  const Known own{kFirstOwn + static_cast<uint32_t>(run_.own.size()),
                  object != nullptr ? object->base : pointer.bits};
  run_.own.push_back({allocation, is_heap(memory_.slot(pointer.object).storage)});
  own_anchors_.push_back({.bits = own.anchor, .object = pointer.object});
  return (known_[pointer.object] = own).number;
}

bool Objects::is_movable(const Cell& pointer) {
  const auto found = known_.find(pointer.object);
  if (found == known_.end()) return pointer.object != 0;
  return is_own(found->second.number) || input_.block(found->second.number).is_movable;
}

Site Objects::origin_of(uint32_t poison) {
  if (poison == 0) return {};
  const interp::Place place = machine_.history().steps_to(poison).front()->place;
  return {place.fn, place.inst};
}

Datum Objects::read(const Cell* cells, LaneType type) {
  const interp::Scalar scalar = interp::Scalar::read(cells, type.width);
  Datum datum{type, scalar.bits & ~scalar.unknown, scalar.undef(), scalar.poison,
              0,    origin_of(scalar.origin)};
  if (type.width == interp::kCellBits && cells->object != 0 && cells->unknown == 0) {
    datum.object = number_of(*cells);
    datum.bits = {type.width, cells->bits - known_[cells->object].anchor};
  }
  return datum;
}

Data Objects::read(interp::Operand value) {
  Data data;
  for (const Part& part : parts_of(machine_.module().types, value.type)) {
    data.push_back(read(value.cells, part.type));
    value.cells += interp::cells_for(part.type.width);
  }
  return data;
}

Data Objects::read_bytes(interp::Region region, uint64_t size) {
  Data data;
  for (uint64_t done = 0; done < size; done += data.back().size()) {
    const Cell word =
        size - done >= kPointerBytes ? region.object->read(region.offset + done, kPointerBytes) : Cell{};
    const Cell byte = region.object->read(region.offset + done, 1);
    data.push_back(word.object != 0 ? read(&word, LaneType::pointer(interp::kCellBits))
                                    : read(&byte, LaneType::integer(8)));
  }
  return data;
}

void Objects::write(const Datum& datum, Cell* cells) {
  const Cell anchor = datum.object != 0 ? anchor_of(datum.object) : Cell{};
  const uint32_t origin = datum.poison.is_zero() ? 0 : machine_.history().create("it is in the input");
  interp::Scalar{datum.bits + WideInt(datum.type.width, anchor.bits), datum.undef | datum.poison, origin,
                 datum.poison}
      .write(cells);
  if (origin != 0) return;
  cells->object = anchor.object;
  if (datum.is_pointer() && anchor.object == 0 && !datum.bits.is_zero())
    cells->borrow = interp::Provenance::kFromNull;
}

void Objects::write(const Data& data, Cell* cells) {
  for (const Datum& datum : data) {
    write(datum, cells);
    cells += interp::cells_for(datum.type.width);
  }
}

void Objects::store(const Datum& place, const Datum& value) {
  if (!can_reach(place.object)) return;
  SmallVector<Cell, 2> cells(interp::cells_for(value.type.width));
  write(value, cells.data());
  const Cell pointer = anchor_of(place.object).plus(place.offset());
  interp::Object* object = memory_.live(pointer.object);
  const auto size = static_cast<uint64_t>(value.size());
  if (object == nullptr || !object->contains(pointer.bits) ||
      size > object->base + object->size - pointer.bits)
    return;
  for (uint64_t done = 0; done < size; done += kPointerBytes) {
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(kPointerBytes, size - done));
    object->write(pointer.bits - object->base + done, count, cells[done / kPointerBytes]);
  }
}

void Objects::free(uint32_t object) {
  interp::Object* live = can_reach(object) ? memory_.live(anchor_of(object).object) : nullptr;
  if (live != nullptr && live->storage != Storage::kStack) memory_.release(*live);
}

Image Objects::image_of(uint32_t object, bool has_contents) {
  const Cell anchor = is_own(object) ? own_anchors_[object - kFirstOwn] : anchor_of(object);
  const interp::Object* live = memory_.live(anchor.object);
  Image image{.is_alive = live != nullptr && live->alive};
  if (!image.is_alive || !has_contents || live->writable == 0) return image;
  image.low = static_cast<int64_t>(live->base - anchor.bits);
  image.bytes.assign(live->bytes, live->bytes + live->size);
  const std::string_view unknown(reinterpret_cast<const char*>(live->unknown), live->size);
  for (size_t at = 0; (at = unknown.find_first_not_of('\0', at)) != std::string_view::npos; ++at) {
    image.undef.resize(live->size);
    image.poison.resize(live->size);
    const Cell byte = live->read(at, 1);
    image.bytes[at] = static_cast<char>(byte.bits & ~byte.unknown);
    image.undef[at] = static_cast<char>(byte.unknown & ~byte.poison());
    image.poison[at] = static_cast<char>(byte.poison());
    if (byte.has_poison() && image.poison_origins.size() < kMaxPoisonOrigins)
      image.poison_origins[image.low + static_cast<int64_t>(at)] = origin_of(byte.origin);
  }
  for (uint64_t at = 0; live->pointees != nullptr && at + kPointerBytes <= live->size; at += kPointerBytes) {
    if (const Cell word = live->read(at, kPointerBytes); word.object != 0 && word.unknown == 0)
      image.pointers[image.low + static_cast<int64_t>(at)] =
          read(&word, LaneType::pointer(interp::kCellBits));
  }
  return image;
}

std::map<uint32_t, Image> Objects::snapshot(const Data& values, Sight sight, bool is_at_call) {
  std::vector<uint32_t> open;
  for (const Datum& value : values) {
    if (value.object != 0) open.push_back(value.object);
  }
  for (uint32_t object = 1; sight == Sight::kEverything && object <= input_.blocks.size(); ++object) {
    if (input_.block(object).is_writable) open.push_back(object);
  }
  std::map<uint32_t, Image> images;
  while (!open.empty()) {
    const uint32_t object = open.back();
    open.pop_back();
    if (images.contains(object)) continue;
    const bool is_hidden =
        !is_own(object) && (!input_.block(object).is_read || input_.block(object).is_fixed ||
                            (is_at_call && input_.block(object).is_internal));
    const Image& image = images[object] = image_of(object, sight != Sight::kValues && !is_hidden);
    for (const auto& [offset, pointer] : image.pointers) open.push_back(pointer.object);
  }
  return images;
}

}  // namespace theriac::refine::concrete
