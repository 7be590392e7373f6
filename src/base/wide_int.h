// Two's complement integers of any width: one inline word up to 64 bits, the heap beyond.
//
// The operands of a binary operation have the same width. Every operation is total, with SMT-LIB's
// answers: `x udiv 0` is all ones, `x urem 0` is x, and a shift by the width or more shifts every bit out.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace theriac {

// A word with its lowest `count` bits set.
constexpr uint64_t low_mask(uint32_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// The lowest `width` bits of the word as a signed number, for widths from 1 to 64.
constexpr int64_t sign_extend(uint64_t word, uint32_t width) {
  return static_cast<int64_t>(word << (64 - width)) >> (64 - width);
}

class WideInt {
 public:
  // A zero of one bit.
  WideInt() = default;
  // Truncates or zero-extends the value.
  WideInt(uint32_t width, uint64_t value) : width_(width), word_(value & low_mask(width)) {
    assert(width > 0);
    if (!is_inline()) [[unlikely]]
      allocate();
  }
  WideInt(const WideInt& other) : width_(other.width_), word_(other.word_) {
    if (!is_inline()) [[unlikely]]
      copy_heap();
  }
  WideInt(WideInt&& other) noexcept : width_(other.width_), word_(other.word_) { other.become_empty(); }
  WideInt& operator=(const WideInt& other) { return *this = WideInt(other); }
  WideInt& operator=(WideInt&& other) noexcept {
    if (this == &other) return *this;
    if (!is_inline()) [[unlikely]]
      release();
    width_ = other.width_;
    word_ = other.word_;
    other.become_empty();
    return *this;
  }
  ~WideInt() {
    if (!is_inline()) [[unlikely]]
      release();
  }

  static WideInt from_signed(uint32_t width, int64_t value) {
    const auto word = static_cast<uint64_t>(value);
    return width <= 64 ? WideInt(width, word) : WideInt(64, word).sext(width);
  }
  // Least significant word first. Truncates or zero-extends.
  static WideInt from_words(uint32_t width, std::span<const uint64_t> words);
  static WideInt all_ones(uint32_t width) { return from_signed(width, -1); }
  static WideInt one_bit(uint32_t width, uint32_t position) { return WideInt(width, 1).shl(position); }
  static WideInt signed_min(uint32_t width) { return one_bit(width, width - 1); }
  static WideInt signed_max(uint32_t width) { return ~signed_min(width); }
  static WideInt low_ones(uint32_t width, uint32_t count) { return ~all_ones(width).shl(count); }
  static WideInt high_ones(uint32_t width, uint32_t count) { return ~all_ones(width).lshr(count); }

  // Digits after an optional '-', reduced modulo 2^width. Nothing if the text is not such a number.
  static std::optional<WideInt> parse_decimal(uint32_t width, std::string_view text);
  // Digits of either case without a prefix, reduced modulo 2^width.
  static std::optional<WideInt> parse_hex(uint32_t width, std::string_view digits);
  std::string to_signed_string() const;
  std::string to_unsigned_string() const;
  // Upper case, one digit for every four bits of the width.
  std::string to_hex_string() const;

  uint32_t width() const { return width_; }
  // Least significant first. The bits above the width are zero.
  std::span<const uint64_t> words() const { return {is_inline() ? &word_ : heap(), word_count()}; }
  uint64_t low_word() const { return is_inline() ? word_ : heap()[0]; }
  bool fits_unsigned64() const { return is_inline() || active_bits() <= 64; }
  bool fits_signed64() const { return is_inline() || width_ - sign_bits() < 64; }
  // Meaningful when `fits_signed64`.
  int64_t signed_value() const { return sign_extend(low_word(), is_inline() ? width_ : 64); }
  // The unsigned value, or `limit` if that is smaller.
  uint32_t clamped(uint32_t limit) const {
    return fits_unsigned64() && low_word() < limit ? static_cast<uint32_t>(low_word()) : limit;
  }

  bool bit(uint32_t position) const { return (words()[position / 64] >> (position % 64) & 1) != 0; }
  bool is_zero() const { return is_inline() ? word_ == 0 : wide_popcount() == 0; }
  bool is_one() const { return low_word() == 1 && fits_unsigned64(); }
  bool is_all_ones() const { return is_inline() ? word_ == low_mask(width_) : wide_popcount() == width_; }
  bool is_negative() const { return bit(width_ - 1); }
  bool is_power_of_two() const { return is_inline() ? std::has_single_bit(word_) : wide_popcount() == 1; }
  bool is_signed_min() const { return trailing_zeros() == width_ - 1; }
  bool is_signed_max() const { return trailing_ones() == width_ - 1 && !is_negative(); }

  uint32_t leading_zeros() const {
    return is_inline() ? static_cast<uint32_t>(std::countl_zero(word_)) - (64 - width_)
                       : wide_leading_zeros();
  }
  uint32_t trailing_zeros() const {
    if (!is_inline()) return wide_trailing_zeros();
    return word_ == 0 ? width_ : static_cast<uint32_t>(std::countr_zero(word_));
  }
  uint32_t leading_ones() const { return (~*this).leading_zeros(); }
  uint32_t trailing_ones() const { return (~*this).trailing_zeros(); }
  uint32_t popcount() const {
    return is_inline() ? static_cast<uint32_t>(std::popcount(word_)) : wide_popcount();
  }
  // The width that the value needs as an unsigned number.
  uint32_t active_bits() const { return width_ - leading_zeros(); }
  // How many of the top bits equal the sign bit, which is one of them.
  uint32_t sign_bits() const { return is_negative() ? leading_ones() : leading_zeros(); }

  WideInt operator+(const WideInt& b) const {
    return is_inline() ? with(word_ + b.word_) : wide(Op::kAdd, b);
  }
  WideInt operator-(const WideInt& b) const {
    return is_inline() ? with(word_ - b.word_) : wide(Op::kSub, b);
  }
  WideInt operator*(const WideInt& b) const {
    return is_inline() ? with(word_ * b.word_) : wide(Op::kMul, b);
  }
  WideInt operator&(const WideInt& b) const {
    return is_inline() ? with(word_ & b.word_) : wide(Op::kAnd, b);
  }
  WideInt operator|(const WideInt& b) const { return is_inline() ? with(word_ | b.word_) : wide(Op::kOr, b); }
  WideInt operator^(const WideInt& b) const {
    return is_inline() ? with(word_ ^ b.word_) : wide(Op::kXor, b);
  }
  WideInt operator~() const { return is_inline() ? with(~word_) : wide(Op::kNot, *this); }
  WideInt operator-() const { return is_inline() ? with(0 - word_) : wide(Op::kNegate, *this); }
  // The magnitude, to be read as unsigned.
  WideInt abs() const { return is_negative() ? -*this : *this; }

  WideInt udiv(const WideInt& b) const;
  WideInt urem(const WideInt& b) const;
  WideInt sdiv(const WideInt& b) const;
  WideInt srem(const WideInt& b) const;

  WideInt shl(uint32_t n) const { return is_inline() ? with(n < 64 ? word_ << n : 0) : wide_shl(n); }
  WideInt lshr(uint32_t n) const { return is_inline() ? with(n < 64 ? word_ >> n : 0) : wide_lshr(n); }
  WideInt ashr(uint32_t n) const {
    if (is_inline()) return with(static_cast<uint64_t>(signed_value() >> (n < 64 ? n : 63)));
    return is_negative() ? ~(~*this).wide_lshr(n) : wide_lshr(n);
  }
  // Reverses the order of the groups of `group` bits: 1 for bits, 8 for bytes.
  WideInt reversed(uint32_t group) const;

  // Values of different widths are different.
  bool operator==(const WideInt& b) const {
    return width_ == b.width_ && (is_inline() ? word_ == b.word_ : wide_compare(b) == 0);
  }
  bool ult(const WideInt& b) const { return is_inline() ? word_ < b.word_ : wide_compare(b) < 0; }
  bool ule(const WideInt& b) const { return !b.ult(*this); }
  bool slt(const WideInt& b) const {
    if (is_inline()) return signed_value() < b.signed_value();
    return is_negative() == b.is_negative() ? ult(b) : is_negative();
  }
  bool sle(const WideInt& b) const { return !b.slt(*this); }

  // `zext` and `sext` truncate when the new width is smaller.
  WideInt zext(uint32_t width) const {
    return is_inline() ? WideInt(width, word_) : from_words(width, words());
  }
  WideInt sext(uint32_t width) const {
    if (is_inline() && width <= 64) return {width, static_cast<uint64_t>(signed_value())};
    return is_negative() ? ~(~*this).zext(width) : zext(width);
  }
  WideInt trunc(uint32_t width) const { return zext(width); }

 private:
  enum class Op : uint8_t { kAdd, kSub, kMul, kAnd, kOr, kXor, kNot, kNegate };

  bool is_inline() const { return width_ <= 64; }
  size_t word_count() const { return (width_ + 63) / 64; }
  uint64_t* heap() const { return std::bit_cast<uint64_t*>(word_); }
  // An inline value of this width.
  WideInt with(uint64_t word) const {
    WideInt result;
    result.width_ = width_;
    result.word_ = word & ~uint64_t{0} >> (64 - width_);
    return result;
  }
  void become_empty() {
    width_ = 1;
    word_ = 0;
  }

  void allocate();
  void copy_heap();
  void release();
  void clear_unused_bits();
  WideInt wide(Op op, const WideInt& b) const;
  WideInt wide_shl(uint32_t n) const;
  WideInt wide_lshr(uint32_t n) const;
  int wide_compare(const WideInt& b) const;
  uint32_t wide_popcount() const;
  uint32_t wide_leading_zeros() const;
  uint32_t wide_trailing_zeros() const;

  uint32_t width_ = 1;
  uint64_t word_ = 0;  // the value, or the address of its words
};

}  // namespace theriac
