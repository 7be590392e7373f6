// A set of enumerators, with one bit for each. It takes as many words as the enumeration needs, so a new
// enumerator never runs out of room, and a set of up to 64 costs what an integer would.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>

namespace theriac {

// The enumerators must be numbered from zero to `kCount - 1`.
template <typename Enum, unsigned kCount>
class EnumSet {
 public:
  // Visits the members in the order of the enumeration. It holds a copy, so the set may change meanwhile.
  class Iterator {
   public:
    constexpr explicit Iterator(EnumSet rest) : rest_(rest) {}
    constexpr Enum operator*() const { return rest_.first(); }
    constexpr void operator++() { rest_.remove(rest_.first()); }
    friend constexpr bool operator==(const Iterator&, const Iterator&) = default;

   private:
    EnumSet rest_;
  };

  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) add(member);
  }

  constexpr bool empty() const { return *this == EnumSet(); }
  constexpr bool has(Enum member) const { return (words_[word_of(member)] & bit_of(member)) != 0; }
  constexpr bool has_any(EnumSet others) const { return !(*this & others).empty(); }
  constexpr bool has_all(EnumSet others) const { return (*this & others) == others; }
  constexpr Enum first() const {
    assert(!empty());
    unsigned word = 0;
    while (word + 1 < kWords && words_[word] == 0) ++word;
    return static_cast<Enum>(word * kWordBits + std::countr_zero(words_[word]));
  }
  constexpr Iterator begin() const { return Iterator(*this); }
  constexpr Iterator end() const { return Iterator(EnumSet()); }

  constexpr void add(Enum member) { words_[word_of(member)] |= bit_of(member); }
  constexpr void remove(Enum member) { words_[word_of(member)] &= ~bit_of(member); }

  constexpr EnumSet& operator|=(EnumSet others) {
    for (unsigned i = 0; i < kWords; ++i) words_[i] |= others.words_[i];
    return *this;
  }
  constexpr EnumSet& operator&=(EnumSet others) {
    for (unsigned i = 0; i < kWords; ++i) words_[i] &= others.words_[i];
    return *this;
  }
  constexpr EnumSet& operator-=(EnumSet others) {
    for (unsigned i = 0; i < kWords; ++i) words_[i] &= ~others.words_[i];
    return *this;
  }
  friend constexpr EnumSet operator|(EnumSet a, EnumSet b) { return a |= b; }
  friend constexpr EnumSet operator&(EnumSet a, EnumSet b) { return a &= b; }
  friend constexpr EnumSet operator-(EnumSet a, EnumSet b) { return a -= b; }
  friend constexpr bool operator==(EnumSet a, EnumSet b) {
    uint64_t difference = 0;
    for (unsigned i = 0; i < kWords; ++i) difference |= a.words_[i] ^ b.words_[i];
    return difference == 0;
  }

 private:
  static constexpr unsigned kWordBits = 64;
  static constexpr unsigned kWords = (kCount + kWordBits - 1) / kWordBits;

  static constexpr unsigned word_of(Enum member) {
    return kWords == 1 ? 0 : static_cast<unsigned>(member) / kWordBits;
  }
  static constexpr uint64_t bit_of(Enum member) {
    return uint64_t{1} << static_cast<unsigned>(member) % kWordBits;
  }

  std::array<uint64_t, kWords> words_{};
};

}  // namespace theriac
