// The program's memory: separate objects, at addresses that are never used twice.
//
// A pointer is an address and a provenance, which is the id of the object that it came from. An access is
// checked against that object alone, so a pointer that has strayed into a neighbor is still caught. A pointer
// made from an integer has no object, and may reach whichever live one is at its address, if that is
// *exposed*: if a pointer to it has been turned into an integer.
//
// The records of objects are reused. An id also counts the uses of its record, so that a stale pointer does
// not match the record's new object. That count wraps after 256 uses; the address then still fails the bounds
// check.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "interp/cell.h"

namespace theriac::interp {

enum class Storage : uint8_t {
  kStack,
  kMalloc,
  kNew,
  kNewArray,
  kSystem,  // what the system hands over for the program to use as it likes: a mapping, `argv` or `errno`
  kGlobal,
  kConstant,
  kRuntime,  // what the models of the library own, such as a `struct tm`
  kFunction,
  kExternal,  // a variable that the module only declares, or a FILE
};

constexpr bool is_heap(Storage storage) {
  return storage >= Storage::kMalloc && storage <= Storage::kNewArray;
}
constexpr bool has_known_size(Storage storage) {
  return storage != Storage::kFunction && storage != Storage::kExternal;
}

enum class Access : uint8_t { kRead, kWrite };

// Threads are numbered in the order of their creation, and the main one is zero.
using ThreadId = uint32_t;

// The reasons why each access to an object needs a closer look.
enum Watch : uint32_t {
  kBorrowed = 1 << 0,  // a `noalias` pointer to it is in use
  kShared = 1 << 1,    // another thread may reach it
  kFrozen = 1 << 2,    // a part of it is invariant
  kHidden = 1 << 3,    // it is a stack slot of a function that is in a `tail` call
  kPaged = 1 << 4,     // it is a mapping that forbids some accesses, or that follows its file
};

// Which store last wrote a byte, or zero: see promises/access_types.h.
using Stamp = uint16_t;

struct Object;

// What the memory needs from the checks that are built on it.
class MemoryObserver {
 public:
  virtual ~MemoryObserver() = default;
  // The instruction in progress, with its callers.
  virtual Trace trace() = 0;
  // The pointer has become an integer, or has lost its provenance in another way.
  virtual void expose(Provenance provenance) = 0;
  // Only for a heap block. It may throw UndefinedBehavior.
  virtual void will_free(const Object& object) = 0;
};

struct Object {
  void set_alive(bool is_alive) {
    alive = is_alive;
    readable = alive ? size : 0;
    writable = storage == Storage::kConstant ? 0 : readable;
  }
  // The address just past the end counts too.
  bool contains(uint64_t address) const { return address - base <= size; }
  // None of these checks its bounds. `read` and `write` take at most the bytes of one cell.
  Cell read(uint64_t offset, uint32_t count) const;
  void write(uint64_t offset, uint32_t count, const Cell& cell);
  void fill(uint64_t offset, uint64_t count, const Cell& byte);
  void copy(uint64_t offset, const Object& from, uint64_t from_offset, uint64_t count);
  void forget_pointers(uint64_t offset, uint64_t count);
  void expose_pointers(uint64_t offset, uint64_t count) const;
  // Sets the size. The bytes may hold anything.
  void make_room(uint64_t new_size);
  // These make the arrays of the same names.
  void keep_pointees();
  void keep_stamps();
  // Whether the program may change it, so that its accesses can get in each other's way.
  bool is_program_data() const { return storage <= Storage::kGlobal; }
  bool is_errno() const { return storage == Storage::kSystem && name == "errno"; }
  std::string description() const;

