#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace theriac {

// Storage that never moves and is freed all at once. Any thread may copy into it.
class Arena {
 public:
  Arena() = default;
  // Shares what the other arena holds, so that views of it last as long as either does.
  Arena(const Arena& other) : chunks_(other.chunks_) {}

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  std::span<const T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    void* place = allocate(items.size_bytes());
    std::memcpy(place, items.data(), items.size_bytes());
    return {static_cast<const T*>(place), items.size()};
  }
  std::string_view copy(std::string_view text) { return {copy<char>(text).data(), text.size()}; }

 private:
  void* allocate(size_t size);

  std::mutex mutex_;
  std::vector<std::shared_ptr<std::byte[]>> chunks_;
  std::span<std::byte> free_;
};

}  // namespace theriac
