#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

namespace theriac {

// A growable list inside a ListPool. It is plain data, so its owner can be copied as bytes.
struct PooledList {
  uint32_t start = 0;
  uint32_t size = 0;
  uint32_t capacity = 0;
};

// One array for many short lists. A list that outgrows its place moves to the end, and the hole
// stays until the pool is cleared. Growing any list invalidates all spans.
template <typename T>
class ListPool {
 public:
  std::span<T> operator[](PooledList list) { return {items_.data() + list.start, list.size}; }
  std::span<const T> operator[](PooledList list) const { return {items_.data() + list.start, list.size}; }

  PooledList allocate(uint32_t size, uint32_t capacity) {
    assert(size <= capacity);
    const uint32_t start = used_;
    used_ += capacity;
    if (used_ > items_.size()) [[unlikely]]
      items_.resize(size_t{used_} + used_ / 2);
    return {start, size, capacity};
  }
  // The items may lie in this pool.
  PooledList copy(std::span<const T> items) {
    const auto size = static_cast<uint32_t>(items.size());
    std::vector<T> rescued;
    if (used_ + size > items_.size()) [[unlikely]] {
      rescued.assign(items.begin(), items.end());
      items = rescued;
    }
    const PooledList list = allocate(size, size);
    std::ranges::copy(items, items_.begin() + list.start);
    return list;
  }
  void push_back(PooledList& list, T item) {
    if (list.size == list.capacity) {
      const PooledList larger = allocate(list.size, std::max(2U, 2 * list.size));
      std::copy_n(items_.begin() + list.start, list.size, items_.begin() + larger.start);
      list = larger;
    }
    items_[list.start + list.size++] = item;
  }

  uint32_t size() const { return used_; }
  void reserve(uint32_t size) {
    if (size > items_.size()) items_.resize(size);
  }
  void clear() { used_ = 0; }

 private:
  std::vector<T> items_;
  uint32_t used_ = 0;
};

}  // namespace theriac
