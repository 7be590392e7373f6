// The program's loads, stores and copies. Memory checks bounds, lifetime and alignment. This class adds the
// promises that the Monitor checks, the layouts of types, and the history of poison.
#pragma once

#include "compat/version.h"
#include "interp/layouts.h"
#include "interp/promises/monitor.h"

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
  MemoryAccess(Memory& memory, const CallStack& stack, Monitor& monitor, Layouts& layouts,
               PoisonHistory& history, bool poison_is_bitwise, LlvmVersion version)
      : memory_(memory),
        stack_(stack),
        monitor_(monitor),
        layouts_(layouts),
        history_(history),
        poison_is_bitwise_(poison_is_bitwise),
        version_(version) {}

  // These throw UndefinedBehavior unless the access is allowed. If a promise makes a read give poison, the
  // region is in a copy of the bytes.
  Region locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access,
                const AccessTerms& terms = kNoTerms);
  void load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out,
            const AccessTerms& terms = kNoTerms);
  void store(const Cell& pointer, Operand value, uint64_t alignment, const AccessTerms& terms = kNoTerms);
  void copy(const Cell& to, const Cell& from, uint64_t size, Overlap overlap,
            const AccessTerms& terms = kNoTerms);
  void fill(const Cell& to, const Cell& byte, uint64_t size, const AccessTerms& terms = kNoTerms);

  // These check nothing, as for the initializer of a constant.
  void read(Region region, const Layout& layout, Cell* out) const;
  void write(Region region, Operand value);
  // A `bitcast`, which the LangRef defines as a store and a load.
  void reinterpret(Operand from, TypeId type, Cell* out);

 private:
  void check_filling(Region region, const Layout& layout, Cell* cells);
  Region observe(Touch& touch);
  bool holds(const Cell& pointer, Operand value);

  Memory& memory_;
  const CallStack& stack_;
  Monitor& monitor_;
  Layouts& layouts_;
  PoisonHistory& history_;
  bool poison_is_bitwise_;
  LlvmVersion version_;
  // Two, since a function may compare what it reads.
  std::array<Object, 2> copies_;
  size_t copy_count_ = 0;
};

}  // namespace theriac::interp
