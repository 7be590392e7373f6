#include "interp/promises/pledges.h"

#include "interp/names.h"

namespace theriac::interp {
namespace {

// A loop may call an allocator forever. Only so many of its results are followed in one call of its caller.
constexpr uint32_t kMaxClaims = 64;

constexpr size_t index_of(Access access) { return static_cast<size_t>(access); }

}  // namespace

Pledges::Pledges(const Module& module, Memory& memory, CallStack& stack, PoisonHistory& history,
                 Borrows& borrows, Unchecked& unchecked)
    : module_(module),
      memory_(memory),
      stack_(stack),
      history_(history),
      borrows_(borrows),
      unchecked_(unchecked) {
  stack.set_observer(*this);
}

Pledges::OfThread& Pledges::own() const {
  if (stack_.thread() >= threads_.size()) threads_.resize(stack_.thread() + 1);
  return threads_[stack_.thread()];
}

const Pledges::Pledge* Pledges::find(uint32_t Innermost::* promise) const {
  const std::vector<Pledge>& pledges = own().pledges;
  const uint32_t number = pledges.empty() ? 0 : pledges.back().innermost.*promise;
  return number == 0 ? nullptr : &pledges[number - 1];
}

void Pledges::publish() {
  const std::vector<Pledge>& pledges = own().pledges;
  stack_.vigil() =
      pledges.empty() ? Vigil{} : Vigil{pledges.back().watched_below, static_cast<uint32_t>(pledges.size())};
}

Pledges::Pledge& Pledges::push() {
  OfThread& thread = own();
  Pledge& pledge = thread.pledges.emplace_back();
  if (thread.pledges.size() > 1) {
    const Pledge& outer = thread.pledges.end()[-2];
    pledge.innermost = outer.innermost;
    pledge.watched_below = outer.watched_below;
  }
  pledge.depth = stack_.depth();
  pledge.first_borrow = static_cast<uint32_t>(thread.borrows.size());
  pledge.clock = borrows_.clock();
  return pledge;
}

void Pledges::interrupt() {
  Pledge& pledge = push();
  pledge.innermost = {.interrupt = static_cast<uint32_t>(own().pledges.size())};
  pledge.watched_below = {};
  publish();
}

void Pledges::note_promises(Pledge& pledge, uint32_t number) {
  const CallTerms& terms = *pledge.terms;
  Innermost& innermost = pledge.innermost;
  const ModRef allowed = terms.memory.in(MemoryRegion::kOther);
  for (const Access access : {Access::kRead, Access::kWrite}) {
    if (!allows(allowed, access)) innermost.confining[index_of(access)] = number;
    // A call that may only write can read back what it has written, so its writes are watched too.
    if (!allows(allowed, access) || allowed == ModRef::kWrite || terms.scoped != nullptr)
      pledge.watched_below[index_of(access)] = pledge.first_address;
  }
  if (allowed == ModRef::kWrite) innermost.write_only = number;
  if (!may_write(allowed | terms.memory.in(MemoryRegion::kInaccessible))) innermost.without_effects = number;
  if (terms.has(Attribute::kWillReturn)) innermost.will_return = number;
  if (terms.has(Attribute::kNoFree)) innermost.no_free = number;
  if (terms.has(Attribute::kNoSync)) innermost.no_sync = number;
  if (terms.has(Attribute::kNoRecurse)) innermost.no_recurse = number;
  if (terms.has(Attribute::kNoCallback)) innermost.no_callback = number;
  if (terms.scoped != nullptr) innermost.scoped = number;
}

// The pledge keeps what the checks of the result need, since a library call has no frame that would.
void Pledges::note_arguments(Pledge& pledge, const Site& site, const Cell* registers) {
  const CallTerms& terms = *pledge.terms;
  const auto argument = [&](uint32_t index) {
    const bool has_cell = index < site.arguments.size() && site.arguments[index].cells != 0;
    return has_cell ? registers[site.arguments[index].to] : Cell::undef(kCellBits);
  };
  const auto number = [&](uint32_t index) { return argument(index).unknown == 0 ? argument(index).bits : 0; };
  if (terms.returned) pledge.returned = argument(*terms.returned);
  if (terms.freed_argument) pledge.freed = argument(*terms.freed_argument);
  if (terms.alignment_argument) pledge.alignment = number(*terms.alignment_argument);
  if (const SizeArguments sizes = terms.size_arguments) {
    const uint64_t count = sizes.element_count == SizeArguments::kAbsent ? 1 : number(sizes.element_count);
    if (__builtin_mul_overflow(number(sizes.element_size), count, &pledge.size)) pledge.size = UINT64_MAX;
  }
  pledge.has_known_arguments =
      terms.creates_no_poison && std::none_of(registers, registers + site.argument_cells,
                                              [](const Cell& cell) { return cell.unknown != 0; });
}

void Pledges::set_hidden(const Pledge& pledge, bool is_hidden) {
  const std::span<const uint32_t> slots = memory_.stack();
  for (size_t i = pledge.first_hidden; i < std::min(pledge.end_of_hidden, slots.size()); ++i) {
    uint32_t& watches = memory_.slot(slots[i]).watches;
    watches = is_hidden ? watches | kHidden : watches & ~kHidden;
  }
}

void Pledges::open(const CallTerms& terms, const Site& site, Cell* registers, CallStack::Mark before) {
  const Trace call = stack_.empty() ? Trace{terms.callee} : stack_.top().place().trace();
  Pledge& pledge = push();
  OfThread& thread = own();
  pledge.terms = &terms;
  pledge.call = call;
  pledge.first_address = before.next_address;
  pledge.first_serial = borrows_.clock() + 1;
  for (const Loan& loan : terms.loans) {
    Cell& argument = registers[site.arguments[loan.index].to];
    const Object* object =
        argument.object != 0 && argument.unknown == 0 ? memory_.live(argument.object) : nullptr;
    if (object == nullptr || !object->is_program_data()) continue;
    // The pledge has not yet noted its own promises, so these are the verdicts of the outer calls.
    const BorrowIndex parent = borrows_.find(argument.provenance());
    const std::array denied_by = {denier(argument, parent, *object, Access::kRead),
                                  denier(argument, parent, *object, Access::kWrite)};
    const BorrowIndex index = borrows_.lend(argument, loan, terms.callee, call);
    if (index == 0) continue;
    borrows_[index].denied_by = denied_by;
    thread.borrows.push_back(index);
  }
  pledge.clock = borrows_.clock();
  note_promises(pledge, static_cast<uint32_t>(thread.pledges.size()));
  note_arguments(pledge, site, registers);
  if (terms.is_tail) {
    pledge.first_hidden = stack_.top().stack_height;
    pledge.end_of_hidden = before.stack_height;
    set_hidden(pledge, true);
  }
  publish();
}

// What `initializes`, `dead_on_return` and `dead_on_unwind` do to the memory when the call ends.
void Pledges::settle(Borrow& borrow, bool is_return) {
  const Loan& loan = *borrow.loan;
  Object* object = memory_.live(borrow.object);
  if (object == nullptr) return;
  const auto clipped = [&](uint64_t first, uint64_t end) {
    first = std::clamp(first, object->base, object->base + object->size);
    return std::pair(first, std::clamp(end, first, object->base + object->size) - first);
  };
  for (const auto& [low, high] : loan.initializes) {
    const auto [first, count] = clipped(borrow.address + low, borrow.address + high);
    if (!is_return) break;
    borrow.written.for_each_missing(first, count, [&](uint64_t address, uint64_t size) {
      object->fill(address - object->base, size, Cell::undef(8));
    });
  }
  if (is_return ? loan.dead_on_return == 0 : !loan.is_dead_on_unwind) return;
  const bool is_sized = loan.dead_on_return != 0 && loan.dead_on_return != UINT64_MAX;
  const auto kill = [&](uint64_t address, uint64_t size) {
    const auto [first, count] = is_sized
                                    ? clipped(std::max(address, borrow.address),
                                              std::min(address + size, borrow.address + loan.dead_on_return))
                                    : clipped(address, address + size);
    if (loan.death == 0)
      loan.death = history_.create(borrows_.name_of(borrow) + " was written, and is " +
                                   (loan.dead_on_return != 0 ? "dead_on_return" : "dead_on_unwind"));
    object->fill(first - object->base, count, Cell::poisoned(loan.death, 8));
  };
  borrow.written.for_each_member(kill);
  if (!is_return && loan.written_on_entry != 0) kill(borrow.address, loan.written_on_entry);
}

void Pledges::pop(bool is_return, std::span<Cell> result) {
  OfThread& thread = own();
  const Pledge& pledge = thread.pledges.back();
  for (; thread.borrows.size() > pledge.first_borrow; thread.borrows.pop_back()) {
    Borrow& borrow = borrows_[thread.borrows.back()];
    if (borrow.loan != nullptr && borrow.loan->tracks_writes()) settle(borrow, is_return);
    borrows_.end(thread.borrows.back(), result);
  }
  set_hidden(pledge, false);
  thread.pledges.pop_back();
}

void Pledges::unwind_to(uint32_t height) {
  while (own().pledges.size() > height) pop(false, {});
  publish();
}

void Pledges::check_allocation(const Pledge& pledge, const Cell& result) {
  const CallTerms& terms = *pledge.terms;
  if (std::has_single_bit(pledge.alignment) && result.bits % pledge.alignment != 0)
    reject(pledge, "the result is not aligned to " + std::to_string(pledge.alignment), "allocalign");
  Object* object = memory_.find(result);
  if (object == nullptr || !has_known_size(object->storage)) return;
  const uint64_t offset = result.bits - object->base;
  if (pledge.size != 0 && (object->released || offset > object->size || pledge.size > object->size - offset))
    reject(pledge, "the result has fewer than " + std::to_string(pledge.size) + " bytes", "allocsize");
  if (terms.allocator == CallTerms::Allocator::kAllocates && object->base < pledge.first_address)
    unchecked_.add("`allockind`", pledge.call);
  if (pledge.size == 0) return;
  const auto is_zero = [&](const uint8_t* bytes) {
    return std::all_of(bytes + offset, bytes + offset + pledge.size, [](uint8_t byte) { return byte == 0; });
  };
  if (terms.returns_zeros && !(is_zero(object->bytes) && is_zero(object->unknown)))
    reject(pledge, "the result is not all zeros", "allockind");
  if (terms.returns_undef && object->is_program_data() && object->unknown[offset] == 0)
    object->fill(offset, pledge.size, Cell::undef(8));
}

void Pledges::check_result(const Pledge& pledge, std::span<const Cell> result) {
  const CallTerms& terms = *pledge.terms;
  if (terms.allocator == CallTerms::Allocator::kFrees && pledge.freed.object != 0 &&
      memory_.live(pledge.freed.object) != nullptr)
    unchecked_.add("`allockind`", pledge.call);
  if (result.empty()) return;
  if (pledge.has_known_arguments &&
      std::ranges::any_of(result, [](const Cell& cell) { return cell.unknown != 0; }))
    reject(pledge, "the result is undef or poison", "nocreateundeforpoison");
  if (result[0].unknown != 0) return;
  if (terms.returned && pledge.returned.unknown == 0 && pledge.returned.bits != result[0].bits)
    reject(pledge, "the result is not argument " + std::to_string(*terms.returned + 1), "returned");
  if (result[0].bits != 0 && (pledge.size != 0 || pledge.alignment != 0)) check_allocation(pledge, result[0]);
}

const CallTerms* Pledges::close(uint32_t height, std::span<Cell> result) {
  const CallTerms* claimant = nullptr;
  for (const std::vector<Pledge>& pledges = own().pledges; pledges.size() > height; pop(true, result)) {
    const Pledge& pledge = pledges.back();
    if (pledge.terms == nullptr) continue;
    check_result(pledge, result);
    if (!pledge.terms->returns_noalias || result.size() != 1 || result[0].object == 0) continue;
    // A new object needs no watching, which spares every wrapper of `malloc`.
    const Object* object = memory_.live(result[0].object);
    if (object != nullptr && object->is_program_data() && object->base < pledge.first_address)
      claimant = pledge.terms;
  }
  publish();
  return claimant;
}

void Pledges::claim(const CallTerms& terms, Cell& result) {
  OfThread& thread = own();
  const bool has_sibling = !thread.pledges.empty() && thread.pledges.back().depth == stack_.depth();
  const uint32_t claims = has_sibling ? thread.pledges.back().claims : 0;
  if (claims == kMaxClaims || result.unknown != 0 || memory_.live(result.object) == nullptr) return;
  Pledge& pledge = push();
  pledge.claims = claims + 1;
  if (const BorrowIndex index = borrows_.lend_result(result, terms.callee, stack_.here().trace()))
    thread.borrows.push_back(index);
  pledge.clock = borrows_.clock();
  publish();
}

void Pledges::reject(const Pledge& pledge, const std::string& deed, std::string_view attribute) const {
  throw UndefinedBehavior{deed + ", which the " + std::string(attribute) + " attribute of " +
                              function_text(module_, pledge.terms->callee) + " forbids",
                          0,
                          {{"this call makes the promise", pledge.call}}};
}

// The number of the pledge whose `memory` attribute forbids the access, or zero. What a pledge forbids to its
// own arguments is a matter for their borrows.
uint32_t Pledges::denier(const Cell& pointer, BorrowIndex borrow, const Object& object, Access access) {
  const std::vector<Pledge>& pledges = own().pledges;
  const uint32_t number = pledges.empty() ? 0 : pledges.back().innermost.confining[index_of(access)];
  if (number == 0) return 0;
  const Pledge& pledge = pledges[number - 1];
  if (object.base >= pledge.first_address) return 0;
  if (object.is_errno() && allows(pledge.terms->memory.in(MemoryRegion::kErrno), access)) return 0;
  if (pointer.object == 0 || borrow == Borrows::kStale || pledge.terms->has_pointer_vector)
    return allows(pledge.terms->memory.in(MemoryRegion::kArgument), access) ? 0 : number;
  const Borrow& argument = borrows_[borrows_.as_of(borrow, pledge.clock)];
  return argument.serial >= pledge.first_serial ? argument.denied_by[index_of(access)] : number;
}

// Another thread or a signal handler may reach the slot, and then finds no such pledge.
void Pledges::check_tail(const Touch& touch) const {
  const std::vector<Pledge>& pledges = own().pledges;
  const std::span<const uint32_t> slots = memory_.stack();
  const auto position = static_cast<size_t>(std::ranges::find(slots, touch.object.id) - slots.begin());
  for (size_t i = pledges.empty() ? 0 : pledges.back().innermost.interrupt; i < pledges.size(); ++i) {
    if (position >= pledges[i].first_hidden && position < pledges[i].end_of_hidden)
      throw UndefinedBehavior{touch.description() + ", which belongs to the caller of a tail call",
                              0,
                              {{"this call promises not to reach its caller's slots", pledges[i].call}}};
  }
}

void Pledges::check_access(Touch& touch, BorrowIndex borrow) {
  if ((touch.object.watches & kHidden) != 0) check_tail(touch);
  // Reading what never changes is no effect.
  if (touch.object.base >= stack_.watched_below(touch.access) || touch.terms.is_invariant) return;
  std::vector<Pledge>& pledges = own().pledges;
  if (const uint32_t number = denier(touch.pointer, borrow, touch.object, touch.access)) {
    const Pledge& pledge = pledges[number - 1];
    if (touch.is_write() || !may_write(pledge.terms->memory.in(MemoryRegion::kOther)))
      reject(pledge, (touch.is_write() ? "write to " : "read of ") + touch.object.description(), "memory");
    pledge.written.for_each_missing(touch.address(), touch.size, [&](uint64_t address, uint64_t size) {
      touch.spoils.push_back({address, size,
                              "the memory attribute of " + function_text(module_, pledge.terms->callee) +
                                  " lets it read only what it has written"});
    });
  }
  uint32_t number = touch.is_write() ? pledges.back().innermost.write_only : 0;
  while (number != 0 && pledges[number - 1].written.add(touch.address(), touch.size))
    number = number > 1 ? pledges[number - 2].innermost.write_only : 0;
}

void Pledges::check_free(const Object& object) {
  for (const auto& [promise, attribute] :
       {std::pair(&Innermost::no_free, "nofree"), {&Innermost::without_effects, "memory"}}) {
    const Pledge* pledge = find(promise);
    if (pledge != nullptr && object.base < pledge->first_address)
      reject(*pledge, "free of " + object.description(), attribute);
  }
  for (uint32_t i = 0; object.no_free_borrows != 0 && i < own().borrows.size(); ++i) {
    const Borrow& borrow = borrows_[own().borrows[i]];
    if (borrow.object == object.id && borrow.loan != nullptr && borrow.loan->no_free)
      throw UndefinedBehavior{
          "free of " + object.description() + ", though " + borrows_.name_of(borrow) + " is nofree",
          0,
          {{"this call makes the promise", borrow.origin}}};
  }
}

void Pledges::check_io(std::string_view function) const {
  if (const Pledge* pledge = find(&Innermost::without_effects))
    reject(*pledge, "call of @" + std::string(function), "memory");
}

void Pledges::check_callback() const {
  if (const Pledge* pledge = find(&Innermost::no_callback))
    reject(*pledge, "call back into the program", "nocallback");
}

void Pledges::check_synchronization() const {
  if (const Pledge* pledge = find(&Innermost::no_sync)) reject(*pledge, "synchronization", "nosync");
}

void Pledges::check_not_returning(std::string_view how) const {
  if (const Pledge* pledge = find(&Innermost::will_return)) reject(*pledge, std::string(how), "willreturn");
}

// The function is already in progress, so every call from its frame up to here is in a cycle.
void Pledges::check_recursion(const Code& code) const {
  const Pledge* pledge = find(&Innermost::no_recurse);
  if (pledge == nullptr || code.outermost_frame > pledge->depth) return;
  const Pledge* interrupt = find(&Innermost::interrupt);
  if (interrupt == nullptr || code.outermost_frame >= interrupt->depth)
    reject(*pledge, "recursive call of " + function_text(module_, code.fn->id()), "norecurse");
}

}  // namespace theriac::interp
