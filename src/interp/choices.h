// The values that a run picks where the IR allows several, as for `freeze poison`. The seed decides them all,
// and the seed zero always picks zero.
#pragma once

#include "interp/call_stack.h"

namespace theriac::interp {

class Choices {
 public:
  Choices(uint64_t seed, const CallStack& stack) : stack_(stack), seed_(seed), state_(seed) {}

  uint64_t word() { return seed_ == 0 ? 0 : random(); }
  // A number of the same width, of which the caller uses only the bits that are set in `free`.
  WideInt bits(const WideInt& free);
  // The next of a sequence that looks random whatever the seed.
  uint64_t random();

  // Records that the instruction in progress has made the run depend on the seed.
  void note() {
    if (first_.fn == nullptr) first_ = stack_.here();
  }
  // Without a function if nothing was noted.
  Place first_noted() const { return first_; }

 private:
  const CallStack& stack_;
  uint64_t seed_;
  uint64_t state_;
  Place first_;
};

}  // namespace theriac::interp
