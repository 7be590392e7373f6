// Integers in which each bit is the exclusive or of some unknown bits, or its complement: affine maps
// over GF(2). Shift registers and cyclic redundancy checks compute such maps. Poison is left out of account.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "ir/function.h"

namespace theriac {

struct LinearBits {
  static constexpr uint32_t kMaxWidth = 64;

  // The unknowns from `first` on.
  static LinearBits unknown(uint32_t width, uint32_t first);
  // The result of an instruction, if it is of this form too. The constants among the operands are included,
  // but not a callee.
  static std::optional<LinearBits> of(const Function& fn, InstId id, std::span<const LinearBits> operands);

  bool operator==(const LinearBits&) const = default;
  // With its groups of that many bits in the opposite order.
  LinearBits reversed(uint32_t group) const;

  bool is_constant() const { return sources == decltype(sources){}; }
  // The bits that flip when the unknown does.
  uint64_t influence_of(uint32_t unknown) const;

  uint32_t width = 0;
  uint64_t constant = 0;                      // the value when all unknowns are zero
  std::array<uint64_t, kMaxWidth> sources{};  // the set of unknowns in each bit
};

}  // namespace theriac
