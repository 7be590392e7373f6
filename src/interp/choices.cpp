#include "interp/choices.h"

#include "base/small_vector.h"

namespace theriac::interp {

// SplitMix64, by Steele, Lea and Flood. Another generator would change what each `--seed` prints.
uint64_t Choices::random() {
  state_ += 0x9e3779b97f4a7c15;
  uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

WideInt Choices::bits(const WideInt& free) {
  if (free.is_zero()) return free;
  SmallVector<uint64_t> words(free.words().size());
  for (uint64_t& each : words) each = word();
  return WideInt::from_words(free.width(), {words.data(), words.size()});
}

}  // namespace theriac::interp
