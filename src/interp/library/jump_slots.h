// After `longjmp`, a local variable that has changed since `setjmp` is indeterminate, unless it is volatile.
// An optimizer relies on that when it keeps the variable in a register, so the changed bytes become poison.
//
// That concerns the stack slots that an optimizer can promote: those whose address goes only to plain
// accesses.
#pragma once

#include "interp/library/library.h"

namespace theriac::interp {

class JumpSlots {
 public:
  explicit JumpSlots(Library& library) : machine_(library.machine) {}

  // Both are about the innermost frame, and the `jmp_buf` at that address.
  void remember(uint64_t buffer);
  void poison_changes(uint64_t buffer);

 private:
  struct Slot {
    uint32_t object = 0;
    std::vector<uint8_t> bytes;
    std::vector<uint8_t> unknown;
  };
  struct Snapshot {
    size_t depth = 0;
    std::vector<Slot> slots;
  };
  // By the serial number of the frame, and the buffer.
  using Snapshots = std::map<std::pair<uint64_t, uint64_t>, Snapshot>;

  const std::vector<const Op*>& promotable_slots(const Code& code);
  Snapshots& live_snapshots();

  Machine& machine_;
  std::map<const Code*, std::vector<const Op*>> promotable_;
  std::map<ThreadId, Snapshots> snapshots_;
};

}  // namespace theriac::interp
