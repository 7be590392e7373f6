#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace theriac {

// Maps a fixed set of words to values, usually in one probe.
template <typename T, size_t kSlots = 256>
class KeywordTable {
 public:
  // The word must outlive the table, which must not fill up.
  constexpr void add(std::string_view word, T value) {
    size_t slot = home_of(word);
    while (!slots_[slot].word.empty()) slot = (slot + 1) % kSlots;
    slots_[slot] = {word, value};
  }

  constexpr std::optional<T> find(std::string_view word) const {
    if (word.empty()) return std::nullopt;
    for (size_t slot = home_of(word); !slots_[slot].word.empty(); slot = (slot + 1) % kSlots) {
      if (slots_[slot].word == word) return slots_[slot].value;
    }
    return std::nullopt;
  }

 private:
  struct Slot {
    std::string_view word;
    T value{};
  };

  static constexpr size_t home_of(std::string_view word) {
    const auto byte = [&](size_t i) { return uint32_t{static_cast<uint8_t>(word[i])}; };
    const auto size = static_cast<uint32_t>(word.size());
    const uint32_t sample = byte(0) | byte(size / 2) << 8 | byte(size - 1) << 16 | size << 24;
    return (sample * 0x9e3779b1 >> 16) % kSlots;
  }

  std::array<Slot, kSlots> slots_{};
};

}  // namespace theriac
