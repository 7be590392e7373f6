// The general path for loads, stores, atomic operations and fences.
#include "interp/machine.h"
#include "interp/promises/access_terms.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

// For `nand`, the caller inverts the result.
std::optional<semantics::Operation> operation_of(RmwOperation operation) {
  using enum RmwOperation;
  using Result = semantics::Operation;
  switch (operation) {
    case kAdd: return Result{Opcode::kAdd};
    case kSub: return Result{Opcode::kSub};
    case kAnd:
    case kNand: return Result{Opcode::kAnd};
    case kOr: return Result{Opcode::kOr};
    case kXor: return Result{Opcode::kXor};
    case kFAdd: return Result{Opcode::kFAdd};
    case kFSub: return Result{Opcode::kFSub};
    case kMax: return Result{Opcode::kCall, Intrinsic::kSMax};
    case kMin: return Result{Opcode::kCall, Intrinsic::kSMin};
    case kUMax: return Result{Opcode::kCall, Intrinsic::kUMax};
    case kUMin: return Result{Opcode::kCall, Intrinsic::kUMin};
    case kFMax: return Result{Opcode::kCall, Intrinsic::kMaxNum};
    case kFMin: return Result{Opcode::kCall, Intrinsic::kMinNum};
    case kFMaximum: return Result{Opcode::kCall, Intrinsic::kMaximum};
    case kFMinimum: return Result{Opcode::kCall, Intrinsic::kMinimum};
    case kFMaximumNum: return Result{Opcode::kCall, Intrinsic::kMaximumNum};
    case kFMinimumNum: return Result{Opcode::kCall, Intrinsic::kMinimumNum};
    default: return std::nullopt;
  }
}

const AccessTerms& access_terms_at(const Frame& frame) { return frame.code->accesses[frame.op().c]; }

}  // namespace

void Machine::synchronize(Ordering ordering) {
  if (ordering > Ordering::kMonotonic) monitor_.pledges.check_synchronization();
  scheduler_.offer_turn();
}

void Machine::execute_load(const Frame& frame) {
  const LoadRef load(frame.fn(), frame.op().inst);
  const AccessTerms& terms = access_terms_at(frame);
  const Cell& pointer = frame.registers[frame.op().a];
  if (terms.is_atomic()) {
    synchronize(terms.ordering);
    monitor_.races.atomic_read(pointer, terms.ordering);
  }
  access_.load(pointer, load.type(), load.align().bytes(), frame.result(), terms);
  contracts_.check_metadata(terms.loaded, load.type(), frame.result());
}

void Machine::execute_store(const Frame& frame) {
  const StoreRef store(frame.fn(), frame.op().inst);
  const AccessTerms& terms = access_terms_at(frame);
  const Cell& pointer = frame.registers[frame.op().b];
  if (terms.is_atomic()) synchronize(terms.ordering);
  access_.store(pointer, {frame.registers + frame.op().a, store.type()}, store.align().bytes(), terms);
  if (terms.is_atomic()) monitor_.races.atomic_write(pointer, terms.ordering, false);
}

void Machine::execute_fence(const Frame& frame) {
  const AccessInfo info = frame.fn()[frame.op().inst].access();
  const Ordering ordering = ordering_among_threads(module_, info, info.ordering);
  synchronize(ordering);
  monitor_.races.fence(ordering);
}

void Machine::execute_atomic(const Frame& frame) {
  const AtomicUpdateRef update(frame.fn(), frame.op().inst);
  const AccessInfo info = frame.fn()[update.id()].access();
  const AccessTerms& terms = access_terms_at(frame);
  synchronize(terms.ordering);
  const Cell& pointer = frame[update.address()].cell();
  const Operand value = frame[update.value()];
  const uint64_t alignment = info.align.bytes();
  const Layout& layout = layouts_.of(value.type);
  // The memory must be writable even if a cmpxchg then fails.
  const Region region = memory_.locate(pointer, layout.size, alignment, Access::kWrite);
  Cell* const old = frame.result();
  const std::array<Operand, 2> pair = {{{old, value.type}, value}};
  const auto load = [&](Ordering ordering) {
    monitor_.races.atomic_read(pointer, ordering);
    access_.load(pointer, value.type, alignment, old, terms);
  };
  const auto store = [&](Operand result) {
    access_.store(pointer, result, alignment, terms);
    monitor_.races.atomic_write(pointer, terms.ordering, true);
  };
  if (update.op() == Opcode::kCmpXchg) {
    // The outcome decides the ordering of the load, so the bytes are looked at first.
    access_.read(region, layout, old);
    Cell& is_equal = old[layout.cells()];
    lanes_.compute({.op = Opcode::kICmp, .predicate = Predicate::kEq}, pair, kI1, &is_equal);
    if (is_equal.has_poison()) reject_unknown(is_equal, "cmpxchg compares");
    // Padding may make the comparison undef, and then either outcome is right.
    is_equal.unknown = 0;
    load(is_equal.bits != 0 ? terms.ordering : ordering_among_threads(module_, info, info.failure_ordering));
    if (is_equal.bits != 0) store(frame[update.new_value()]);
    return;
  }
  load(terms.ordering);
  if (info.operation == RmwOperation::kXchg) return store(value);
  const std::optional<semantics::Operation> operation = operation_of(info.operation);
  if (!operation) throw Failure{"cannot model this atomicrmw"};
  std::vector<Cell> result(layout.cells());
  lanes_.compute(*operation, pair, value.type, result.data());
  if (info.operation == RmwOperation::kNand) {
    for (uint32_t i = 0; i < layout.cells(); ++i)
      result[i].bits ^= low_mask(layout.pieces[i].width) & ~result[i].unknown;
  }
  store({result.data(), value.type});
}

}  // namespace theriac::interp
