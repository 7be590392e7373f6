#include "base/wide_int.h"

#include <algorithm>
#include <cstring>

#include "base/big_number.h"

namespace theriac {
namespace {

std::optional<WideInt> parse_digits(uint32_t width, std::string_view digits, unsigned base) {
  if (digits.empty()) return std::nullopt;
  uint64_t low = 0;
  for (const char c : digits) {
    const auto letter = static_cast<unsigned>((c | 0x20) - 'a');
    const unsigned digit = c >= '0' && c <= '9' ? static_cast<unsigned>(c - '0')
                           : letter < 6         ? letter + 10
                                                : base;
    if (digit >= base) return std::nullopt;
    low = low * base + digit;
  }
  if (width <= 64 || digits.size() <= 16) return WideInt(width, low);
  BigNumber number;
  mpz_set_str(number, std::string(digits).c_str(), static_cast<int>(base));
  return number.low_bits(width);
}

}  // namespace

void WideInt::allocate() {
  auto* words = new uint64_t[word_count()]();
  words[0] = word_;
  word_ = std::bit_cast<uint64_t>(words);
}

void WideInt::copy_heap() {
  const uint64_t* source = heap();
  allocate();
  std::copy_n(source, word_count(), heap());
}

void WideInt::release() { delete[] heap(); }

void WideInt::clear_unused_bits() {
  if (width_ % 64 != 0) heap()[word_count() - 1] &= low_mask(width_ % 64);
}

WideInt WideInt::from_words(uint32_t width, std::span<const uint64_t> words) {
  WideInt result(width, words.empty() ? 0 : words[0]);
  if (result.is_inline()) return result;
  std::copy_n(words.begin(), std::min(words.size(), result.word_count()), result.heap());
  result.clear_unused_bits();
  return result;
}

std::optional<WideInt> WideInt::parse_decimal(uint32_t width, std::string_view text) {
  if (!text.starts_with('-')) return parse_digits(width, text, 10);
  const std::optional<WideInt> magnitude = parse_digits(width, text.substr(1), 10);
  return magnitude ? std::optional(-*magnitude) : std::nullopt;
}

std::optional<WideInt> WideInt::parse_hex(uint32_t width, std::string_view digits) {
  return parse_digits(width, digits, 16);
}

std::string WideInt::to_signed_string() const {
  return (is_negative() ? "-" : "") + abs().to_unsigned_string();
}

std::string WideInt::to_unsigned_string() const {
  if (fits_unsigned64()) return std::to_string(low_word());
  const BigNumber number(*this);
  std::string text(mpz_sizeinbase(number, 10) + 1, '\0');
  text.resize(std::strlen(mpz_get_str(text.data(), 10, number)));
  return text;
}

std::string WideInt::to_hex_string() const {
  std::string text;
  for (uint32_t i = (width_ + 3) / 4; i-- > 0;)
    text += "0123456789ABCDEF"[words()[i / 16] >> (i % 16 * 4) & 15];
  return text;
}

WideInt WideInt::udiv(const WideInt& b) const {
  if (b.is_zero()) return all_ones(width_);
  if (is_inline()) return with(word_ / b.word_);
  BigNumber quotient(*this);
  mpz_tdiv_q(quotient, quotient, BigNumber(b));
  return quotient.low_bits(width_);
}

WideInt WideInt::urem(const WideInt& b) const { return *this - udiv(b) * b; }

WideInt WideInt::sdiv(const WideInt& b) const {
  const WideInt quotient = abs().udiv(b.abs());
  return is_negative() == b.is_negative() ? quotient : -quotient;
}

WideInt WideInt::srem(const WideInt& b) const { return *this - sdiv(b) * b; }

WideInt WideInt::reversed(uint32_t group) const {
  WideInt result(width_, 0);
  uint64_t* out = result.is_inline() ? &result.word_ : result.heap();
  for (uint32_t from = 0; from < width_; ++from) {
    const uint32_t to = width_ - group - from / group * group + from % group;
    out[to / 64] |= static_cast<uint64_t>(bit(from)) << (to % 64);
  }
  return result;
}

WideInt WideInt::wide(Op op, const WideInt& b) const {
  assert(width_ == b.width_);
  WideInt result(width_, 0);
  uint64_t* out = result.heap();
  const auto count = static_cast<mp_size_t>(word_count());
  switch (op) {
    case Op::kAdd: mpn_add_n(out, heap(), b.heap(), count); break;
    case Op::kSub: mpn_sub_n(out, heap(), b.heap(), count); break;
    case Op::kAnd: mpn_and_n(out, heap(), b.heap(), count); break;
    case Op::kOr: mpn_ior_n(out, heap(), b.heap(), count); break;
    case Op::kXor: mpn_xor_n(out, heap(), b.heap(), count); break;
    case Op::kNot: mpn_com(out, heap(), count); break;
    case Op::kNegate: mpn_neg(out, heap(), count); break;
    case Op::kMul: {
      BigNumber product(*this);
      mpz_mul(product, product, BigNumber(b));
      return product.low_bits(width_);
    }
  }
  result.clear_unused_bits();
  return result;
}

WideInt WideInt::wide_shl(uint32_t n) const {
  WideInt result(width_, 0);
  const size_t skipped = n / 64;
  const uint32_t bits = n % 64;
  for (size_t i = skipped; i < word_count(); ++i) {
    const uint64_t carried = bits != 0 && i > skipped ? heap()[i - skipped - 1] >> (64 - bits) : 0;
    result.heap()[i] = heap()[i - skipped] << bits | carried;
  }
  result.clear_unused_bits();
  return result;
}

WideInt WideInt::wide_lshr(uint32_t n) const {
  WideInt result(width_, 0);
  const size_t skipped = n / 64;
  const uint32_t bits = n % 64;
  for (size_t i = skipped; i < word_count(); ++i) {
    const uint64_t carried = bits != 0 && i + 1 < word_count() ? heap()[i + 1] << (64 - bits) : 0;
    result.heap()[i - skipped] = heap()[i] >> bits | carried;
  }
  return result;
}

int WideInt::wide_compare(const WideInt& b) const {
  assert(width_ == b.width_);
  return mpn_cmp(heap(), b.heap(), static_cast<mp_size_t>(word_count()));
}

uint32_t WideInt::wide_popcount() const {
  return static_cast<uint32_t>(mpn_popcount(heap(), static_cast<mp_size_t>(word_count())));
}

uint32_t WideInt::wide_leading_zeros() const {
  for (size_t i = word_count(); i-- > 0;) {
    if (heap()[i] != 0) return width_ - static_cast<uint32_t>(i * 64 + std::bit_width(heap()[i]));
  }
  return width_;
}

uint32_t WideInt::wide_trailing_zeros() const {
  for (size_t i = 0; i < word_count(); ++i) {
    if (heap()[i] != 0) return static_cast<uint32_t>(i * 64 + std::countr_zero(heap()[i]));
  }
  return width_;
}

}  // namespace theriac
