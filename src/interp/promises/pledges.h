// Holds the calls in progress to what they promise of themselves and of all that they call: `memory`,
// `nofree`, `nosync`, `willreturn`, `norecurse`, `nocallback` and `tail`, and what they promise of their
// results.
//
// A call that promises any such thing opens a *pledge*, which also owns the borrows of its arguments. Each
// pledge notes the innermost one that makes each promise, so no check has to walk the stack.
#pragma once

#include "interp/poison_history.h"
#include "interp/promises/borrows.h"
#include "interp/promises/unchecked.h"

namespace theriac::interp {

class Pledges : public FrameObserver {
 public:
  // The number of a pledge is one more than its index, and zero is none.
  struct Innermost {
    std::array<uint32_t, 2> confining{};  // indexed by Access: it forbids that to all but its arguments
    uint32_t write_only = 0;
    uint32_t without_effects = 0;
    uint32_t will_return = 0;
    uint32_t no_free = 0;
    uint32_t no_sync = 0;
    uint32_t no_recurse = 0;
    uint32_t no_callback = 0;
    uint32_t scoped = 0;
    uint32_t interrupt = 0;
  };
  struct Pledge {
    const CallTerms* terms = nullptr;  // null for an interrupt, or for the claim of a `noalias` result
    Innermost innermost;
    std::array<uint64_t, 2> watched_below{};
    Trace call;
    size_t depth = 0;            // of the stack, before the call
    uint64_t first_address = 0;  // the objects from here on are younger than the call
    uint64_t first_serial = 0;   // the borrows of the arguments have serials from here to `clock`
    uint64_t clock = 0;
    uint32_t first_borrow = 0;  // in the thread's list
    uint32_t claims = 0;        // how many pledges of results are open at this depth
    size_t first_hidden = 0;    // the caller's slots, in the memory's stack
    size_t end_of_hidden = 0;
    bool has_known_arguments = false;
    Cell returned;
    Cell freed;
    uint64_t size = 0;
    uint64_t alignment = 0;
    ByteSet written;
  };

  Pledges(const Module& module, Memory& memory, CallStack& stack, PoisonHistory& history, Borrows& borrows,
          Unchecked& unchecked);

  // Gives the arguments in the callee's registers their borrows.
  void open(const CallTerms& terms, const Site& site, Cell* registers, CallStack::Mark before);
  // The call returns, and that many pledges stay open. Unless this gives null, `claim` must follow once the
  // caller has the result.
  const CallTerms* close(uint32_t height, std::span<Cell> result);
  void claim(const CallTerms& terms, Cell& result);
  void unwind_to(uint32_t height) override;
  // What runs from here on, such as a signal handler, is no part of the calls in progress.
  void interrupt();

  void check_entry(const Code& code) {
    const std::span<const Frame> frames = stack_.frames();
    if (code.outermost_frame < frames.size() && frames[code.outermost_frame].code == &code)
      return check_recursion(code);
    code.outermost_frame = frames.size();
  }
  void check_access(Touch& touch, BorrowIndex borrow);
  void check_free(const Object& object);
  void check_io(std::string_view function) const;
  void check_callback() const;
  void check_synchronization() const;
  // `how` is such as "the program ends".
  void check_not_returning(std::string_view how) const;

  // No active borrow of this thread is later.
  uint64_t clock() const { return own().pledges.empty() ? 0 : own().pledges.back().clock; }
  // The innermost call with alias scopes, or null.
  const Pledge* scoped() const { return find(&Innermost::scoped); }

 private:
  struct OfThread {
    std::vector<Pledge> pledges;
    std::vector<BorrowIndex> borrows;
  };

  OfThread& own() const;
  const Pledge* find(uint32_t Innermost::* promise) const;
  Pledge& push();
  void pop(bool is_return, std::span<Cell> result);
  void publish();
  void note_promises(Pledge& pledge, uint32_t number);
  void note_arguments(Pledge& pledge, const Site& site, const Cell* registers);
  void set_hidden(const Pledge& pledge, bool is_hidden);
  void settle(Borrow& borrow, bool is_return);
  uint32_t denier(const Cell& pointer, BorrowIndex borrow, const Object& object, Access access);
  void check_recursion(const Code& code) const;
  void check_tail(const Touch& touch) const;
  void check_result(const Pledge& pledge, std::span<const Cell> result);
  void check_allocation(const Pledge& pledge, const Cell& result);
  [[noreturn]] void reject(const Pledge& pledge, const std::string& deed, std::string_view attribute) const;

  const Module& module_;
  Memory& memory_;
  CallStack& stack_;
  PoisonHistory& history_;
  Borrows& borrows_;
  Unchecked& unchecked_;
  mutable std::vector<OfThread> threads_;
};

}  // namespace theriac::interp
