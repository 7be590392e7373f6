// Typed 32-bit indices, and the tables that they index.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace theriac {

// Index zero means "none", so a zeroed table is empty and `if (id)` reads naturally.
// Ids have no order: those of pooled things depend on the timing of threads.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(uint32_t index) : index_(index) {}

  constexpr uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != 0; }
  friend constexpr bool operator==(Id, Id) = default;
  friend constexpr size_t hash_value(Id id) { return id.index_; }

 private:
  uint32_t index_ = 0;
};

// A vector that only one kind of id can index.
template <typename Key, typename T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t size, const T& value = {}) : items_(size, value) {}

  decltype(auto) operator[](Key key) {
    assert(key.index() < items_.size());
    return items_[key.index()];
  }
  decltype(auto) operator[](Key key) const {
    assert(key.index() < items_.size());
    return items_[key.index()];
  }
  // The entry of a key that may have been created after the table was sized.
  T get(Key key) const { return contains(key) ? items_[key.index()] : T{}; }
  decltype(auto) grow_to(Key key) {
    if (!contains(key)) [[unlikely]]
      items_.resize(key.index() + key.index() / 8 + 8);
    return items_[key.index()];
  }

  bool contains(Key key) const { return key.index() < items_.size(); }
  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  Key push_back(const T& value) {
    items_.push_back(value);
    return Key(size() - 1);
  }
  void assign(size_t size, const T& value = {}) { items_.assign(size, value); }
  void resize(size_t size) { items_.resize(size); }
  void reserve(size_t size) { items_.reserve(size); }
  void clear() { items_.clear(); }

 private:
  std::vector<T> items_;
};

// A table for a few of many ids, which empties in constant time.
template <typename Key, typename T>
class SparseTable {
 public:
  void clear() { ++epoch_; }
  bool contains(Key key) const { return slots_.contains(key) && slots_[key].epoch == epoch_; }
  T get(Key key) const { return contains(key) ? slots_[key].value : T{}; }
  T& operator[](Key key) {
    Slot& slot = slots_.grow_to(key);
    if (slot.epoch != epoch_) slot = {epoch_, T{}};
    return slot.value;
  }
  void erase(Key key) {
    if (slots_.contains(key)) slots_[key].epoch = 0;
  }

 private:
  struct Slot {
    uint32_t epoch = 0;
    T value{};
  };

  IdVector<Key, Slot> slots_;
  uint32_t epoch_ = 1;
};

// A set of ids that empties in constant time.
template <typename Key>
class IdSet {
 public:
  void clear() { ++epoch_; }
  bool contains(Key key) const { return stamps_.get(key) == epoch_; }
  // Returns whether the key is new.
  bool insert(Key key) {
    uint32_t& stamp = stamps_.grow_to(key);
    const bool is_new = stamp != epoch_;
    stamp = epoch_;
    return is_new;
  }
  void erase(Key key) { stamps_.grow_to(key) = 0; }

 private:
  IdVector<Key, uint32_t> stamps_;
  uint32_t epoch_ = 1;
};

}  // namespace theriac
