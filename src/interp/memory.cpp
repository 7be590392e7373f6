#include "interp/memory.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace theriac::interp {
namespace {

constexpr uint64_t kGap = 16;                  // between objects, so that one's end is not another's start
constexpr size_t kQuarantine = 4096;           // freed blocks that a report can still describe
constexpr uint64_t kLargestKeptBuffer = 4096;  // a stack slot up to this size leaves its buffer to the next
constexpr uint32_t kWord = kPointerBytes;

std::string bytes_text(uint64_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

}  // namespace

void reject_unknown(const Cell& cell, std::string_view what) {
  throw UndefinedBehavior{std::string(what) + (cell.has_poison() ? " poison" : " undef"), cell.origin};
}

Cell Object::read(uint64_t offset, uint32_t count) const {
  assert(count <= kWord && offset + count <= size);
  Cell cell;
  std::memcpy(&cell.bits, bytes + offset, count);
  std::memcpy(&cell.unknown, unknown + offset, count);
  if (count == kWord && offset % kWord == 0) cell.object = pointees[offset / kWord];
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

void Object::forget_pointers(uint64_t offset, uint64_t count) {
  if (count != 0) std::fill(pointees + offset / kWord, pointees + (offset + count + kWord - 1) / kWord, 0);
}

void Object::write(uint64_t offset, uint32_t count, const Cell& cell) {
  assert(count <= kWord && offset + count <= size);
  std::memcpy(bytes + offset, &cell.bits, count);
  std::memcpy(unknown + offset, &cell.unknown, count);
  forget_pointers(offset, count);
  if (count == kWord && offset % kWord == 0) pointees[offset / kWord] = cell.object;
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
  if (offset % kWord != from_offset % 8 || count < kWord) return forget_pointers(offset, count);
  const uint64_t head = (kWord - offset % kWord) % kWord;
  const uint64_t words = (count - head) / kWord;
  std::memmove(pointees + (offset + head) / kWord, from.pointees + (from_offset + head) / kWord,
               words * sizeof(uint32_t));
  forget_pointers(offset, head);
  forget_pointers(offset + head + words * kWord, count - head - words * kWord);
}

std::string Object::description() const {
  const std::string extent = " of " + bytes_text(size);
  switch (storage) {
    case Storage::kStack:
      return (name.empty() ? "a stack slot" : "the stack slot %" + std::string(name)) + extent;
    case Storage::kGlobal: return "the global @" + std::string(name) + extent;
    case Storage::kConstant: return "the constant @" + std::string(name) + extent;
    case Storage::kFunction: return "the function @" + std::string(name);
    case Storage::kExternal: return "the external variable @" + std::string(name);
    case Storage::kRuntime: return std::string(name) + extent;
    default: return "a heap block" + extent;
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
  object.size = size;
  object.released = false;
  object.set_alive(true);
  // The base is an odd multiple of the alignment, so that a claim of a greater one cannot be true by luck.
  object.base = ((next_address_ + alignment - 1) & -alignment) | alignment;
  next_address_ = object.base + size + kGap;

  // For each word, the buffer has two entries of bytes, two of masks and one of provenance.
  constexpr uint64_t kEntriesPerWord = kWord / sizeof(uint32_t);
  const uint64_t words = size / kWord + 1;
  const uint64_t first_pointee = 2 * kEntriesPerWord * words;
  if (object.buffer.size() < first_pointee + words) object.buffer.resize(first_pointee + words);
  object.bytes = reinterpret_cast<uint8_t*>(object.buffer.data());
  object.unknown = object.bytes + words * kWord;
  object.pointees = object.buffer.data() + first_pointee;
  std::fill_n(object.pointees, words, 0);
  make_fresh(object);
  if (storage == Storage::kStack) {
    stack_.push_back(object.id);
  } else {
    others_.emplace_hint(others_.end(), object.base, object.id);
  }
  return {object.base, 0, 0, object.id};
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
  used_ -= object.size;
  object.released = true;
  object.set_alive(false);
  if (object.storage != Storage::kStack || object.size > kLargestKeptBuffer) {
    object.buffer = std::vector<uint32_t>();
    object.origins = std::vector<uint32_t>();
  }
  if (object.storage == Storage::kStack) return free_for_stack_.push_back(object.id);
  others_.erase(object.base);
  free_for_heap_.push_back(object.id);
}

void Memory::pop_stack(size_t height) {
  for (; stack_.size() > height; stack_.pop_back()) release(slot(stack_.back()));
}

Object* Memory::at_address(uint64_t address) {
  const auto above =
      std::ranges::upper_bound(stack_, address, {}, [&](uint32_t id) { return slot(id).base; });
  if (above != stack_.begin() && slot(above[-1]).contains(address)) return &slot(above[-1]);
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
    const uint64_t limit = access == Access::kRead ? object->readable : object->writable;
    if (offset <= limit && size <= limit - offset && (pointer.bits & (alignment - 1)) == 0)
      return {object, offset};
  }
  reject(pointer, size, alignment, access);
}

void Memory::reject(const Cell& pointer, uint64_t size, uint64_t alignment, Access access) {
  const std::string action = (access == Access::kRead ? "read of " : "write of ") + bytes_text(size);
  known(pointer, action + " at an address that is");
  const Object* object = find(pointer);
  if (object == nullptr && pointer.object == 0)
    throw UndefinedBehavior{
        action + (pointer.bits == 0 ? " through a null pointer" : " at an address in no live object")};
  if (object == nullptr || object->released) {
    const bool on_stack = slot(object != nullptr ? object->id : pointer.object).storage == Storage::kStack;
    throw UndefinedBehavior{(on_stack ? "use after return: " : "use after free: ") + action +
                            (object != nullptr ? " in " + object->description() : "")};
  }
  if (object->storage == Storage::kExternal) throw Failure{"cannot model " + object->description()};
  const uint64_t offset = pointer.bits - object->base;
  const std::string place =
      action + " at offset " + std::to_string(static_cast<int64_t>(offset)) + " of " + object->description();
  if (!object->alive) throw UndefinedBehavior{place + ", outside its lifetime"};
  if (offset > object->size || size > object->size - offset)
    throw UndefinedBehavior{"out-of-bounds " + place};
  // What is left is a write to a constant, or a misaligned access.
  if (pointer.bits % alignment == 0) throw UndefinedBehavior{place};
  throw UndefinedBehavior{"misaligned " + place + ": it claims an alignment of " + std::to_string(alignment) +
                          ", but the address has " +
                          std::to_string(uint64_t{1} << std::countr_zero(pointer.bits))};
}

}  // namespace theriac::interp
