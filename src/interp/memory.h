// The program's memory: separate objects, at addresses that are never used twice.
#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "interp/cell.h"
#include "ir/value.h"

namespace theriac::interp {

enum class Storage : uint8_t {
  kStack,
  kMalloc,
  kNew,
  kNewArray,
  kGlobal,
  kConstant,
  kRuntime,
  kFunction,
  kExternal
};
enum class Access : uint8_t { kRead, kWrite };

struct Object {
  void set_alive(bool is_alive) {
    alive = is_alive;
    readable = alive ? size : 0;
    writable = storage == Storage::kConstant ? 0 : readable;
  }
  bool contains(uint64_t address) const { return address - base <= size; }
  // These two take at most eight bytes.
  Cell read(uint64_t offset, uint32_t count) const;
  void write(uint64_t offset, uint32_t count, const Cell& cell);
  void fill(uint64_t offset, uint64_t count, const Cell& byte);
  void copy(uint64_t offset, const Object& from, uint64_t from_offset, uint64_t count);
  void forget_pointers(uint64_t offset, uint64_t count);
  std::string description() const;

  uint32_t id = 0;  // the slot in the table, and above it a count of the slot's uses
  Storage storage = Storage::kStack;
  bool alive = false;
  bool released = false;
  uint64_t base = 0;
  uint64_t readable = 0;
  uint64_t writable = 0;
  uint8_t* bytes = nullptr;
  uint8_t* unknown = nullptr;    // a mask for each byte
  uint32_t* pointees = nullptr;  // the provenance of each aligned word
  uint64_t size = 0;
  std::vector<uint32_t> buffer;   // holds the three arrays above
  std::vector<uint32_t> origins;  // empty, or for each unknown byte what Cell::origin says
  std::string_view name;
  GlobalId function;
};

// A checked place in an object. It is valid until the next allocation.
struct Region {
  uint8_t* bytes() const { return object->bytes + offset; }

  Object* object = nullptr;
  uint64_t offset = 0;
};

class Memory {
 public:
  explicit Memory(uint64_t limit) : limit_(limit) { objects_.emplace_back(); }

  // Fresh memory is undef, unless this gives it the origin of a poison.
  void poison_fresh_memory(uint32_t origin) { fresh_origin_ = origin; }
  void make_fresh(Object& object) const;
  Cell allocate(Storage storage, uint64_t size, uint64_t alignment, std::string_view name = {});
  void release(Object& object);
  size_t stack_height() const { return stack_.size(); }
  void pop_stack(size_t height);
  // Every later object lies at or above it.
  uint64_t next_address() const { return next_address_; }

  // It is the pointer's own object only if the ids agree.
  Object& slot(uint32_t id) { return objects_[id & kSlotMask]; }
  // Null if the object is forgotten, or there never was one.
  Object* find(const Cell& pointer);
  // Throws UndefinedBehavior unless the access is allowed.
  Region locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);

 private:
  static constexpr uint32_t kSlotMask = (1U << 24) - 1;

  uint32_t take_slot(Storage storage);
  Object* at_address(uint64_t address);
  [[noreturn]] void reject(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);

  std::vector<Object> objects_;
  std::vector<uint32_t> stack_;           // by address
  std::map<uint64_t, uint32_t> others_;   // by address
  std::vector<uint32_t> free_for_stack_;  // kept apart, so that a stale pointer still tells its kind
  std::deque<uint32_t> free_for_heap_;
  uint64_t next_address_ = uint64_t{1} << 32;
  uint64_t used_ = 0;
  uint64_t limit_;
  uint32_t fresh_origin_ = 0;
};

}  // namespace theriac::interp
