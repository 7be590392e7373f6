#pragma once

#include "ir/address.h"
#include "ir/views.h"
#include "semantics/fold_address.h"

namespace theriac {

// A pointer without its constant steps. It is cheaper than a full decomposition, and enough to match
// accesses once equal addresses have been given one instruction.
struct OffsetAddress {
  OffsetAddress(const Function& fn, Value pointer) : base(pointer) {
    constexpr int kMaxSteps = 8;
    constexpr int64_t kMaxOffset = 1 << 30;
    for (int i = 0; i < kMaxSteps && fn.op_of(base) == Opcode::kGetElementPtr; ++i) {
      const std::optional<int64_t> step = constant_offset(fn, base.inst());
      if (!step || *step > kMaxOffset || *step < -kMaxOffset) return;
      offset += *step;
      base = GepRef(fn, base).base();
    }
    if (!base.is_pooled()) return;
    const ConstantAddress constant = split_address(fn.module(), base);
    if (constant.offset > kMaxOffset || constant.offset < -kMaxOffset) return;
    offset += constant.offset;
    base = constant.base;
  }

  // Where `size` bytes here lie within `outer_size` bytes at another address, if they do.
  std::optional<uint32_t> position_in(const OffsetAddress& outer, uint64_t size, uint64_t outer_size) const {
    const auto position = static_cast<uint64_t>(offset - outer.offset);
    if (base != outer.base || position > INT32_MAX || size > outer_size || position > outer_size - size)
      return std::nullopt;
    return static_cast<uint32_t>(position);
  }

  Value base;
  int64_t offset = 0;
};

}  // namespace theriac
