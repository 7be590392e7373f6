// Shows each access of the program to the checks that want to see it, and owns those checks.
#pragma once

#include <functional>

#include "interp/promises/alias_scopes.h"
#include "interp/promises/invariants.h"
#include "interp/promises/noalias.h"
#include "interp/promises/pledges.h"
#include "interp/promises/races.h"

namespace theriac::interp {

class Monitor : public MemoryObserver {
 public:
  Monitor(const Module& module, Memory& memory, CallStack& stack, PoisonHistory& history);

  // Throws UndefinedBehavior if the access breaks a promise, or adds to its spoils.
  void observe(Touch& touch);
  // May be called only between instructions, when every pointer of the program is in a register or in memory.
  void collect_borrows();

  Trace trace() override { return stack_.trace(); }
  void expose(Provenance provenance) override { borrows.expose(provenance); }
  void will_free(const Object& object) override;

  Unchecked unchecked;
  Borrows borrows;
  Pledges pledges;
  AccessTypes types;
  AliasScopes scopes;
  Invariants invariants;
  Races races;
  // Sees each access to an object that is `kPaged` before any other check does.
  std::function<void(const Touch&)> check_pages;

 private:
  BorrowIndex borrow_of(const Touch& touch);
  void check_aliasing(Touch& touch, BorrowIndex borrow);

  Memory& memory_;
  CallStack& stack_;
  NoAlias noalias_;
};

}  // namespace theriac::interp
