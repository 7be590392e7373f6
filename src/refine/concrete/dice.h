// The numbers of one trial. They lean to what loops over arrays expect, and to where code changes its
// behavior.
#pragma once

#include <random>

#include "refine/concrete/input.h"

namespace theriac::refine::concrete {

// What a trial aims at.
struct Aim {
  enum class Kind : uint8_t {
    kMixed,
    kLong,  // most arguments are the size, since the run is too dear to miss the trip count by chance
    kVast,  // they are near 2^31, and the arrays are as long, for a search that visits few elements
  };

  uint64_t size = 0;  // the trip count, and the length of strings and lists
  uint64_t seed = 0;
  Kind kind = Kind::kMixed;
};

class Dice {
 public:
  // `constants` are those that the pair mentions.
  Dice(const Aim& aim, std::span<const int64_t> constants);

  uint64_t below(uint64_t limit) { return engine_() % limit; }
  bool one_in(uint64_t count) { return below(count) == 0; }
  // An argument, or the result of a call.
  Datum argument(LaneType type);
  // The element of an array at this index.
  Datum element(LaneType type, int64_t index);

 private:
  // What all arrays of the trial look like.
  enum class Texture : uint8_t {
    kSmall,
    kPositive,
    kRising,
    kFalling,
    kEqual,
    kRandom,
    kLikeArguments,
    kEdges
  };

  int64_t between(int64_t low, int64_t high) { return low + static_cast<int64_t>(below(high - low + 1)); }
  Datum edge(LaneType type);
  Datum random(LaneType type);
  Datum remembered(LaneType type, int64_t number);

  Aim aim_;
  std::span<const int64_t> constants_;
  std::mt19937_64 engine_;
  Texture texture_;
  bool is_terminated_;  // the element at the index `size` is the first zero
  int64_t first_element_;
  std::vector<int64_t> earlier_ = {0};
};

// The integer, or the float that is nearest to it.
Datum datum_of(LaneType type, int64_t number);

}  // namespace theriac::refine::concrete
