// Seeded random numbers for property tests.
#pragma once

#include <array>
#include <random>

#include "base/wide_int.h"

namespace theriac::testing {

class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }
  template <typename Items>
  auto among(const Items& items) {
    return *(std::begin(items) + below(std::size(items)));
  }
  // Leans to the numbers at which operations change their behavior.
  WideInt number(uint32_t width) {
    switch (below(6)) {
      case 0: return WideInt::from_signed(width, static_cast<int64_t>(below(5)) - 2);
      case 1: return WideInt::one_bit(width, below(width));
      case 2: return WideInt::low_ones(width, below(width));
      case 3: return {width, below(width + 1)};
      default: return WideInt::from_words(width, std::array{engine_(), engine_()});
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace theriac::testing
