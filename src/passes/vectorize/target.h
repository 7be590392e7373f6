// The vector unit that a function may use, and what its operations cost.
#pragma once

#include <optional>

#include "ir/function.h"

namespace theriac::vectorize {

struct Target {
  // From the triple and the function's "target-features".
  static Target of(const Function& fn);

  uint32_t registers_for(uint64_t bits) const {
    return static_cast<uint32_t>((bits + register_bits - 1) / register_bits);
  }
  // The cost of the instruction on that many lanes, in the units of a scalar addition. Nothing if there is no
  // vector form worth having.
  std::optional<uint32_t> cost(const Function& fn, InstId id, uint32_t lanes) const;

  uint32_t register_bits = 0;  // zero without a vector unit
  // The first AVX has its wide registers only for floats.
  uint32_t float_register_bits = 0;
  // SSE2 lacks much that later units have.
  bool has_blend = true;  // and with it rounding, 32-bit products, most minima and 64-bit comparisons
  bool has_lane_shifts = true;
  bool has_masked_access = false;
  bool has_wide_arithmetic = false;  // 64-bit products, minima and conversions
};

// The cost of one scalar instruction, in the same units.
uint32_t scalar_cost(const Function& fn, InstId id);
// Whether lanes of the type are stored as an array of it would be.
bool is_lane_type(const TypeTable& types, TypeId type);

}  // namespace theriac::vectorize
