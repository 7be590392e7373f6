// The general path: any instruction, on any values.
#include <algorithm>

#include "base/small_vector.h"
#include "interp/library/library.h"
#include "interp/machine.h"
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

void branch_indirectly(Frame& frame) {
  const Function& fn = frame.fn();
  const BlockId block = fn[frame.op().inst].block;
  const uint64_t address = known(frame.operand_at(0).cell(), "branch on");
  for (uint32_t i = 0; i < fn.successors(block).size(); ++i) {
    const StringId label = fn.address_label(fn.successor(block, i));
    if (label && label.index() == address) return frame.jump_to_successor(i);
  }
  throw UndefinedBehavior{"indirectbr to an address that it does not list"};
}

}  // namespace

void Machine::execute_general(Frame& frame) {
  const Function& fn = frame.fn();
  const InstId id = frame.op().inst;
  const Inst& inst = fn[id];
  if (is_pure(inst.op)) {
    SmallVector<Operand> in;
    const uint32_t* next_register = frame.code->lists.data() + frame.op().list;
    for (const Value value : fn.operands(id))
      in.push_back({frame.registers + *next_register++, fn.type_of(value)});
    return operations_.compute(inst.operation(), {in.data(), in.size()}, frame.result());
  }
  switch (inst.op) {
    case Opcode::kLoad: {
      const LoadRef load(fn, id);
      access_.load(frame[load.address()].cell(), load.type(), load.align().bytes(), frame.result());
      if (fn.annotations(id).attachments) contracts_.check_loaded(fn, id, frame.result());
      return;
    }
    case Opcode::kStore: {
      const StoreRef store(fn, id);
      return access_.store(frame[store.address()].cell(), frame[store.value()], store.align().bytes());
    }
    case Opcode::kAlloca: {
      const AllocaRef slot(fn, id);
      const uint64_t count = known(frame[slot.count()].cell(), "the size of an alloca is");
      uint64_t size = 0;
      if (__builtin_mul_overflow(count, types_[slot.element_type()].alloc_size(), &size)) size = UINT64_MAX;
      return allocate_slot(frame, size);
    }
    // Only calls of intrinsics and of inline assembly come here.
    case Opcode::kCall:
    case Opcode::kInvoke:
      intrinsics_.execute(frame);
      return finish_call(frame, frame.code->sites[frame.op().c]);
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: return execute_atomic(frame);
    case Opcode::kVAArg:
      return variadics_.next(frame[VAArgRef(fn, id).list()].cell(), inst.type, frame.result());
    case Opcode::kFence:  // there is only one thread
    case Opcode::kLandingPad:
      return;  // the unwinder has set its result
    // The shortcut takes every branch whose condition is known.
    case Opcode::kBr: reject_unknown(frame[BranchRef(fn, id).condition()].cell(), "branch on");
    case Opcode::kSwitch: return execute_switch(frame);
    case Opcode::kIndirectBr: return branch_indirectly(frame);
    case Opcode::kResume: unwind(*library_, Cell(frame[ReturnRef(fn, id).value()].cell()));
    case Opcode::kUnreachable: throw UndefinedBehavior{"unreachable was reached"};
    default: throw Failure{"cannot model " + std::string(opcode_name(inst.op))};
  }
}

void Machine::execute_switch(Frame& frame) {
  const BranchRef branch(frame.fn(), frame.op().inst);
  const Operand condition = frame[branch.condition()];
  const std::span cells(condition.cells, layouts_.cells(condition.type));
  for (const Cell& cell : cells) known(cell, "switch on");
  // A label has the same position among the operands as its successor has among the edges.
  const size_t labels = branch.labels().size();
  for (uint32_t successor = 1; successor <= labels; ++successor) {
    const std::span label(frame.operand_at(successor).cells, cells.size());
    if (std::ranges::equal(cells, label, {}, &Cell::bits, &Cell::bits))
      return frame.jump_to_successor(successor);
  }
  frame.jump_to_successor(0);
}

void Machine::execute_atomic(const Frame& frame) {
  const AtomicUpdateRef update(frame.fn(), frame.op().inst);
  const AccessInfo info = frame.fn()[update.id()].access();
  const Cell& pointer = frame[update.address()].cell();
  const Operand value = frame[update.value()];
  const uint64_t alignment = info.align.bytes();
  const Layout& layout = layouts_.of(value.type);
  // The memory must be writable even if a cmpxchg then fails.
  access_.locate(pointer, layout.size, alignment, Access::kWrite);
  Cell* const old = frame.result();
  access_.load(pointer, value.type, alignment, old);
  const std::array<Operand, 2> pair = {{{old, value.type}, value}};
  if (update.op() == Opcode::kCmpXchg) {
    Cell& is_equal = old[layout.cells()];
    lanes_.compute({.op = Opcode::kICmp, .predicate = Predicate::kEq}, pair, kI1, &is_equal);
    if (is_equal.has_poison()) reject_unknown(is_equal, "cmpxchg compares");
    // Padding may make the comparison undef, and then either outcome is right.
    is_equal.unknown = 0;
    if (is_equal.bits != 0) access_.store(pointer, frame[update.new_value()], alignment);
    return;
  }
  if (info.operation == RmwOperation::kXchg) return access_.store(pointer, value, alignment);
  const std::optional<semantics::Operation> operation = operation_of(info.operation);
  if (!operation) throw Failure{"cannot model this atomicrmw"};
  std::vector<Cell> result(layout.cells());
  lanes_.compute(*operation, pair, value.type, result.data());
  if (info.operation == RmwOperation::kNand) {
    for (uint32_t i = 0; i < layout.cells(); ++i)
      result[i].bits ^= low_mask(layout.pieces[i].width) & ~result[i].unknown;
  }
  access_.store(pointer, {result.data(), value.type}, alignment);
}

void Machine::allocate_slot(const Frame& frame, uint64_t size) {
  const AllocaRef slot(frame.fn(), frame.op().inst);
  const Cell address =
      memory_.allocate(Storage::kStack, size, slot.align().bytes(), frame.fn().name(slot.id()));
  const bool starts_dead = frame.op().c != 0;
  if (starts_dead) memory_.slot(address.object).set_alive(false);
  *frame.result() = address;
}

}  // namespace theriac::interp
