#include "base/float.h"

#include <mpfr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <string>

#include "base/big_number.h"

namespace theriac {
namespace {

// Where the fields of a format are. Only x86_fp80 stores the leading one, just above the fraction.
struct Layout {
  explicit Layout(FloatFormat format)
      : width(float_width(format)),
        fraction_bits(float_precision(format) - 1),
        exponent_shift(fraction_bits + (format == FloatFormat::kX87 ? 1 : 0)),
        max_exponent(static_cast<int64_t>(low_mask(width - 1 - exponent_shift))) {}

  // The weight of the last bit of a subnormal is two to this power.
  int64_t min_scale() const { return 1 - max_exponent / 2 - fraction_bits; }

  uint32_t width;
  uint32_t fraction_bits;
  uint32_t exponent_shift;
  int64_t max_exponent;  // biased; marks infinities and NaNs
};

int64_t biased_exponent(const Float& x) {
  const Layout layout(x.format());
  return static_cast<int64_t>(x.bits().lshr(layout.exponent_shift).low_word()) & layout.max_exponent;
}

bool is_special(const Float& x) { return biased_exponent(x) == Layout(x.format()).max_exponent; }

WideInt fraction(const Float& x) { return x.bits().trunc(float_precision(x.format()) - 1); }

Float assemble(FloatFormat format, bool negative, int64_t exponent, const WideInt& fraction) {
  const Layout layout(format);
  WideInt bits = WideInt(layout.width, static_cast<uint64_t>(exponent)).shl(layout.exponent_shift) |
                 fraction.trunc(layout.fraction_bits).zext(layout.width);
  if (format == FloatFormat::kX87 && exponent != 0)
    bits = bits | WideInt::one_bit(layout.width, layout.fraction_bits);
  return Float(format, bits).with_sign(negative);
}

// The magnitude `significand * 2^scale`.
struct Magnitude {
  WideInt significand;
  int64_t scale;
};

Magnitude magnitude_of(const Float& finite) {
  const Layout layout(finite.format());
  const WideInt significand = fraction(finite).zext(layout.fraction_bits + 1);
  const int64_t exponent = biased_exponent(finite);
  if (exponent == 0) return {significand, layout.min_scale()};
  return {significand | WideInt::signed_min(significand.width()), layout.min_scale() + exponent - 1};
}

Float round_to_format(FloatFormat format, bool negative, const Magnitude& exact) {
  if (exact.significand.is_zero()) return assemble(format, negative, 0, WideInt());
  const Layout layout(format);
  const uint32_t precision = layout.fraction_bits + 1;
  const int64_t scale =
      std::max(exact.scale + exact.significand.active_bits() - precision, layout.min_scale());
  WideInt kept = exact.significand.zext(std::max(exact.significand.width(), precision + 1));
  if (scale <= exact.scale) {
    kept = kept.shl(static_cast<uint32_t>(exact.scale - scale));
  } else {
    const auto dropped = static_cast<uint32_t>(std::min<int64_t>(scale - exact.scale, kept.width() + 1));
    const bool has_half = kept.lshr(dropped - 1).bit(0);
    const bool has_more = kept.trailing_zeros() < dropped - 1;
    kept = kept.lshr(dropped);
    if (has_half && (has_more || kept.bit(0))) kept = kept + WideInt(kept.width(), 1);
  }
  // The leading one, and a carry out of it, each count one into the exponent.
  const int64_t exponent =
      scale - layout.min_scale() + static_cast<int64_t>(kept.lshr(layout.fraction_bits).low_word());
  if (exponent >= layout.max_exponent) return Float::infinity(format, negative);
  return assemble(format, negative, exponent, kept);
}

Float quieted(const Float& nan) {
  return {nan.format(), nan.bits() | WideInt::one_bit(nan.bits().width(), float_precision(nan.format()) - 2)};
}

// Keeps the top of a NaN's payload, even when that is zero.
Float convert_keeping_payload(const Float& x, FloatFormat format) {
  if (!is_special(x)) return round_to_format(format, x.is_negative(), magnitude_of(x));
  const Layout layout(format);
  const WideInt payload = fraction(x).reversed(1).zext(layout.fraction_bits).reversed(1);
  return assemble(format, x.is_negative(), layout.max_exponent, payload);
}

// An MPFR number with room for every format and two bits more. Results are rounded to odd at that
// precision, after which rounding again to the format gives the correctly rounded value.
class Precise {
 public:
  Precise() { mpfr_init2(number_, kPrecision); }
  explicit Precise(const Float& x) : Precise() {
    if (x.is_infinite()) {
      mpfr_set_inf(number_, 1);
    } else if (!x.is_nan()) {
      const Magnitude magnitude = magnitude_of(x);
      mpfr_set_z_2exp(number_, BigNumber(magnitude.significand), magnitude.scale, MPFR_RNDZ);
    }
    mpfr_setsign(number_, number_, x.is_negative(), MPFR_RNDZ);
  }
  ~Precise() { mpfr_clear(number_); }
  Precise(const Precise&) = delete;
  Precise& operator=(const Precise&) = delete;

