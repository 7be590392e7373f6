#include "base/hash_index.h"

namespace theriac {

HashIndex::HashIndex() {
  constexpr size_t kFirstSize = 128;
  tables_.push_back(std::make_unique<Table>(kFirstSize));
  current_ = tables_.back().get();
}

HashIndex::HashIndex(const HashIndex& other) : size_(other.size_) {
  const Table& slots = *other.tables_.back();
  tables_.push_back(std::make_unique<Table>(slots.size()));
  current_ = tables_.back().get();
  for (size_t i = 0; i < slots.size(); ++i)
    (*tables_.back())[i].store(slots[i].load(std::memory_order_relaxed), std::memory_order_relaxed);
}

void HashIndex::place(Table& table, uint64_t slot) {
  const size_t mask = table.size() - 1;
  size_t i = slot >> 32;
  while (table[i & mask].load(std::memory_order_relaxed) != 0) ++i;
  table[i & mask].store(slot, std::memory_order_release);
}

void HashIndex::insert(uint64_t hash, uint32_t number) {
  if (2 * ++size_ > tables_.back()->size()) {
    auto larger = std::make_unique<Table>(4 * tables_.back()->size());
    for (const std::atomic<uint64_t>& entry : *tables_.back()) {
      if (const uint64_t slot = entry.load(std::memory_order_relaxed); slot != 0) place(*larger, slot);
    }
    current_.store(larger.get(), std::memory_order_release);
    tables_.push_back(std::move(larger));
  }
  place(*tables_.back(), hash << 32 | number);
}

}  // namespace theriac
