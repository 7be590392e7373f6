// The general path: any instruction, on any values.
#include <algorithm>

#include "base/small_vector.h"
#include "interp/library/library.h"
#include "interp/machine.h"
#include "interp/shortcuts.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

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

void Machine::execute_pure(const Frame& frame) {
  const Function& fn = frame.fn();
  const Op& op = frame.op();
  const Inst& inst = fn[op.inst];
  if (inst.op == Opcode::kICmp && types_.is_pointer(fn.type_of(fn.operand(op.inst, 0)))) {
    const Cell& a = frame.registers[op.a];
    const Cell& b = frame.registers[op.b];
    if (a.bits != 0 && b.bits != 0) {
      monitor_.borrows.check_address(a);
      monitor_.borrows.check_address(b);
    }
    if (op.shortcut == Shortcut::kComparePointers && try_compare_pointers(op, frame.registers)) return;
  }
  SmallVector<Operand> in;
  const uint32_t* next_register = frame.code->lists.data() + op.list;
  for (const Value value : fn.operands(op.inst))
    in.push_back({frame.registers + *next_register++, fn.type_of(value)});
  operations_.compute(inst.operation(), {in.data(), in.size()}, frame.result());
  if (inst.op == Opcode::kSelect) contracts_.check_fast_math(inst.flags, inst.type, frame.result());
}

void Machine::execute_general(Frame& frame) {
  const Function& fn = frame.fn();
  const InstId id = frame.op().inst;
  const Inst& inst = fn[id];
  if (is_pure(inst.op)) return execute_pure(frame);
  switch (inst.op) {
    case Opcode::kLoad: return execute_load(frame);
    case Opcode::kStore: return execute_store(frame);
    // The moves on the edge have set it, and only its flags are left.
    case Opcode::kPhi: return contracts_.check_fast_math(inst.flags, inst.type, frame.result());
    case Opcode::kAlloca: {
      const AllocaRef slot(fn, id);
      const uint64_t count = known(frame[slot.count()].cell(), "the size of an alloca is");
      uint64_t size = 0;
      if (__builtin_mul_overflow(count, types_[slot.element_type()].alloc_size(), &size)) size = UINT64_MAX;
      return allocate_slot(frame, size);
    }
    // Only calls of intrinsics and of inline assembly come here.
    case Opcode::kCall:
    case Opcode::kInvoke: return call_intrinsic(frame);
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: return execute_atomic(frame);
    case Opcode::kVAArg:
      return variadics_.next(frame[VAArgRef(fn, id).list()].cell(), inst.type, frame.result());
    case Opcode::kFence: return execute_fence(frame);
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

void Machine::allocate_slot(const Frame& frame, uint64_t size) {
  const AllocaRef slot(frame.fn(), frame.op().inst);
  const Cell address =
      memory_.allocate(Storage::kStack, size, slot.align().bytes(), frame.fn().name(slot.id()));
  Object& object = memory_.slot(address.object);
  if ((frame.op().c & kStartsDead) != 0) object.set_alive(false);
  if ((frame.op().c & kPrivateSlot) != 0) {
    object.is_private = true;
    object.watches = 0;
  }
  *frame.result() = address;
}

}  // namespace theriac::interp
