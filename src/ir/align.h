#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

namespace theriac {

// An alignment in bytes: a power of two, one by default.
struct Align {
  static constexpr uint8_t kMaxLog2 = 32;

  static constexpr Align of(uint64_t bytes) { return {static_cast<uint8_t>(std::countr_zero(bytes))}; }

  constexpr uint64_t bytes() const { return uint64_t{1} << log2; }
  constexpr uint64_t round_up(uint64_t size) const { return (size + bytes() - 1) & ~(bytes() - 1); }
  // What is known of an address that lies `offset` bytes from one with this alignment.
  constexpr Align at_offset(uint64_t offset) const { return std::min(*this, of(offset)); }
  friend constexpr auto operator<=>(Align, Align) = default;

  uint8_t log2 = 0;
};

}  // namespace theriac