  uint32_t id = 0;  // the slot in the table, and above it a count of the slot's uses
  Storage storage = Storage::kStack;
  bool alive = false;     // false also for a stack slot outside its lifetime markers
  bool released = false;  // freed, or its function has returned
  bool is_exposed = false;
  uint32_t watches = 0;
  bool is_private = false;  // a stack slot that only loads and stores name
  uint64_t base = 0;
  uint64_t readable = 0;  // the size or zero, so that the bounds check also tests `alive`
  uint64_t writable = 0;  // the same, but also zero for a constant
  uint8_t* bytes = nullptr;
  uint8_t* unknown = nullptr;      // a mask for each byte
  Provenance* pointees = nullptr;  // for each aligned word; null until a pointer is stored
  Stamp* stamps = nullptr;         // for each byte; null until a store leaves one
  uint64_t size = 0;
  std::vector<uint64_t> buffer;  // holds `bytes` and `unknown`
  std::vector<Provenance> pointee_buffer;
  std::vector<Stamp> stamp_buffer;
  std::vector<uint32_t> origins;  // empty, or for each unknown byte what Cell::origin says
  std::string_view name;
  GlobalId function;
  uint32_t exclusive_borrows = 0;  // how many of its active borrows are `noalias`
  uint32_t exposed_borrows = 0;    // how many are exposed
  uint32_t no_free_borrows = 0;    // and how many are `nofree`
  // The borrow of every pointer to it that has been exposed. Nothing if there is none, or kSeveral.
  static constexpr uint32_t kSeveral = UINT32_MAX;
  std::optional<uint32_t> exposed_through;
  Trace allocated;  // of a heap block
  Trace freed;
  MemoryObserver* observer = nullptr;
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

  // Must be called before the first allocation.
  void set_observer(MemoryObserver& observer) { observer_ = &observer; }
  // Fresh memory is undef, unless this gives it the origin of a poison.
  void poison_fresh_memory(uint32_t origin) { fresh_origin_ = origin; }
  Cell allocate(Storage storage, uint64_t size, uint64_t alignment, std::string_view name = {});
  // For an object that is older than the run, at an address of the caller's choice. That must lie below the
  // limit which `reserve_below` has set before the first allocation.
  Cell allocate_at(Storage storage, uint64_t address, uint64_t size, std::string_view name);
  void reserve_below(uint64_t address) { next_address_ = address; }
  void release(Object& object);
  // These do nothing unless the pointer is to a stack slot. Starting makes the bytes fresh again.
  void start_lifetime(const Cell& pointer);
  void end_lifetime(const Cell& pointer);
  // The stack slots of the thread that is running.
  std::span<const uint32_t> stack() const { return stack_; }
  size_t stack_height() const { return stack_.size(); }
  void pop_stack(size_t height);
  void switch_thread(ThreadId from, ThreadId to);
  // From now on, all objects that a second thread could reach are watched.
  void share();
  uint64_t bytes_used() const { return used_; }
  // Released objects are among them.
  std::span<Object> objects() { return objects_; }
  // Every later object lies at or above it.
  uint64_t next_address() const { return next_address_; }

  // The record that an id names. If its own id differs, it has been reused for another object.
  Object& slot(uint32_t id) { return objects_[id & kSlotMask]; }
  // Null if the object is forgotten, or there never was one.
  Object* find(const Cell& pointer);
  // Null if the object is released.
  Object* live(uint32_t id) {
    Object& object = slot(id);
    return object.id == id && !object.released ? &object : nullptr;
  }
  // Throws UndefinedBehavior unless the access is allowed. A stack slot may be read outside its lifetime.
  Region locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);

 private:
  static constexpr uint32_t kSlotMask = (1U << 24) - 1;
  // No pointer survives a trip through 32 bits, and the lower addresses are free for labels.
  static constexpr uint64_t kFirstAddress = uint64_t{1} << 32;

  uint32_t take_slot(Storage storage);
  void make_fresh(Object& object) const;
  Object* stack_slot_at(const Cell& pointer);
  Object* in_stack(std::span<const uint32_t> stack, uint64_t address);
  Object* at_address(uint64_t address);
  [[noreturn]] void reject(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);

  std::vector<Object> objects_;
  std::vector<uint32_t> stack_;  // by address
  std::map<ThreadId, std::vector<uint32_t>> other_stacks_;
  std::map<uint64_t, uint32_t> others_;   // by address
  std::vector<uint32_t> free_for_stack_;  // kept apart, so that a stale pointer still tells its kind
  std::deque<uint32_t> free_for_heap_;
  uint64_t next_address_ = kFirstAddress;
  uint64_t used_ = 0;
  uint64_t limit_;
  uint32_t fresh_origin_ = 0;
  bool is_shared_ = false;
  MemoryObserver* observer_ = nullptr;
};

// "read of 4 bytes at offset 0 of the stack slot %x of 8 bytes".
std::string describe_access(Access access, uint64_t size, const Object& object, uint64_t address);
// Where a heap block was allocated, and where it was freed. Empty for any other object.
std::vector<Remark> history_of(const Object& object);

}  // namespace theriac::interp
