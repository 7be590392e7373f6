// The program's loads, stores and copies. Memory checks bounds, lifetime and alignment. This class adds the
// `memory` attributes of the calls in progress, the layouts of types, and the history of poison.
#pragma once

#include "compat/version.h"
#include "interp/call_stack.h"
#include "interp/layouts.h"
#include "interp/poison_history.h"

namespace theriac::interp {

enum class Overlap : uint8_t {
  kAllowed,
  kOnlyExact,  // the source and the destination are the same bytes, or disjoint
};

inline constexpr uint64_t kUnaligned = 1;

class MemoryAccess {
 public:
  // Unless poison is bitwise, one poison bit in memory spoils the whole lane that is loaded, if that is not
  // of a byte type. The version says what a load does with the bits that fill up its last byte.
  MemoryAccess(Memory& memory, const CallStack& stack, Layouts& layouts, PoisonHistory& history,
               bool poison_is_bitwise, LlvmVersion version)
      : memory_(memory),
        stack_(stack),
        layouts_(layouts),
        history_(history),
        poison_is_bitwise_(poison_is_bitwise),
        version_(version) {}

  // These throw UndefinedBehavior unless the access is allowed.
  Region locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);
  void load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out);
  void store(const Cell& pointer, Operand value, uint64_t alignment);
  void copy(const Cell& to, const Cell& from, uint64_t size, Overlap overlap);
  void fill(const Cell& to, const Cell& byte, uint64_t size);

  // Writes without any check, as for the initializer of a constant.
  void write(Region region, Operand value);
  // A `bitcast`, which the LangRef defines as a store and a load.
  void reinterpret(Operand from, TypeId type, Cell* out);

 private:
  void read(Region region, const Layout& layout, Cell* out) const;
  void check_filling(Region region, const Layout& layout, Cell* cells);
  void check_confinement(const Object& object, Access access);
  bool may_be_argument(const Frame& frame, const Object& object);

  Memory& memory_;
  const CallStack& stack_;
  Layouts& layouts_;
  PoisonHistory& history_;
  bool poison_is_bitwise_;
  LlvmVersion version_;
};

}  // namespace theriac::interp
