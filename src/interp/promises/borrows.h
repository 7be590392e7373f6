// Which argument a pointer is *based* on.
//
// When a call promises something about a pointer argument, such as `noalias`, `readonly` or `captures(none)`,
// the callee gets a copy with a new *borrow*, which every pointer that is derived from it inherits. The
// borrows of an object form a tree, as in Villani's Tree Borrows, though the rules here are the LangRef's:
//
//   call @f(ptr noalias %p)        the object ── borrow 1: noalias ── borrow 2: readonly
//     call @g(ptr readonly %p)
//
// A borrow is *active* until its call ends. After that only what `captures` has taken away still matters.
// Borrows that no pointer needs any more are collected. A pointer that the library held meanwhile is then
// *stale*, and gets the benefit of every doubt.
#pragma once

#include <array>

#include "interp/promises/terms.h"
#include "interp/promises/witnesses.h"

namespace theriac::interp {

// An index in the table. Zero is the root of every tree.
using BorrowIndex = uint32_t;

struct Borrow {
  enum class Kind : uint8_t {
    kArgument,
    kResult,  // of a `noalias` call; it is active until the caller returns
    kStored,  // by a store with `!captures`
    kRange,   // of a constant with `inrange`
  };

  uint32_t object = 0;  // zero if the entry is free
  uint8_t generation = 0;
  Kind kind = Kind::kArgument;
  bool is_active = false;
  bool is_exclusive = false;
  bool is_exposed = false;
  bool is_marked = false;
  uint8_t kept = Captures::kAll;  // what is left of the pointer once the borrow has ended
  uint64_t serial = 0;            // rises with time

  BorrowIndex parent = 0;
  BorrowIndex jump = 0;  // a farther ancestor, as in Myers's skew-binary lists
  BorrowIndex heir = 0;  // once the borrow no longer matters, an ancestor that stands for it
  uint32_t depth = 0;

  // These sum up the borrow and its ancestors, so that most accesses look at only one entry.
  BorrowIndex exclusive = 0;  // the nearest that is `noalias`
  BorrowIndex tracker = 0;    // the nearest that keeps `written`
  ModRef surely_allowed = ModRef::kReadWrite;
  uint8_t surely_kept = Captures::kAll;
  bool may_hide_reads = false;
  bool may_expose = true;
  // Indexed by Access: the number of a pledge whose `memory` attribute forbids it, or zero.
  std::array<uint32_t, 2> denied_by{};

  const Loan* loan = nullptr;
  GlobalId callee;
  Trace origin;          // the call or the store
  uint64_t address = 0;  // of the argument, or the start of the range
  uint64_t size = 0;     // of the range
  ByteSet written;
};

class Borrows {
 public:
  static constexpr BorrowIndex kStale = UINT32_MAX;

  Borrows(const Module& module, Memory& memory) : module_(module), memory_(memory) {}

  Borrow& operator[](BorrowIndex index) { return table_[index]; }
  uint64_t clock() const { return clock_; }

  // These give the pointer a new borrow. It must have an object.
  BorrowIndex lend(Cell& pointer, const Loan& loan, GlobalId callee, Trace call);
  BorrowIndex lend_result(Cell& pointer, GlobalId callee, Trace call);
  void restrict_stored(Cell& pointer, uint8_t kept, Trace store);
  void restrict_range(Cell& pointer, int64_t low, int64_t high);
  // Also gives the pointers in the result what `captures` lets them keep.
  void end(BorrowIndex index, std::span<Cell> result);

  // The nearest borrow of the pointer that still matters, or kStale.
  BorrowIndex find(Provenance provenance);
  // The nearest, itself included, that began no later than that time.
  BorrowIndex as_of(BorrowIndex index, uint64_t time) const;
  // The nearest that is active and `noalias`.
  BorrowIndex exclusive_of(BorrowIndex index) const;

  void check(Touch& touch, BorrowIndex index);
  // For a pointer that is compared, or turned into an integer.
  void check_address(const Cell& pointer);
  void expose(Provenance provenance);
  // "argument 2 of @f".
  std::string name_of(const Borrow& borrow) const;

  bool is_crowded() const { return table_.size() - free_.size() > room_; }
  // A collection calls `keep` for each pointer, and stores what it returns. Then it calls `sweep`.
  uint32_t keep(Provenance provenance);
  void mark(BorrowIndex index);
  void sweep(size_t pointers_seen);

 private:
  static constexpr size_t kLeastRoom = 4096;

  BorrowIndex create(Cell& pointer, Borrow::Kind kind, Trace origin);
  void activate(BorrowIndex index, bool is_exclusive);
  static void take_away(Borrow& borrow, uint8_t kept);
  void pass_out(BorrowIndex index, Cell& pointer);
  uint32_t id_of(BorrowIndex index) const;
  BorrowIndex heir_of(BorrowIndex index);
  void track(Touch& touch, BorrowIndex index);
  [[noreturn]] void reject(const Touch& touch, const Borrow& borrow) const;
  Remark promise_of(const Borrow& borrow) const;

  const Module& module_;
  Memory& memory_;
  std::vector<Borrow> table_{1};
  std::vector<BorrowIndex> free_;
  size_t room_ = kLeastRoom;
  uint64_t clock_ = 0;
};

constexpr ModRef needed_for(Access access) {
  return access == Access::kRead ? ModRef::kRead : ModRef::kWrite;
}
constexpr bool allows(ModRef allowed, Access access) {
  return (allowed & needed_for(access)) != ModRef::kNone;
}

}  // namespace theriac::interp