  operator mpfr_ptr() { return number_; }
  operator mpfr_srcptr() const { return number_; }

  Float rounded(FloatFormat format, bool was_truncated) const {
    const bool negative = mpfr_signbit(number_);
    if (mpfr_nan_p(number_)) return Float::preferred_nan(format);
    if (mpfr_inf_p(number_)) return Float::infinity(format, negative);
    BigNumber significand;
    const int64_t scale = mpfr_get_z_2exp(significand, number_);
    const WideInt odd = significand.low_bits(kPrecision) | WideInt(kPrecision, was_truncated ? 1 : 0);
    return round_to_format(format, negative, {odd, scale});
  }

 private:
  static constexpr uint32_t kPrecision = 128;
  mpfr_t number_;
};

template <typename Operation, typename... Rest>
Float compute(Operation operation, const Float& first, const Rest&... rest) {
  for (const Float* operand : {&first, &rest...}) {
    if (operand->is_nan()) return quieted(*operand);
  }
  Precise result;
  const int error = operation(result, Precise(first), Precise(rest)..., MPFR_RNDZ);
  return result.rounded(first.format(), error != 0);
}

template <typename Host, typename Bits, typename Operation>
std::optional<Float> compute_on_host(Operation operation, const Float& a, const Float& b) {
  const Host result = operation(std::bit_cast<Host>(static_cast<Bits>(a.bits().low_word())),
                                std::bit_cast<Host>(static_cast<Bits>(b.bits().low_word())));
  if (std::isnan(result)) return std::nullopt;
  return Float(a.format(), {a.bits().width(), std::bit_cast<Bits>(result)});
}

// Hosts round the four basic operations correctly, but differ in the NaNs that they make.
template <typename HostOperation, typename Operation>
Float compute_basic(HostOperation host, Operation precise, const Float& a, const Float& b) {
  std::optional<Float> result;
  if (a.format() == FloatFormat::kSingle) result = compute_on_host<float, uint32_t>(host, a, b);
  if (a.format() == FloatFormat::kDouble) result = compute_on_host<double, uint64_t>(host, a, b);
  return result ? *result : compute(precise, a, b);
}

}  // namespace

uint32_t float_precision(FloatFormat format) {
  switch (format) {
    case FloatFormat::kHalf: return 11;
    case FloatFormat::kBFloat: return 8;
    case FloatFormat::kSingle: return 24;
    case FloatFormat::kDouble: return 53;
    case FloatFormat::kX87: return 64;
    case FloatFormat::kQuad: return 113;
    default: return 106;
  }
}

Float Float::from_integer(FloatFormat format, const WideInt& value, bool is_signed) {
  return round_to_format(format, is_signed && value.is_negative(), {is_signed ? value.abs() : value, 0});
}

Float Float::infinity(FloatFormat format, bool negative) {
  return assemble(format, negative, Layout(format).max_exponent, WideInt());
}

Float Float::preferred_nan(FloatFormat format) { return quieted(infinity(format)); }

bool Float::is_computable() const {
  if (format_ == FloatFormat::kX87) return bits_.bit(63) == (biased_exponent(*this) != 0);
  return format_ != FloatFormat::kPpcDoubleDouble;
}

bool Float::is_zero() const { return bits_.trailing_zeros() >= bits_.width() - 1; }
bool Float::is_subnormal() const { return biased_exponent(*this) == 0 && !is_zero(); }
bool Float::is_infinite() const { return is_special(*this) && fraction(*this).is_zero(); }
bool Float::is_nan() const { return is_special(*this) && !fraction(*this).is_zero(); }

Float Float::with_sign(bool negative) const {
  return {format_, negative == is_negative() ? bits_ : bits_ ^ WideInt::signed_min(bits_.width())};
}

Float Float::operator+(const Float& b) const { return compute_basic(std::plus(), mpfr_add, *this, b); }
Float Float::operator-(const Float& b) const { return compute_basic(std::minus(), mpfr_sub, *this, b); }
Float Float::operator*(const Float& b) const { return compute_basic(std::multiplies(), mpfr_mul, *this, b); }
Float Float::operator/(const Float& b) const { return compute_basic(std::divides(), mpfr_div, *this, b); }
Float Float::remainder(const Float& b) const { return compute(mpfr_fmod, *this, b); }
Float Float::apply(Elementary function) const {
  constexpr std::array kFunctions = {mpfr_sin,   mpfr_cos,   mpfr_tan,  mpfr_asin, mpfr_acos,
                                     mpfr_atan,  mpfr_exp,   mpfr_exp2, mpfr_log,  mpfr_log2,
                                     mpfr_log10, mpfr_log1p, mpfr_sinh, mpfr_cosh, mpfr_tanh};
  return compute(kFunctions[static_cast<size_t>(function)], *this);
}

Float Float::power(const Float& exponent) const { return compute(mpfr_pow, *this, exponent); }

Float Float::angle(const Float& x) const { return compute(mpfr_atan2, *this, x); }

Float Float::sqrt() const { return compute(mpfr_sqrt, *this); }

Float Float::fused_multiply_add(const Float& factor, const Float& addend) const {
  return compute(mpfr_fma, *this, factor, addend);
}

Float Float::round_to_integral(Rounding rounding) const {
  switch (rounding) {
    case Rounding::kNearestEven: return compute(mpfr_rint_roundeven, *this);
    case Rounding::kNearestAway: return compute(mpfr_rint_round, *this);
    case Rounding::kTowardZero: return compute(mpfr_rint_trunc, *this);
    case Rounding::kDown: return compute(mpfr_rint_floor, *this);
    default: return compute(mpfr_rint_ceil, *this);
  }
}

FloatOrder Float::compare(const Float& b) const {
  if (is_nan() || b.is_nan()) return FloatOrder::kUnordered;
  if (bits_ == b.bits_ || (is_zero() && b.is_zero())) return FloatOrder::kEqual;
  // Negative numbers order in reverse of their bits.
  const bool is_less = is_negative() && b.is_negative() ? b.bits_.slt(bits_) : bits_.slt(b.bits_);
  return is_less ? FloatOrder::kLess : FloatOrder::kGreater;
}

Float Float::convert(FloatFormat format) const {
  return convert_keeping_payload(is_nan() ? quieted(*this) : *this, format);
}

std::optional<Float> Float::convert_exactly(FloatFormat format) const {
  Float result = convert_keeping_payload(*this, format);
  if (convert_keeping_payload(result, format_).bits() != bits_) return std::nullopt;
  return result;
}

std::optional<WideInt> Float::to_integer(uint32_t width, bool is_signed) const {
  if (is_special(*this)) return std::nullopt;
  auto [whole, scale] = magnitude_of(*this);
  if (scale < 0) whole = whole.lshr(static_cast<uint32_t>(-std::exchange(scale, 0)));
  if (whole.is_zero()) return WideInt(width, 0);
  if (whole.active_bits() + scale > width) return std::nullopt;
  whole = whole.zext(width).shl(static_cast<uint32_t>(scale));
  if (is_negative()) whole = -whole;
  if (is_negative() != (is_signed && whole.is_negative())) return std::nullopt;
  return whole;
}

Float Float::nan(FloatFormat format, bool is_signaling, const WideInt& payload) {
  const Layout layout(format);
  const uint32_t quiet_bit = layout.fraction_bits - 1;
  WideInt kept = payload.zext(std::max(payload.width(), quiet_bit)).trunc(quiet_bit);
  if (is_signaling && kept.is_zero()) kept = WideInt::signed_min(quiet_bit);
  const Float result = assemble(format, false, layout.max_exponent, kept.zext(layout.fraction_bits));
  return is_signaling ? result : quieted(result);
}

std::optional<Float> Float::parse(FloatFormat format, std::string_view text) {
  const bool is_hex = text.find('x') != std::string_view::npos;
  if (text.empty() ||
      text.find_first_not_of(is_hex ? "0123456789abcdefABCDEF+-.xpP" : "0123456789+-.eE") != text.npos)
    return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  Precise number;
  const bool was_truncated = mpfr_strtofr(number, terminated.c_str(), &end, is_hex ? 16 : 10, MPFR_RNDZ) != 0;
  if (*end != '\0') return std::nullopt;
  if (format != FloatFormat::kPpcDoubleDouble) return number.rounded(format, was_truncated);

  // The first double is the nearest one, and the second holds what remains of twice its precision.
  constexpr mpfr_prec_t kPairPrecision = 106;
  Precise pair;
  mpfr_set_prec(pair, kPairPrecision);
  mpfr_strtofr(pair, terminated.c_str(), nullptr, is_hex ? 16 : 10, MPFR_RNDN);
  const Float first = from_double(mpfr_get_d(pair, MPFR_RNDN));
  mpfr_sub(pair, pair, Precise(first), MPFR_RNDN);
  const Float second = from_double(first.is_infinite() ? 0 : mpfr_get_d(pair, MPFR_RNDN));
  const WideInt high = second.is_zero() ? WideInt(128, 0) : second.bits().zext(128).shl(64);
  return Float(format, first.bits().zext(128) | high);
}

std::optional<uint64_t> parse_decimal_double(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (end != text.end() || error == std::errc::invalid_argument) return std::nullopt;
  // from_chars does not say whether the number was too large or too small.
  if (error == std::errc::result_out_of_range) value = std::strtod(std::string(text).c_str(), nullptr);
  return std::bit_cast<uint64_t>(value);
}

}  // namespace theriac
