// One concrete environment. With its values in place of the symbols for the inputs, the executor's terms fold
// to numbers, so it can follow a loop through far more iterations than a solver could.
#pragma once

#include <map>
#include <span>
#include <string>

#include "refine/encode/value.h"

namespace theriac::refine {

// All pointers point into one large, writable object, and all calls return. No input is poison or undef.
class Sample {
 public:
  // `size` is what the integer arguments tend to be, and so the trip count that the sample aims at.
  Sample(uint64_t size, uint64_t seed) : size_(size), seed_(seed) {}

  // Equal operands give equal values, as for a symbol.
  Term value(smt::Terms& terms, const Origin& origin, uint32_t width, std::span<const Term> operands);

 private:
  uint64_t size_;
  uint64_t seed_;
  std::map<std::string, uint64_t> pointers_;  // the position of each, by name
};

}  // namespace theriac::refine
