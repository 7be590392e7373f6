// Variadic arguments, laid out as the System V ABI of x86-64 would put them on the stack if it had no
// registers.
//
// Clang expands `va_arg` into code that reads the fields of a `va_list`, so those must be the real ones.
// `va_start` says that the registers are used up, and that code then takes every argument from the overflow
// area.
#pragma once

#include "base/small_vector.h"
#include "interp/memory_access.h"

namespace theriac::interp {

class Variadics {
 public:
  // The offset in a `va_list` of `overflow_arg_area`, the address of the next argument.
  static constexpr uint64_t kNextArgumentField = 8;
  // Each argument takes a multiple of this many bytes.
  static constexpr uint64_t kSlotBytes = 8;

  // Where an argument is in the area. That of a `byval` argument holds the copy, and has its type.
  struct Slot {
    uint64_t offset = 0;
    TypeId type;
  };
  // For the arguments from index `first` on.
  static SmallVector<Slot> slots(const Module& module, const Site& site, size_t first);

  Variadics(const Module& module, Memory& memory, MemoryAccess& access)
      : module_(module), memory_(memory), access_(access) {}

  // Copies the arguments from index `first` on into a new stack object, and returns its address.
  Cell pack(const Site& site, size_t first, const Cell* registers);
  void start(const Cell& list, const Cell& packed);
  void copy(const Cell& to_list, const Cell& from_list);
  void next(const Cell& list, TypeId type, Cell* out);

 private:
  const Module& module_;
  Memory& memory_;
  MemoryAccess& access_;
};

}  // namespace theriac::interp
