// Floating-point numbers as bit patterns with a format, and correctly rounded arithmetic on them.
//
// Operations round to nearest, ties to even, and keep subnormals. A NaN result is the first NaN operand
// made quiet, or else the preferred NaN; both are among the results that the LangRef allows.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/float_format.h"
#include "base/wide_int.h"

namespace theriac {

// Numbered so that a float predicate is the set of the orders that make it true.
enum class FloatOrder : uint8_t { kEqual = 1, kGreater = 2, kLess = 4, kUnordered = 8 };

enum class Rounding : uint8_t { kNearestEven, kNearestAway, kTowardZero, kDown, kUp };

enum class Elementary : uint8_t {
  kSin,
  kCos,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kExp,
  kExp2,
  kLog,
  kLog2,
  kLog10,
  kLog1p,
  kSinh,
  kCosh,
  kTanh
};

// The bits of the significand, with the leading one.
uint32_t float_precision(FloatFormat format);

class Float {
 public:
  Float(FloatFormat format, WideInt bits) : bits_(std::move(bits)), format_(format) {}

  static Float from_double(double value) {
    return {FloatFormat::kDouble, {64, std::bit_cast<uint64_t>(value)}};
  }
  static Float from_integer(FloatFormat format, const WideInt& value, bool is_signed);
  static Float infinity(FloatFormat format, bool negative = false);
  static Float preferred_nan(FloatFormat format);
  // The payload is cut to the bits below the quiet bit. If that leaves a signaling NaN none, it gets the
  // highest.
  static Float nan(FloatFormat format, bool is_signaling, const WideInt& payload);
  // The number nearest to text like "-1.5e+10" or "0x1.8p3", in any format. Nothing if the text is no such
  // number.
  static std::optional<Float> parse(FloatFormat format, std::string_view text);

  FloatFormat format() const { return format_; }
  const WideInt& bits() const { return bits_; }

  // False for ppc_fp128, whose arithmetic is not IEEE's, and for the invalid encodings of x86_fp80.
  // Everything below requires it.
  bool is_computable() const;

  bool is_negative() const { return bits_.is_negative(); }
  bool is_zero() const;
  bool is_subnormal() const;
  bool is_infinite() const;
  bool is_nan() const;

  // These two change the sign bit and nothing else.
  Float with_sign(bool negative) const;
  Float operator-() const { return with_sign(!is_negative()); }

  Float operator+(const Float& b) const;
  Float operator-(const Float& b) const;
  Float operator*(const Float& b) const;
  Float operator/(const Float& b) const;
  // C's fmod.
  Float remainder(const Float& b) const;
  Float fused_multiply_add(const Float& factor, const Float& addend) const;
  Float sqrt() const;
  Float apply(Elementary function) const;
  Float power(const Float& exponent) const;
  // C's atan2, with this as its first argument.
  Float angle(const Float& x) const;
  Float round_to_integral(Rounding rounding) const;
  FloatOrder compare(const Float& b) const;

  Float convert(FloatFormat format) const;
  // Nothing if converting back would give other bits. A signaling NaN stays signaling, which is how the
  // text form writes narrow formats as doubles.
  std::optional<Float> convert_exactly(FloatFormat format) const;
  // Rounds toward zero. Nothing if the result does not fit.
  std::optional<WideInt> to_integer(uint32_t width, bool is_signed) const;
  double to_double() const { return std::bit_cast<double>(convert(FloatFormat::kDouble).bits().low_word()); }

 private:
  WideInt bits_;
  FloatFormat format_;
};

// The bits of the double nearest to text like "-1.5e+10". Nothing if the text is not such a number.
std::optional<uint64_t> parse_decimal_double(std::string_view text);

}  // namespace theriac
