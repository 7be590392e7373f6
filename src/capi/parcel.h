#pragma once

#include <theriac.h>

#include <cstddef>
#include <ranges>
#include <string_view>

#include "explain/naming.h"

namespace theriac::capi {

// The memory of one result, which may have many pieces. They are chained, so that `theriac_free` on the
// result frees them all.
class Parcel {
 public:
  Parcel() = default;
  ~Parcel();
  Parcel(const Parcel&) = delete;
  Parcel& operator=(const Parcel&) = delete;

  char* text(std::string_view text);
  theriac_place place(const SourcePlace& place) { return {text(place.file), place.line, place.column}; }
  // The converted items, and a zero item after them.
  template <typename Items, typename Convert>
  auto* list(const Items& items, const Convert& convert) {
    using Item = decltype(convert(*std::ranges::begin(items)));
    auto* const list = static_cast<Item*>(allocate((std::ranges::size(items) + 1) * sizeof(Item)));
    Item* next = list;
    for (const auto& item : items) *next++ = convert(item);
    return list;
  }

  // Gives all pieces to the caller of the C interface, who gets a pointer to this one.
  template <typename T>
  T* release(T* piece) {
    ring_ = nullptr;
    return piece;
  }
  // The same with a copy of a struct as the last piece.
  template <typename T>
  T* release_with(const T& root) {
    auto* const copy = static_cast<T*>(allocate(sizeof(T)));
    *copy = root;
    return release(copy);
  }

  static void free(void* released);

 private:
  // The pieces form a ring, so any of them can stand for all.
  struct alignas(std::max_align_t) Header {
    Header* next;
  };

  // Filled with zeros.
  void* allocate(size_t size);

  Header* ring_ = nullptr;
};

inline char* released_text(std::string_view text) {
  Parcel parcel;
  return parcel.release(parcel.text(text));
}

template <typename Items, typename Convert>
auto* released_list(const Items& items, const Convert& convert) {
  Parcel parcel;
  return parcel.release(parcel.list(items, convert));
}

}  // namespace theriac::capi
