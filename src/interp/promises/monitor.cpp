#include "interp/promises/monitor.h"

namespace theriac::interp {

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
  if ((object.watches & kShared) != 0) races.check(touch);
  if ((object.watches & kBorrowed) != 0 && borrow != Borrows::kStale)
    noalias_.check(touch, borrow, races.is_active() ? borrows.clock() : pledges.clock());
  if (touch.terms.has_scopes()) scopes.check(touch, touch.terms, stack_.depth() - 1);
  if (object.base < stack_.watched_below(touch.access)) {
    const Pledges::Pledge* call = pledges.scoped();
    if (call != nullptr && object.base < call->first_address)
      scopes.check(touch, *call->terms->scoped, call->depth - 1);
  }
  types.check(touch);
}

// A pointer from an integer may be based on any pointer that has been exposed. If those differ, it is in
// doubt like a stale one.
BorrowIndex Monitor::borrow_of(const Touch& touch) {
  if (touch.pointer.object != 0) return borrows.find(touch.pointer.provenance());
  const Object& object = touch.object;
  if (touch.pointer.borrow != Provenance::kFromInteger || !object.exposed_through) return Borrows::kStale;
  if (object.exposed_through != Object::kSeveral) return borrows.find({object.id, *object.exposed_through});
  return object.exposed_borrows == 0 ? 0 : Borrows::kStale;
}

void Monitor::observe(Touch& touch) {
  if ((touch.object.watches & kPaged) != 0) check_pages(touch);
  const BorrowIndex borrow = borrow_of(touch);
  if (borrow != 0 && borrow != Borrows::kStale) borrows.check(touch, borrow);
  // Reading a constant is no effect, and the runtime's objects stand for inaccessible memory.
  if (!touch.object.is_program_data()) return;
  pledges.check_access(touch, borrow);
  if (touch.terms.is_invariant) {
    invariants.check_invariant_load(touch);
    unchecked.add("what other functions wrote before an invariant load", stack_.here().trace());
  }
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
  for (Object& object : memory_.objects()) {
    if (object.exposed_through && object.exposed_through != Object::kSeveral)
      object.exposed_through = borrows.keep({object.id, *object.exposed_through});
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
