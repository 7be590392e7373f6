// Checks `noalias`. Two accesses to one byte conflict if one writes, and a `noalias` borrow *separates* them:
// it was active at both, and exactly one of them is based on it.
//
// Accesses that do not conflict are on the same side of every such borrow. So a byte needs to remember only
// its last write and the few reads since then that differ, however deep the calls are.
#pragma once

#include "interp/call_stack.h"
#include "interp/promises/borrows.h"

namespace theriac::interp {

class NoAlias {
 public:
  NoAlias(Memory& memory, const CallStack& stack, Borrows& borrows)
      : memory_(memory), stack_(stack), borrows_(borrows) {}

  // `time` is a reading of the borrows' clock that no active borrow is later than.
  void check(const Touch& touch, BorrowIndex index, uint64_t time);
  // Forgets the objects that are no longer borrowed, and marks the borrows of the others' witnesses.
  // Returns a measure of the work.
  size_t sweep();

 private:
  struct Witness {
    friend bool operator==(const Witness&, const Witness&) = default;

    uint64_t time = 0;
    uint32_t object = 0;
    BorrowIndex borrow = 0;
    Trace trace;
    bool is_write = false;
  };

  BorrowIndex separator(const Witness& earlier, const Witness& later);
  bool result_separates(const Borrow& result, const Witness& earlier, const Witness& later);
  [[noreturn]] void reject(const Touch& touch, const Witness& earlier, const Witness& later,
                           BorrowIndex index);

  Memory& memory_;
  const CallStack& stack_;
  Borrows& borrows_;
  Witnesses<Witness> witnesses_;
};

}  // namespace theriac::interp
