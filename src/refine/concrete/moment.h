// An instruction that the interpreter is about to run, or has just run.
#pragma once

#include "base/small_vector.h"
#include "interp/call_stack.h"
#include "ir/library.h"
#include "refine/encode/value.h"

namespace theriac::refine::concrete {

// Some bytes that an instruction reads or writes.
struct Reach {
  interp::Cell pointer;
  uint64_t size = 0;
  bool writes = false;
  TypeId type;  // none for plain bytes
  Align align;
};

struct Moment {
  const Function& fn() const { return frame.fn(); }
  const Inst& inst() const { return fn()[id]; }
  Site site() const { return {&fn(), id}; }
  interp::Cell* result() const { return frame.registers + frame.code->registers[id]; }
  // Not of a phi.
  interp::Operand operand(uint32_t position) const {
    return {frame.registers + frame.code->lists[op->list + position],
            fn().type_of(fn().operand(id, position))};
  }
  const interp::Cell& argument(uint32_t index) const { return operand(index + 1).cell(); }
  // Without those of a function that looks for the end of a string.
  SmallVector<Reach, 2> reaches() const;

  interp::Frame& frame;
  const interp::Op* op;  // null for a phi
  InstId id;
};

// The function of the C library that the instruction calls, if the interpreter's model of it is used. Those
// are the ones that act on nothing but memory, and whose every effect C defines.
Library modelled_function(const Function& fn, InstId id);

}  // namespace theriac::refine::concrete
