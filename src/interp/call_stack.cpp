#include "interp/call_stack.h"

#include <cstdlib>

namespace theriac::interp {

Operand Frame::operator[](Value value) const {
  const std::span<const Value> operands = fn().operands(op().inst);
  const auto found = std::ranges::find(operands, value);
  assert(found != operands.end());
  return {registers + code->lists[op().list + (found - operands.begin())], fn().type_of(value)};
}

// With `calloc`, the system provides only the pages that the run touches.
CallStack::CallStack(Memory& memory)
    : memory_(memory), registers_(static_cast<Cell*>(std::calloc(kMaxRegisters, sizeof(Cell))), std::free) {
  if (!registers_) throw std::bad_alloc();
  frames_.reserve(kMaxFrames);
}

void CallStack::overflow() const {
  throw Failure{"the call stack is too deep: " + std::to_string(depth()) + " calls"};
}

}  // namespace theriac::interp
