#include "interp/memory.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

#include "interp/names.h"

namespace theriac::interp {
namespace {

constexpr uint64_t kGap = 16;                  // between objects, so that one's end is not another's start
constexpr size_t kQuarantine = 4096;           // freed blocks that a report can still describe
constexpr uint64_t kLargestKeptBuffer = 4096;  // a stack slot up to this size leaves its buffer to the next
constexpr uint32_t kWord = kPointerBytes;

std::string bytes_text(uint64_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

std::string action_text(Access access, uint64_t size) {
  return (access == Access::kRead ? "read of " : "write of ") + bytes_text(size);
}

bool may_reach(const Cell& pointer, const Object& object) {
  if (pointer.object != 0 || pointer.borrow == 0) return true;
  // What the library owns was exposed before the program began.
  return pointer.borrow == Provenance::kFromInteger &&
         (object.is_exposed || object.exposed_borrows != 0 || object.storage >= Storage::kRuntime ||
          object.storage == Storage::kSystem);
}

}  // namespace

std::string describe_access(Access access, uint64_t size, const Object& object, uint64_t address) {
  return action_text(access, size) + " at offset " +
         std::to_string(static_cast<int64_t>(address - object.base)) + " of " + object.description();
}

std::vector<Remark> history_of(const Object& object) {
  if (!is_heap(object.storage)) return {};
  std::vector<Remark> remarks = {{"the block was allocated here", object.allocated, true}};
  if (object.released) remarks.push_back({"the block was freed here", object.freed, true});
  return remarks;
}

void reject_unknown(const Cell& cell, std::string_view what) {
  throw UndefinedBehavior{std::string(what) + (cell.has_poison() ? " poison" : " undef"), cell.origin};
}

Cell Object::read(uint64_t offset, uint32_t count) const {
  assert(count <= kWord && offset + count <= size);
  Cell cell;
  std::memcpy(&cell.bits, bytes + offset, count);
  std::memcpy(&cell.unknown, unknown + offset, count);
  if (pointees != nullptr && count == kWord && offset % kWord == 0)
    cell.set_provenance(pointees[offset / kWord]);
  if (cell.unknown == 0 || origins.empty()) return cell;
  uint64_t poison = 0;
  uint32_t origin = 0;
  // From the highest byte down, so that the lowest byte with poison gives the origin.
  for (uint64_t i = offset + count; i-- > offset;) {
    const uint64_t own = Cell{bytes[i], unknown[i], origins[i]}.poison();
    poison = poison << 8 | own;
    if (own != 0) origin = origins[i];
  }
  return poison == 0 ? cell : Cell::mixed(cell.bits, cell.unknown, poison, origin);
}

void Object::make_room(uint64_t new_size) {
  size = new_size;
  const uint64_t words = size / kWord + 1;
  if (buffer.size() < 2 * words) buffer.resize(2 * words);
  bytes = reinterpret_cast<uint8_t*>(buffer.data());
  unknown = bytes + words * kWord;
}

void Object::keep_pointees() {
  if (pointees != nullptr) return;
  pointee_buffer.assign(size / kWord + 1, {});
  pointees = pointee_buffer.data();
}

void Object::keep_stamps() {
  if (stamps != nullptr) return;
  stamp_buffer.assign(size, 0);
  stamps = stamp_buffer.data();
}

void Object::expose_pointers(uint64_t offset, uint64_t count) const {
  if (pointees == nullptr || count == 0) return;
  for (uint64_t word = offset / kWord; word * kWord < offset + count; ++word) {
    if (pointees[word].object != 0) observer->expose(pointees[word]);
  }
}

void Object::forget_pointers(uint64_t offset, uint64_t count) {
  if (pointees == nullptr || count == 0) return;
  // What is left of a pointer that is partly overwritten is an integer.
  if (offset % kWord != 0) expose_pointers(offset, 1);
  if ((offset + count) % kWord != 0) expose_pointers(offset + count - 1, 1);
  std::fill(pointees + offset / kWord, pointees + (offset + count + kWord - 1) / kWord, Provenance{});
}

void Object::write(uint64_t offset, uint32_t count, const Cell& cell) {
  assert(count <= kWord && offset + count <= size);
  std::memcpy(bytes + offset, &cell.bits, count);
  std::memcpy(unknown + offset, &cell.unknown, count);
  forget_pointers(offset, count);
  if (cell.provenance() && count == kWord && offset % kWord == 0) {
    keep_pointees();
    pointees[offset / kWord] = cell.provenance();
  } else if (cell.object != 0) {
    observer->expose(cell.provenance());
  }
  if (cell.has_poison()) origins.resize(size);
  if (!origins.empty()) std::fill_n(origins.data() + offset, count, cell.origin);
}

void Object::fill(uint64_t offset, uint64_t count, const Cell& byte) {
  std::memset(bytes + offset, static_cast<uint8_t>(byte.bits), count);
  std::memset(unknown + offset, static_cast<uint8_t>(byte.unknown), count);
  forget_pointers(offset, count);
  if (byte.has_poison()) origins.resize(size);
  if (!origins.empty()) std::fill_n(origins.data() + offset, count, byte.origin);
}

void Object::copy(uint64_t offset, const Object& from, uint64_t from_offset, uint64_t count) {
  std::memmove(bytes + offset, from.bytes + from_offset, count);
  std::memmove(unknown + offset, from.unknown + from_offset, count);
  if (!from.origins.empty()) {
    origins.resize(size);
    std::memmove(origins.data() + offset, from.origins.data() + from_offset, count * sizeof(uint32_t));
  } else if (!origins.empty()) {
    std::fill_n(origins.data() + offset, count, 0);
  }
  // Only a pointer that is copied whole, from one aligned word to another, keeps its provenance.
  if (from.pointees == nullptr || offset % kWord != from_offset % kWord || count < kWord) {
    from.expose_pointers(from_offset, count);
    return forget_pointers(offset, count);
  }
  const uint64_t head = (kWord - offset % kWord) % kWord;
  const uint64_t words = (count - head) / kWord;
  const uint64_t tail = head + words * kWord;
  from.expose_pointers(from_offset, head);
  from.expose_pointers(from_offset + tail, count - tail);
  keep_pointees();
  std::memmove(pointees + (offset + head) / kWord, from.pointees + (from_offset + head) / kWord,
               words * sizeof(Provenance));
  forget_pointers(offset, head);
  forget_pointers(offset + tail, count - tail);
}

std::string Object::description() const {
  const std::string extent = " of " + bytes_text(size);
  switch (storage) {
    case Storage::kStack:
      return (name.empty() ? "a stack slot" : "the stack slot %" + std::string(name)) + extent;
    case Storage::kGlobal: return "the global " + symbol_text(name) + extent;
    case Storage::kConstant: return "the constant " + symbol_text(name) + extent;
    case Storage::kFunction: return "the function " + symbol_text(name);
    case Storage::kExternal: return "the external variable " + symbol_text(name);
    case Storage::kSystem:
    case Storage::kRuntime: return std::string(name) + extent;
    default: return (name.empty() ? "a heap block" : std::string(name)) + extent;
  }
}

uint32_t Memory::take_slot(Storage storage) {
  uint32_t index = 0;
  if (storage == Storage::kStack && !free_for_stack_.empty()) {
    index = free_for_stack_.back();
    free_for_stack_.pop_back();
  } else if (storage != Storage::kStack && free_for_heap_.size() > kQuarantine) {
    index = free_for_heap_.front();
    free_for_heap_.pop_front();
  } else {
    if (objects_.size() > kSlotMask) throw Failure{"the program has too many objects"};
    index = static_cast<uint32_t>(objects_.size());
    objects_.emplace_back().id = index;
  }
  return index & kSlotMask;
}

void Memory::make_fresh(Object& object) const {
  std::memset(object.unknown, 0xff, object.size);
  object.origins.clear();
  object.pointees = nullptr;
  object.stamps = nullptr;
  object.watches &= ~kFrozen;
  if (fresh_origin_ != 0 && (object.storage == Storage::kStack || is_heap(object.storage)))
    object.fill(0, object.size, Cell::poisoned(fresh_origin_, 8));
}

Cell Memory::allocate(Storage storage, uint64_t size, uint64_t alignment, std::string_view name) {
  assert(std::has_single_bit(alignment));
  if (size > limit_ - used_)
    throw Failure{"the program needs more than " + bytes_text(limit_) + " (--max-memory)"};
  used_ += size;
  Object& object = objects_[take_slot(storage)];
  object.id += kSlotMask + 1;  // one more use of the slot
  object.storage = storage;
  object.name = name;
  object.make_room(size);
  object.released = object.is_exposed = object.is_private = false;
  object.watches = is_shared_ && object.is_program_data() ? kShared : 0U;
  object.exclusive_borrows = object.exposed_borrows = object.no_free_borrows = 0;
  object.exposed_through.reset();
  object.observer = observer_;
  if (is_heap(storage)) object.allocated = observer_->trace();
  object.set_alive(true);
  // The base is an odd multiple of the alignment, so that a claim of a greater one cannot be true by luck.
  object.base = ((next_address_ + alignment - 1) & -alignment) | alignment;
  next_address_ = object.base + size + kGap;

  make_fresh(object);
  if (storage == Storage::kStack) {
    stack_.push_back(object.id);
  } else {
    others_.emplace_hint(others_.end(), object.base, object.id);
  }
  return {object.base, 0, 0, object.id};
}

Cell Memory::allocate_at(Storage storage, uint64_t address, uint64_t size, std::string_view name) {
  assert(storage != Storage::kStack && address + size < next_address_);
  const uint64_t next = next_address_;
  Object& object = slot(allocate(storage, size, 1, name).object);
  next_address_ = next;
  others_.erase(std::exchange(object.base, address));
  others_[address] = object.id;
  return {address, 0, 0, object.id};
}

Object* Memory::stack_slot_at(const Cell& pointer) {
  Object* object = pointer.unknown == 0 ? find(pointer) : nullptr;
  return object != nullptr && object->storage == Storage::kStack && !object->released ? object : nullptr;
}

void Memory::start_lifetime(const Cell& pointer) {
  if (Object* object = stack_slot_at(pointer)) {
    object->set_alive(true);
    make_fresh(*object);
  }
}

void Memory::end_lifetime(const Cell& pointer) {
  if (Object* object = stack_slot_at(pointer)) object->set_alive(false);
}

void Memory::release(Object& object) {
  assert(!object.released);
  if (is_heap(object.storage)) {
    observer_->will_free(object);
    object.freed = observer_->trace();
  }
  used_ -= object.size;
  object.pointees = nullptr;
  object.stamps = nullptr;
  object.released = true;
  object.set_alive(false);
  if (object.storage != Storage::kStack || object.size > kLargestKeptBuffer) {
    object.buffer = std::vector<uint64_t>();
    object.pointee_buffer = std::vector<Provenance>();
    object.stamp_buffer = std::vector<Stamp>();
    object.origins = std::vector<uint32_t>();
  }
  if (object.storage == Storage::kStack) return free_for_stack_.push_back(object.id);
  others_.erase(object.base);
  free_for_heap_.push_back(object.id);
}

void Memory::pop_stack(size_t height) {
  for (; stack_.size() > height; stack_.pop_back()) release(slot(stack_.back()));
}

void Memory::switch_thread(ThreadId from, ThreadId to) {
  if (!stack_.empty()) other_stacks_[from] = std::exchange(stack_, {});
  if (auto entry = other_stacks_.extract(to)) stack_ = std::move(entry.mapped());
}

void Memory::share() {
  if (std::exchange(is_shared_, true)) return;
  for (Object& object : objects_) {
    if (object.is_program_data() && !object.is_private) object.watches |= kShared;
  }
}

Object* Memory::in_stack(std::span<const uint32_t> stack, uint64_t address) {
  const auto above = std::ranges::upper_bound(stack, address, {}, [&](uint32_t id) { return slot(id).base; });
  return above != stack.begin() && slot(above[-1]).contains(address) ? &slot(above[-1]) : nullptr;
}

Object* Memory::at_address(uint64_t address) {
  if (Object* object = in_stack(stack_, address)) return object;
  for (const auto& [thread, stack] : other_stacks_) {
    if (Object* object = in_stack(stack, address)) return object;
  }
  auto other = others_.upper_bound(address);
  if (other == others_.begin()) return nullptr;
  Object& object = slot((--other)->second);
  return object.contains(address) ? &object : nullptr;
}

Object* Memory::find(const Cell& pointer) {
  if (pointer.object == 0) return at_address(pointer.bits);
  Object& object = slot(pointer.object);
  return object.id == pointer.object ? &object : nullptr;
}

Region Memory::locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access) {
  if (Object* object = find(pointer); object != nullptr && pointer.unknown == 0) {
    const uint64_t offset = pointer.bits - object->base;
    const uint64_t limit = access == Access::kWrite ? object->writable : object->released ? 0 : object->size;
    if (offset <= limit && size <= limit - offset && (pointer.bits & (alignment - 1)) == 0 &&
        may_reach(pointer, *object))
      return {object, offset};
  }
  reject(pointer, size, alignment, access);
}

void Memory::reject(const Cell& pointer, uint64_t size, uint64_t alignment, Access access) {
  const std::string action = action_text(access, size);
  known(pointer, action + " at an address that is");
  const Object* object = find(pointer);
  if (object == nullptr && pointer.object == 0)
    throw UndefinedBehavior{
        action + (pointer.bits == 0 ? " through a null pointer" : " at an address in no live object")};
  if (object == nullptr || object->released) {
    const Storage storage = slot(object != nullptr ? object->id : pointer.object).storage;
    const char* const kind = storage == Storage::kStack ? "use after return: "
                             : object != nullptr && storage == Storage::kGlobal
                                 ? "use after its thread ended: "
                                 : "use after free: ";
    if (object == nullptr) throw UndefinedBehavior{kind + action};
    throw UndefinedBehavior{kind + action + " in " + object->description(), 0, history_of(*object)};
  }
  if (object->storage == Storage::kExternal) throw Failure{"cannot model " + object->description()};
  const uint64_t offset = pointer.bits - object->base;
  const std::string place = describe_access(access, size, *object, pointer.bits);
  if (!may_reach(pointer, *object))
    throw UndefinedBehavior{
        place +
        (pointer.borrow == Provenance::kFromNull
             ? ", through a pointer that is based on null"
             : ", through a pointer from an integer, but no pointer to that object has been exposed")};
  if (!object->alive && access == Access::kWrite) throw UndefinedBehavior{place + ", outside its lifetime"};
  if (offset > object->size || size > object->size - offset)
    throw UndefinedBehavior{"out-of-bounds " + place, 0, history_of(*object)};
  // What is left is a write to a constant, or a misaligned access.
  if (pointer.bits % alignment == 0) throw UndefinedBehavior{place};
  throw UndefinedBehavior{"misaligned " + place + ": it claims an alignment of " + std::to_string(alignment) +
                          ", but the address has " +
                          std::to_string(uint64_t{1} << std::countr_zero(pointer.bits))};
}

}  // namespace theriac::interp
