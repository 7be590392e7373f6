// Checks that memory stays as it is once `!invariant.load`, a constant `!tbaa` tag or `llvm.invariant.start`
// has said that it will.
#pragma once

#include "interp/promises/access_types.h"
#include "interp/promises/witnesses.h"

namespace theriac::interp {

class Invariants {
 public:
  Invariants(Memory& memory, const CallStack& stack, const AccessTypes& types)
      : memory_(memory), stack_(stack), types_(types) {}

  // The intrinsics. A size beyond the object stands for all the rest of it.
  Cell start(const Cell& pointer, uint64_t size);
  void end(const Cell& token, const Cell& pointer, uint64_t size);
  void check_invariant_load(const Touch& touch);
  void check_write(const Touch& touch);

 private:
  struct Witness {
    friend bool operator==(const Witness&, const Witness&) = default;

    uint32_t object = 0;
    uint64_t token = 0;  // zero for a load
    Trace trace;
  };

  Object* clip(const Cell& pointer, uint64_t& size);
  void freeze(Object& object, uint64_t address, uint64_t size, uint64_t token);

  Memory& memory_;
  const CallStack& stack_;
  const AccessTypes& types_;
  Witnesses<Witness> witnesses_;
  uint64_t tokens_ = 0;
};

}  // namespace theriac::interp
