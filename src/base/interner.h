// Pools in which equal items get equal ids. Any thread may use them, so the ids depend on timing.
#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/hash.h"
#include "base/hash_index.h"
#include "base/id.h"
#include "base/stable_vector.h"

namespace theriac {

// The null id stands for `T{}`.
template <typename Key, typename T>
class Interner {
 public:
  Interner() { items_.emplace_back(T{}); }
  // Every item keeps its id. No thread may be adding to the other pool.
  Interner(const Interner& other) : items_(other.items_), index_(other.index_) {}

  const T& operator[](Key key) const { return items_[key.index()]; }
  uint32_t size() const { return items_.size(); }

  // The item for which `matches` holds. If there is none, `make` builds it, under the lock.
  template <typename Matches, typename Make>
  Key intern(uint64_t hash, const Matches& matches, const Make& make) {
    const auto number_matches = [&](uint32_t number) { return matches(items_[number]); };
    if (const uint32_t found = index_.find(hash, number_matches)) return Key(found);
    const std::scoped_lock lock(mutex_);
    if (const uint32_t found = index_.find(hash, number_matches)) return Key(found);
    const uint32_t number = items_.emplace_back(make());
    index_.insert(hash, number);
    return Key(number);
  }

  // For items that are plain bytes.
  Key intern(const T& item) {
    if (item == T{}) return {};
    return intern(
        hash_span<T>({&item, 1}), [&](const T& other) { return item == other; }, [&] { return item; });
  }

  // Adds an item that is equal only to itself.
  Key add_distinct(const T& item) {
    const std::scoped_lock lock(mutex_);
    return Key(items_.emplace_back(item));
  }
  // Only while no other thread can see the item, and never what it was hashed by.
  T& edit(Key key) { return items_[key.index()]; }

 private:
  StableVector<T> items_;
  HashIndex index_;
  std::mutex mutex_;
};

// The null id stands for the empty list.
template <typename Key, typename T>
class ListInterner {
 public:
  std::span<const T> operator[](Key key) const { return lists_[key]; }

  Key intern(std::span<const T> list) {
    if (list.empty()) return {};
    return lists_.intern(
        hash_span(list), [&](std::span<const T> other) { return std::ranges::equal(list, other); },
        [&] { return arena_.copy(list); });
  }

 private:
  Interner<Key, std::span<const T>> lists_;
  Arena arena_;
};

using StringId = Id<struct StringTag>;

// The null id stands for the empty string.
class StringPool {
 public:
  std::string_view operator[](StringId id) const { return {chars_[id].data(), chars_[id].size()}; }
  StringId intern(std::string_view text) { return chars_.intern(text); }

 private:
  ListInterner<StringId, char> chars_;
};

}  // namespace theriac
