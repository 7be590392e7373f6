// Compares what the outside sees of two runs on one input.
#pragma once

#include "refine/concrete/run.h"

namespace theriac::refine::concrete {

// The first thing that the target does and the source does not.
struct Difference {
  enum class Kind : uint8_t {
    kDeed,  // the observations are of other kinds, or the callees differ
    kValue,
    kMemory,
    kLifetime,  // only the target has freed an object
    kSize,      // an allocation is smaller
  };

  Kind kind = Kind::kDeed;
  size_t observation = 0;
  size_t position = 0;                // of a value
  std::array<uint32_t, 2> objects{};  // of the last three, on each side
  int64_t offset = 0;
};

enum class Rigor : uint8_t {
  // For a difference that must be a fault by itself. Whatever is partly undef in the source counts as poison,
  // and the comparison ends at pointers that an optimizer may have reasons to exchange.
  kCautious,
  // For showing a fault that the prover has found.
  kExact,
};

std::optional<Difference> first_difference(const Input& input, const Run& source, const Run& target,
                                           Rigor rigor);

}  // namespace theriac::refine::concrete
