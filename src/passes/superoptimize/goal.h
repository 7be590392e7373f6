// What a part of a candidate must compute on the samples.
#pragma once

#include <optional>

#include "passes/superoptimize/columns.h"

namespace theriac::superoptimize {

class Goal {
 public:
  struct Case {
    uint64_t wanted;
    uint64_t bits;  // those of `wanted` that matter
    size_t sample;
  };

  explicit Goal(uint32_t width) : width_(width) {}

  uint32_t width() const { return width_; }
  uint64_t mask() const { return low_mask(width_); }
  const Case* begin() const { return cases_.data(); }
  const Case* end() const { return cases_.data() + size_; }
  bool empty() const { return size_ == 0; }

  void add(size_t sample, uint64_t wanted, uint64_t bits) {
    if ((bits & mask()) != 0) cases_[size_++] = {wanted & bits & mask(), bits & mask(), sample};
  }

  // Whether the function of a sample meets the goal.
  template <typename Compute>
  bool is_met_by(Compute at) const {
    for (const Case& one : *this) {
      if (((static_cast<uint64_t>(at(one.sample)) ^ one.wanted) & one.bits) != 0) return false;
    }
    return true;
  }

  // The first case that passes the test, or null.
  template <typename Test>
  const Case* find(Test test) const {
    for (const Case& one : *this) {
      if (test(one)) return &one;
    }
    return nullptr;
  }

 private:
  std::array<Case, kSampleCount> cases_;
  size_t size_ = 0;
  uint32_t width_;
};

}  // namespace theriac::superoptimize
