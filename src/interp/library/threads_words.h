// The state of a lock or the like, which is kept in the program's own object. So a static initializer works,
// and using an object that is freed or was never initialized is found like any other such access.
#pragma once

#include "interp/library/library.h"

namespace theriac::interp {

class Words {
 public:
  // The object is the argument at that index.
  Words(const Call& call, size_t index) : machine_(call.library.machine), address_(call[index]) {}

  uint64_t address() const { return address_.bits; }
  // These accesses are the library's own, and race with nothing.
  uint32_t get(uint64_t offset, uint32_t size = kIntBytes) const {
    const Region region = locate(offset, size);
    return static_cast<uint32_t>(
        known(region.object->read(region.offset, size), "the state of the object is"));
  }
  void set(uint64_t offset, uint32_t value, uint32_t size = kIntBytes) const {
    const Region region = locate(offset, size);
    region.object->write(region.offset, size, {value});
  }
  // Every operation on the object begins with this.
  void begin() const {
    machine_.monitor().pledges.check_synchronization();
    machine_.scheduler().offer_turn();
  }
  void acquire(uint64_t offset = 0) const { machine_.monitor().races.acquire(address_.plus(offset)); }
  void release(uint64_t offset = 0) const { machine_.monitor().races.release(address_.plus(offset)); }
  uint32_t wake(uint32_t limit = UINT32_MAX) const { return machine_.scheduler().wake(address(), limit); }
  // What the object's fields hold for the running thread. It is never zero.
  uint32_t self() const { return machine_.stack().thread() + 1; }

 private:
  Region locate(uint64_t offset, uint32_t size) const {
    return machine_.memory().locate(address_.plus(offset), size, kUnaligned, Access::kWrite);
  }

  Machine& machine_;
  Cell address_;
};

}  // namespace theriac::interp
