#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace theriac {

// An append-only array whose elements never move, so threads may read it while another appends.
// Appending needs the owner's lock. Each segment is twice as long as the one before.
template <typename T>
class StableVector {
 public:
  StableVector() = default;
  StableVector(const StableVector& other) {
    for (uint32_t i = 0; i < other.size(); ++i) emplace_back(other[i]);
  }
  StableVector& operator=(const StableVector&) = delete;
  ~StableVector() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (uint32_t i = 0; i < size(); ++i) std::destroy_at(slot(i));
    }
    for (unsigned i = kFirstSegment; i < segments_.size() && segments_[i] != nullptr; ++i) {
      std::allocator<T>().deallocate(segments_[i], size_t{1} << i);
    }
  }

  uint32_t size() const { return size_.load(std::memory_order_acquire); }
  T& operator[](uint32_t index) {
    assert(index < size());
    return *slot(index);
  }
  const T& operator[](uint32_t index) const {
    assert(index < size());
    return *slot(index);
  }

  // Returns the index of the new element.
  template <typename... Arguments>
  uint32_t emplace_back(Arguments&&... arguments) {
    const uint32_t index = size_.load(std::memory_order_relaxed);
    const uint32_t position = index + kFirstSize;
    if (std::has_single_bit(position)) {
      segments_[std::countr_zero(position)] = std::allocator<T>().allocate(position);
    }
    std::construct_at(slot(index), std::forward<Arguments>(arguments)...);
    size_.store(index + 1, std::memory_order_release);
    return index;
  }

 private:
  static constexpr unsigned kFirstSegment = 8;
  static constexpr uint32_t kFirstSize = 1U << kFirstSegment;

  T* slot(uint32_t index) const {
    const uint32_t position = index + kFirstSize;
    const unsigned segment = 31 ^ std::countl_zero(position);
    return segments_[segment] + (position ^ (1U << segment));
  }

  std::array<T*, 32> segments_{};
  // On a cache line of its own, so that appending does not slow the readers.
  alignas(64) std::atomic<uint32_t> size_ = 0;
};

}  // namespace theriac
