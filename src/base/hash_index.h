#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace theriac {

// Finds the number of an item by its hash. Finding takes no lock; inserting needs the owner's.
// A search that races with an insertion may miss it, so search again under the lock before inserting.
class HashIndex {
 public:
  HashIndex();
  HashIndex(const HashIndex& other);

  // The number for which `matches` holds, or zero.
  template <typename Matches>
  uint32_t find(uint64_t hash, const Matches& matches) const {
    const Table& table = *current_.load(std::memory_order_acquire);
    const auto key = static_cast<uint32_t>(hash);
    for (size_t i = key;; ++i) {
      const uint64_t slot = table[i & (table.size() - 1)].load(std::memory_order_acquire);
      const auto number = static_cast<uint32_t>(slot);
      if (number == 0 || (slot >> 32 == key && matches(number))) return number;
    }
  }

  void insert(uint64_t hash, uint32_t number);

 private:
  // A slot holds the key above the number.
  using Table = std::vector<std::atomic<uint64_t>>;

  static void place(Table& table, uint64_t slot);

  std::atomic<const Table*> current_;
  // Outgrown tables stay, because another thread may still be searching one.
  std::vector<std::unique_ptr<Table>> tables_;
  size_t size_ = 0;
};

}  // namespace theriac
