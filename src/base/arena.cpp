#include "base/arena.h"

#include <algorithm>

namespace theriac {

void* Arena::allocate(size_t size) {
  constexpr size_t kAlignment = 8;
  constexpr size_t kChunkSize = size_t{64} * 1024;
  size = (size + kAlignment - 1) & ~(kAlignment - 1);

  const std::scoped_lock lock(mutex_);
  if (size > free_.size()) {
    const size_t chunk_size = std::max(size, kChunkSize);
    chunks_.push_back(std::make_unique_for_overwrite<std::byte[]>(chunk_size));
    free_ = {chunks_.back().get(), chunk_size};
  }
  void* place = free_.data();
  free_ = free_.subspan(size);
  return place;
}

}  // namespace theriac
