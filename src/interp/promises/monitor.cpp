#include "interp/promises/monitor.h"

namespace theriac::interp {
namespace {

// C++ lets any threads use the standard streams at once, though libstdc++ sets their fields without a lock.
bool is_standard_stream(const Object& object) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog", "_ZSt4wcin",
                                       "_ZSt5wcout", "_ZSt5wcerr", "_ZSt5wclog"});
  return object.storage == Storage::kGlobal && object.name.starts_with("_ZSt") &&
         std::ranges::find(kNames, object.name) != kNames.end();
}

}  // namespace

Monitor::Monitor(const Module& module, Memory& memory, CallStack& stack, PoisonHistory& history)
    : unchecked(module),
      borrows(module, memory),
      pledges(module, memory, stack, history, borrows, unchecked),
      types(module, stack, unchecked),
      scopes(module, memory, stack, unchecked),
      invariants(memory, stack, types),
      races(memory, stack),
      memory_(memory),
      stack_(stack),
      noalias_(memory, stack, borrows) {
  memory.set_observer(*this);
}

void Monitor::check_aliasing(Touch& touch, BorrowIndex borrow) {
  const Object& object = touch.object;
  if ((object.watches & kShared) != 0 && !is_standard_stream(object)) races.check(touch);
  // A pointer from an integer may be based on any borrow that has been exposed.
  const bool is_in_doubt =
      borrow == Borrows::kStale ||
      (touch.pointer.object == 0 && (touch.pointer.borrow == 0 || object.exposed_borrows != 0));
  if ((object.watches & kBorrowed) != 0 && !is_in_doubt)
    noalias_.check(touch, borrow, races.is_active() ? borrows.clock() : pledges.clock());
  if (touch.terms.has_scopes()) scopes.check(touch, touch.terms, stack_.depth() - 1);
  if (object.base < stack_.watched_below(touch.access)) {
    const Pledges::Pledge* call = pledges.scoped();
    if (call != nullptr && object.base < call->first_address)
      scopes.check(touch, *call->terms->scoped, call->depth - 1);
  }
  types.check(touch);
}

void Monitor::observe(Touch& touch) {
  const BorrowIndex borrow = borrows.find(touch.pointer.provenance());
  if (borrow != 0 && borrow != Borrows::kStale) borrows.check(touch, borrow);
  // Reading a constant is no effect, and the runtime's objects stand for `errno` and inaccessible memory.
  if (!touch.object.is_program_data()) return;
  pledges.check_access(touch, borrow);
  if (touch.terms.is_invariant) invariants.check_invariant_load(touch);
  if (touch.is_write() && (touch.object.watches & kFrozen) != 0) invariants.check_write(touch);
  try {
    check_aliasing(touch, borrow);
  } catch (const UndefinedBehavior& conflict) {
    // An optimizer may load early what the program would not have loaded at all. Then only using the value is
    // an error.
    if (!touch.terms.may_be_speculated) throw;
    touch.spoils.push_back({touch.address(), touch.size, conflict.message});
  }
}

void Monitor::will_free(const Object& object) {
  pledges.check_free(object);
  if (races.is_active()) races.check_free(object);
}

void Monitor::collect_borrows() {
  if (!borrows.is_crowded()) return;
  size_t seen = memory_.objects().size();
  stack_.for_each_register([&](Cell& cell) {
    ++seen;
    if (cell.borrow != 0) cell.borrow = borrows.keep(cell.provenance());
  });
  for (const Object& object : memory_.objects()) {
    if (object.pointees == nullptr) continue;
    const std::span words(object.pointees, object.size / kPointerBytes);
    seen += words.size();
    for (Provenance& word : words) {
      if (word.borrow != 0) word.borrow = borrows.keep(word);
    }
  }
  seen += noalias_.sweep();
  borrows.sweep(seen);
}

}  // namespace theriac::interp
