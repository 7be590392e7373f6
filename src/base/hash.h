// Hashing for tables in memory. No output may depend on a hash.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace theriac {

constexpr uint64_t hash_mix(uint64_t state, uint64_t word) {
  const uint64_t product = (state ^ word) * 0x9e3779b97f4a7c15;
  return product ^ (product >> 32);
}

template <typename... Words>
constexpr uint64_t hash_words(Words... words) {
  uint64_t state = 1;
  ((state = hash_mix(state, static_cast<uint64_t>(words))), ...);
  return state;
}

uint64_t hash_bytes(std::string_view bytes);

template <typename T>
  requires std::has_unique_object_representations_v<T>
uint64_t hash_span(std::span<const T> items) {
  return hash_bytes({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

}  // namespace theriac
