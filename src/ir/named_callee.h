#pragma once

#include "ir/function.h"

namespace theriac {

// The global that a call names, or else the empty one. Unlike CallRef::callee, this finds an intrinsic that
// was not declared, whose type no call agrees with.
inline const Global& named_callee(const Function& fn, InstId call) {
  const Value callee = fn.operand(call, 0);
  return fn.module()[callee.is_global() ? callee.global() : GlobalId{}];
}

// A call of `llvm.structured.alloca`, which makes a stack slot whose layout only the back end knows.
inline bool is_structured_alloca(const Function& fn, Value value) {
  const InstId call = fn.as(Opcode::kCall, value);
  return call && named_callee(fn, call).name.starts_with("llvm.structured.alloca");
}

}  // namespace theriac
