#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>
#include <utility>

#include "base/hash.h"

namespace theriac {

template <typename Key>
struct DefaultHash : boost::hash<Key> {};

template <>
struct DefaultHash<std::string_view> {
  size_t operator()(std::string_view text) const { return hash_bytes(text); }
};

// A hash table without iteration, so that no output can depend on the order of hashes or pool ids.
template <typename Key, typename T, typename Hash = DefaultHash<Key>>
class HashMap {
 public:
  T& operator[](const Key& key) { return map_[key]; }
  // The entry of the key, and whether this call added it.
  std::pair<T*, bool> insert(const Key& key, T value) {
    auto [place, added] = map_.try_emplace(key, std::move(value));
    return {&place->second, added};
  }
  T* find(const Key& key) {
    auto place = map_.find(key);
    return place == map_.end() ? nullptr : &place->second;
  }
  const T* find(const Key& key) const {
    auto place = map_.find(key);
    return place == map_.end() ? nullptr : &place->second;
  }
  T get(const Key& key) const {
    const T* found = find(key);
    return found != nullptr ? *found : T{};
  }
  bool contains(const Key& key) const { return map_.contains(key); }
  void erase(const Key& key) { map_.erase(key); }
  size_t size() const { return map_.size(); }
  bool empty() const { return map_.empty(); }
  void reserve(size_t size) { map_.reserve(size); }
  // Gives up a table that is far larger than its contents, which would make each clearing slow.
  void clear() {
    if (map_.bucket_count() > 256 + 16 * map_.size()) {
      map_ = Map();
    } else if (!map_.empty()) {
      map_.clear();
    }
  }

 private:
  using Map = boost::unordered_flat_map<Key, T, Hash>;
  Map map_;
};

}  // namespace theriac
