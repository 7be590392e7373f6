#pragma once

#include <optional>

#include "ir/function.h"

namespace theriac {

// The bytes that a `getelementptr` with constant indices adds to its base, if that fits.
std::optional<int64_t> constant_offset(const Function& fn, InstId gep);

// The bytes of an alloca with a constant count.
std::optional<uint64_t> allocated_size(const Function& fn, InstId alloca);
// An alloca that is part of the stack frame: in the entry block, and of a known size.
inline bool is_static_alloca(const Function& fn, InstId id) {
  return fn[id].op == Opcode::kAlloca && fn[id].block == fn.entry() && fn.operand(id, 0).is_constant() &&
         !fn[id].allocation().in_alloca;
}

}  // namespace theriac
