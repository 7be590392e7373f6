// Sums of multiples of values, in wrapping arithmetic of at most 64 bits.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "ir/builder.h"

namespace theriac {

class Affine {
 public:
  // `factor` times the value, which is first extended or truncated to the width. A pointer counts as its
  // address.
  struct Term {
    Value value;
    bool is_signed = false;
    int64_t factor = 0;
  };
  static constexpr size_t kMaxTerms = 4;

  Affine() = default;
  Affine(uint32_t width, int64_t constant)
      : width_(static_cast<uint8_t>(width)), constant_(wrapped(constant)) {}
  Affine(uint32_t width, const Term& term)
      : width_(static_cast<uint8_t>(width)), term_count_(1), terms_{term} {}

  uint32_t width() const { return width_; }
  // Sign-extended, like the factors.
  int64_t constant_part() const { return constant_; }
  std::span<const Term> terms() const { return {terms_.data(), term_count_}; }
  std::optional<int64_t> as_constant() const {
    return term_count_ == 0 ? std::optional(constant_) : std::nullopt;
  }
  bool is_zero() const { return as_constant() == 0; }

  // This plus `factor` times another of the same width. Nothing if that has too many terms.
  std::optional<Affine> plus(const Affine& other, int64_t factor = 1) const;
  std::optional<Affine> minus(const Affine& other) const { return plus(other, -1); }
  Affine plus(int64_t number) const;
  Affine times(int64_t factor) const { return *Affine(width_, 0).plus(*this, factor); }
  // Nothing unless one of the two is a constant.
  std::optional<Affine> times(const Affine& other) const;
  friend bool operator==(const Affine& a, const Affine& b) {
    const std::optional<Affine> difference = a.width_ == b.width_ ? a.minus(b) : std::nullopt;
    return difference && difference->is_zero();
  }

  // Computes it as an integer, without flags. The values must be available at the builder's place.
  Value expand(const Function& fn, Builder& builder) const;
  // Freezes the terms, as a step needs, which may be poison in a loop that never takes it. Zero times poison
  // would be poison.
  Value expand_frozen(const Function& fn, Builder& builder) const;

 private:
  int64_t wrapped(uint64_t number) const { return sign_extend(number, width_); }

  uint8_t width_ = 64;
  uint8_t term_count_ = 0;
  int64_t constant_ = 0;
  std::array<Term, kMaxTerms> terms_{};
};

}  // namespace theriac
