#include "interp/promises/borrows.h"

#include "interp/names.h"

namespace theriac::interp {
namespace {

// The id in a pointer is an index, and below it a count of the entry's uses.
constexpr uint32_t kGenerationBits = 8;
constexpr size_t kMaxBorrows = size_t{1} << (32 - kGenerationBits);

ModRef allowed_by_captures(uint8_t kept) {
  if ((kept & Captures::kProvenance) == Captures::kProvenance) return ModRef::kReadWrite;
  return (kept & Captures::kReadProvenance) != 0 ? ModRef::kRead : ModRef::kNone;
}

// A read that `writeonly` rules out is no error, since it only gives poison.
ModRef allowed_by(const Borrow& borrow) {
  if (!borrow.is_active) return allowed_by_captures(borrow.kept);
  return borrow.loan == nullptr || may_write(borrow.loan->allowed) ? ModRef::kReadWrite
                                                                   : borrow.loan->allowed;
}

bool matters(const Borrow& borrow) { return borrow.is_active || borrow.kept != Captures::kAll; }

}  // namespace

uint32_t Borrows::id_of(BorrowIndex index) const {
  return index << kGenerationBits | table_[index].generation;
}

BorrowIndex Borrows::heir_of(BorrowIndex index) {
  BorrowIndex heir = index;
  while (heir != 0 && !matters(table_[heir])) heir = table_[heir].heir;
  while (index != heir) index = std::exchange(table_[index].heir, heir);
  return heir;
}

BorrowIndex Borrows::find(Provenance provenance) {
  const BorrowIndex index = provenance.borrow >> kGenerationBits;
  if (index == 0) return 0;
  if (table_[index].object != provenance.object || id_of(index) != provenance.borrow) return kStale;
  return heir_of(index);
}

BorrowIndex Borrows::as_of(BorrowIndex index, uint64_t time) const {
  while (table_[index].serial > time) {
    const Borrow& borrow = table_[index];
    index = table_[borrow.jump].serial > time ? borrow.jump : borrow.parent;
  }
  return index;
}

BorrowIndex Borrows::exclusive_of(BorrowIndex index) const {
  for (index = table_[index].exclusive; index != 0 && !table_[index].is_active;)
    index = table_[table_[index].parent].exclusive;
  return index;
}

// A stale pointer stays stale, and gives zero.
BorrowIndex Borrows::create(Cell& pointer, Borrow::Kind kind, Trace origin) {
  assert(pointer.object != 0);
  const BorrowIndex parent_index = find(pointer.provenance());
  if (parent_index == kStale) return 0;
  if (free_.empty()) {
    if (table_.size() == kMaxBorrows) throw Failure{"the program has too many pointers with promises"};
    free_.push_back(static_cast<BorrowIndex>(table_.size()));
    table_.emplace_back();
  }
  const BorrowIndex index = free_.back();
  free_.pop_back();
  const Borrow& parent = table_[parent_index];
  const Borrow& far = table_[parent.jump];
  const bool joins_jumps = parent.depth - far.depth == far.depth - table_[far.jump].depth;
  table_[index] = {.object = pointer.object,
                   .generation = table_[index].generation,
                   .kind = kind,
                   .serial = ++clock_,
                   .parent = parent_index,
                   .jump = joins_jumps ? far.jump : parent_index,
                   .heir = parent_index,
                   .depth = parent.depth + 1,
                   .exclusive = parent.exclusive,
                   .tracker = parent.tracker,
                   .surely_allowed = parent.surely_allowed,
                   .surely_kept = parent.surely_kept,
                   .may_hide_reads = parent.may_hide_reads,
                   .may_expose = parent.may_expose,
                   .origin = origin,
                   .address = pointer.bits};
  pointer.borrow = id_of(index);
  return index;
}

void Borrows::activate(BorrowIndex index, bool is_exclusive) {
  Borrow& borrow = table_[index];
  borrow.is_active = true;
  if (!is_exclusive) return;
  borrow.is_exclusive = true;
  borrow.exclusive = index;
  Object& object = memory_.slot(borrow.object);
  ++object.exclusive_borrows;
  object.watches |= kBorrowed;
}

BorrowIndex Borrows::lend(Cell& pointer, const Loan& loan, GlobalId callee, Trace call) {
  const BorrowIndex index = create(pointer, Borrow::Kind::kArgument, call);
  if (index == 0) return 0;
  activate(index, loan.is_exclusive);
  Borrow& borrow = table_[index];
  borrow.loan = &loan;
  borrow.callee = callee;
  borrow.surely_allowed &= allowed_by(borrow);
  borrow.may_hide_reads |= loan.hides_reads();
  borrow.may_expose &= (loan.captures.elsewhere & Captures::kProvenance) != 0;
  if (loan.tracks_writes()) borrow.tracker = index;
  if (loan.no_free) ++memory_.slot(borrow.object).no_free_borrows;
  return index;
}

BorrowIndex Borrows::lend_result(Cell& pointer, GlobalId callee, Trace call) {
  const BorrowIndex index = create(pointer, Borrow::Kind::kResult, call);
  if (index == 0) return 0;
  activate(index, true);
  table_[index].callee = callee;
  return index;
}

// A borrow that takes no more than its ancestors have taken does not matter, so chains stay short.
void Borrows::take_away(Borrow& borrow, uint8_t kept) {
  if ((borrow.surely_kept & ~kept) == 0) return;
  borrow.kept = kept;
  borrow.surely_kept &= kept;
  borrow.surely_allowed &= allowed_by_captures(kept);
  borrow.may_expose &= (kept & Captures::kProvenance) != 0;
}

void Borrows::restrict_stored(Cell& pointer, uint8_t kept, Trace store) {
  if (const BorrowIndex index = create(pointer, Borrow::Kind::kStored, store)) take_away(table_[index], kept);
}

void Borrows::restrict_range(Cell& pointer, int64_t low, int64_t high) {
  const BorrowIndex index = create(pointer, Borrow::Kind::kRange, {});
  if (index == 0) return;
  activate(index, false);
  table_[index].address += low;
  table_[index].size = high - low;
}

// The result may keep more of an argument than any other copy does, so it is moved out from under that
// borrow.
void Borrows::pass_out(BorrowIndex index, Cell& pointer) {
  const BorrowIndex own = find(pointer.provenance());
  if (own == kStale || as_of(own, table_[index].serial) != index) return;
  const Captures captures = table_[index].loan->captures;
  uint8_t kept = captures.in_result | captures.elsewhere;
  BorrowIndex culprit = index;
  for (BorrowIndex inner = own; inner != index; inner = table_[inner].parent) {
    if ((kept & ~table_[inner].kept) != 0) culprit = inner;
    kept &= table_[inner].kept;
  }
  pointer.borrow = id_of(table_[index].parent);
  if (kept == Captures::kAll) return;
  const BorrowIndex rest = create(pointer, table_[culprit].kind, table_[culprit].origin);
  table_[rest].loan = table_[culprit].loan;
  table_[rest].callee = table_[culprit].callee;
  take_away(table_[rest], kept);
}

void Borrows::end(BorrowIndex index, std::span<Cell> result) {
  const Captures captures = table_[index].loan != nullptr ? table_[index].loan->captures : Captures{};
  for (Cell& cell : result) {
    if (cell.object == table_[index].object && (captures.in_result & ~captures.elsewhere) != 0)
      pass_out(index, cell);
  }
  Borrow& borrow = table_[index];
  borrow.is_active = false;
  borrow.written.clear();
  take_away(borrow, captures.elsewhere);
  Object* object = memory_.live(borrow.object);
  if (object == nullptr) return;
  if (borrow.loan != nullptr && borrow.loan->no_free) --object->no_free_borrows;
  if (borrow.is_exposed) --object->exposed_borrows;
  if (borrow.is_exclusive && --object->exclusive_borrows == 0) object->watches &= ~kBorrowed;
}

std::string Borrows::name_of(const Borrow& borrow) const {
  if (borrow.kind == Borrow::Kind::kStored) return "a stored pointer";
  const std::string part =
      borrow.loan != nullptr ? "argument " + std::to_string(borrow.loan->index + 1) : "the result";
  return part + " of " + function_text(module_, borrow.callee);
}

Remark Borrows::promise_of(const Borrow& borrow) const {
  return {
      borrow.kind == Borrow::Kind::kStored ? "the pointer was stored here" : "the pointer was passed here",
      borrow.origin};
}

void Borrows::reject(const Touch& touch, const Borrow& borrow) const {
  std::string reason = "its captures attribute forbids once the call has ended";
  if (borrow.kind == Borrow::Kind::kStored) {
    reason = "!captures forbids";
  } else if (borrow.is_active && allows(borrow.loan->allowed_by_parameter, touch.access)) {
    reason = "the memory attribute of " + function_text(module_, borrow.callee) + " forbids";
  } else if (borrow.is_active) {
    reason = borrow.loan->allowed_by_parameter == ModRef::kRead    ? "is readonly"
             : borrow.loan->allowed_by_parameter == ModRef::kWrite ? "is writeonly"
                                                                   : "is readnone";
  }
  throw UndefinedBehavior{
      touch.description() + " through " + name_of(borrow) + ", which " + reason, 0, {promise_of(borrow)}};
}

// What was written through a borrow was written through its ancestors too, so the walk ends at the first that
// has all the bytes.
void Borrows::track(Touch& touch, BorrowIndex index) {
  for (index = table_[index].tracker; index != 0; index = table_[table_[index].parent].tracker) {
    Borrow& borrow = table_[index];
    if (!borrow.is_active) continue;
    bool has_all = true;
    borrow.written.for_each_missing(touch.address(), touch.size, [&](uint64_t address, uint64_t size) {
      has_all = false;
      if (!touch.is_write() && borrow.loan->allowed == ModRef::kWrite)
        touch.spoils.push_back({address, size, name_of(borrow) + " may only be written, and is read first"});
      for (const auto& [low, high] : borrow.loan->initializes) {
        const uint64_t first = std::max(address, borrow.address + low);
        const uint64_t end = std::min(address + size, borrow.address + high);
        if (first >= end) continue;
        if (!touch.is_write()) {
          touch.spoils.push_back(
              {first, end - first, name_of(borrow) + " is marked initializes, and is read first"});
        } else if (touch.terms.is_volatile || touch.terms.is_atomic()) {
          throw UndefinedBehavior{
              name_of(borrow) + " is marked initializes, but the first write is volatile or atomic",
              0,
              {promise_of(borrow)}};
        }
      }
    });
    if (has_all) return;
    if (touch.is_write()) borrow.written.add(touch.address(), touch.size);
  }
}

void Borrows::check(Touch& touch, BorrowIndex index) {
  const Borrow& own = table_[index];
  if (own.kind == Borrow::Kind::kRange &&
      (touch.address() - own.address > own.size || touch.size > own.address + own.size - touch.address()))
    throw UndefinedBehavior{touch.description() + ", outside the inrange of the pointer"};
  if (own.tracker != 0 && (touch.is_write() || own.may_hide_reads)) track(touch, index);
  // The summary of an ended borrow may be out of date, since its ancestors may have ended later.
  for (; index != 0; index = heir_of(table_[index].parent)) {
    const Borrow& borrow = table_[index];
    if (borrow.is_active && allows(borrow.surely_allowed, touch.access)) return;
    if (!allows(allowed_by(borrow), touch.access)) reject(touch, borrow);
  }
}

void Borrows::check_address(const Cell& pointer) {
  BorrowIndex index = find(pointer.provenance());
  for (; index != 0 && index != kStale && !table_[index].is_active; index = heir_of(table_[index].parent)) {
    const Borrow& borrow = table_[index];
    if ((borrow.kept & Captures::kAddress) != Captures::kAddress)
      throw UndefinedBehavior{
          "use of the address of " + name_of(borrow) + ", which was promised not to be captured",
          0,
          {promise_of(borrow)}};
  }
}

void Borrows::expose(Provenance provenance) {
  Object* object = provenance.object != 0 ? memory_.live(provenance.object) : nullptr;
  if (object == nullptr) return;
  BorrowIndex index = find(provenance);
  const std::optional<uint32_t> earlier = object->exposed_through;
  const bool is_alone =
      !earlier || (earlier != Object::kSeveral && find({provenance.object, *earlier}) == index);
  object->exposed_through = is_alone ? provenance.borrow : Object::kSeveral;
  object->is_exposed |= index == kStale || table_[index].may_expose;
  for (; index != 0 && index != kStale && !table_[index].is_exposed; index = table_[index].parent) {
    table_[index].is_exposed = true;
    if (table_[index].is_active) ++object->exposed_borrows;
  }
}

void Borrows::mark(BorrowIndex index) {
  for (; index != 0 && !table_[index].is_marked; index = table_[index].parent) table_[index].is_marked = true;
}

uint32_t Borrows::keep(Provenance provenance) {
  if (provenance.object == 0) return provenance.borrow;
  const BorrowIndex index = find(provenance);
  if (index == kStale) return provenance.borrow;
  mark(index);
  return id_of(index);
}

void Borrows::sweep(size_t pointers_seen) {
  // So many pointers cost about as much to scan as a borrow does to make.
  constexpr size_t kPointersPerBorrow = 16;
  for (BorrowIndex index = 1; index < table_.size(); ++index) {
    if (table_[index].is_active) mark(index);
  }
  for (BorrowIndex index = 1; index < table_.size(); ++index) {
    Borrow& borrow = table_[index];
    if (std::exchange(borrow.is_marked, false) || borrow.object == 0) continue;
    borrow.object = 0;
    ++borrow.generation;
    free_.push_back(index);
  }
  room_ = kLeastRoom + 2 * (table_.size() - free_.size()) + pointers_seen / kPointersPerBorrow;
}

}  // namespace theriac::interp
