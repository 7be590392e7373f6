#include "text/float_literal.h"

#include <fmt/format.h>

#include <cmath>

#include "ir/spellings.h"

namespace theriac {
namespace {

using enum ParsedFloat::Fault;

// Wide enough for the payload of any format.
constexpr uint32_t kPayloadWidth = 128;

// The 128-bit formats write their low word first.
std::optional<WideInt> old_hex_bits(FloatFormat format, std::string_view digits) {
  const uint32_t width = float_width(format);
  while (width <= 64 && digits.size() > 1 && digits[0] == '0') digits.remove_prefix(1);
  if (digits.size() > width / 4) return std::nullopt;
  if (width != 128) return WideInt::parse_hex(width, digits);
  const size_t split = digits.size() < 16 ? 0 : 16;
  const std::optional<WideInt> low = WideInt::parse_hex(width, split > 0 ? digits.substr(0, split) : "0");
  const std::optional<WideInt> high =
      WideInt::parse_hex(width, digits.size() > split ? digits.substr(split) : "0");
  return low && high ? std::optional(*low | high->shl(64)) : std::nullopt;
}

// Only the formats up to `double` can be written as a double.
std::optional<Float> narrowed(const Float& number, FloatFormat format) {
  if (number.format() == format) return number;
  if (number.format() != FloatFormat::kDouble || float_width(format) > 64) return std::nullopt;
  return number.convert_exactly(format);
}

ParsedFloat parse_old_bits(FloatFormat format, std::string_view digits) {
  const size_t letter = digits.empty() ? std::string_view::npos : kFloatPrefixes.find(digits[0]);
  const bool has_letter = letter != std::string_view::npos;
  const FloatFormat written = has_letter ? FloatFormat(letter) : FloatFormat::kDouble;
  const std::optional<WideInt> bits = old_hex_bits(written, digits.substr(has_letter ? 1 : 0));
  if (!bits) return {.fault = kMalformed};
  // LLVM 23 takes the bits as they are, even if the letter is that of another format of this width.
  if (has_letter && written != format && float_width(written) == float_width(format))
    return {*bits, kFloatLiteralsSince};
  const std::optional<Float> number = narrowed({written, *bits}, format);
  return number ? ParsedFloat{number->bits()} : ParsedFloat{.fault = kInexact};
}

ParsedFloat parse_bits(FloatFormat format, std::string_view digits) {
  const std::optional<WideInt> bits = WideInt::parse_hex(float_width(format), digits);
  if (digits.size() != float_width(format) / 4) return {.fault = kWrongDigitCount};
  return bits ? ParsedFloat{*bits, kFloatLiteralsSince} : ParsedFloat{.fault = kMalformed};
}

// The first of the two doubles of a ppc_fp128 says what kind of number it is.
FloatFormat leading_format(FloatFormat format) {
  return format == FloatFormat::kPpcDoubleDouble ? FloatFormat::kDouble : format;
}

// An infinity or a NaN, without its sign.
std::optional<Float> special_number(FloatFormat format, std::string_view word) {
  if (word == "inf") return Float::infinity(format);
  if (word == "qnan") return Float::preferred_nan(format);
  const bool is_signaling = word.starts_with('s');
  word.remove_prefix(is_signaling ? 1 : 0);
  constexpr std::string_view kOpening = "nan(0x";
  if (!word.starts_with(kOpening) || !word.ends_with(')')) return std::nullopt;
  const std::optional<WideInt> payload =
      WideInt::parse_hex(kPayloadWidth, word.substr(kOpening.size(), word.size() - kOpening.size() - 1));
  return payload ? std::optional(Float::nan(format, is_signaling, *payload)) : std::nullopt;
}

ParsedFloat parse_special(FloatFormat format, std::string_view text) {
  const std::optional<Float> number = special_number(leading_format(format), text.substr(1));
  if (!number) return {.fault = kMalformed};
  return {number->with_sign(text[0] == '-').bits().zext(float_width(format)), kFloatLiteralsSince};
}

ParsedFloat parse_rounded(FloatFormat format, std::string_view text) {
  const bool is_hex = text.find('x') != std::string_view::npos;
  const size_t exponent = text.find_first_of(is_hex ? "pP" : "eE");
  const std::optional<Float> number = Float::parse(format, text);
  if (!number || (is_hex && exponent == std::string_view::npos)) return {.fault = kMalformed};
  const Float leading(leading_format(format), number->bits().trunc(float_width(leading_format(format))));
  const bool is_written_zero = text.substr(0, exponent).find_first_not_of("+-0.x") == std::string_view::npos;
  if (leading.is_infinite() || leading.is_zero() != is_written_zero) return {.fault = kOutOfRange};
  return {number->bits(), kFloatLiteralsSince};
}

std::string old_literal(const Float& number) {
  const WideInt& bits = number.bits();
  if (const char letter = kFloatPrefixes[static_cast<size_t>(number.format())]; letter != ' ')
    return fmt::format("0x{}{}", letter,
                       (bits.width() == 128 ? bits.shl(64) | bits.lshr(64) : bits).to_hex_string());
  const WideInt wide =
      number.format() == FloatFormat::kDouble ? bits : number.convert_exactly(FloatFormat::kDouble)->bits();
  if (const auto value = std::bit_cast<double>(wide.low_word()); std::isfinite(value)) {
    std::string text = fmt::format("{:.6e}", value);
    if (parse_decimal_double(text) == wide.low_word()) return text;
  }
  return "0x" + wide.to_hex_string();
}

std::string special_literal(const Float& number) {
  const char sign = number.is_negative() ? '-' : '+';
  if (number.is_infinite()) return fmt::format("{}inf", sign);
  const uint32_t quiet_bit = float_precision(number.format()) - 2;
  const WideInt payload = number.bits().trunc(quiet_bit);
  if (payload.is_zero()) return fmt::format("{}qnan", sign);
  const std::string digits = payload.zext(kPayloadWidth).to_hex_string();
  return fmt::format("{}{}(0x{})", sign, number.bits().bit(quiet_bit) ? "nan" : "snan",
                     digits.substr(digits.find_first_not_of('0')));
}

}  // namespace

ParsedFloat parse_float_literal(FloatFormat format, std::string_view text) {
  if (text.starts_with("f0x")) return parse_bits(format, text.substr(3));
  if (text.find('.') == std::string_view::npos) {
    if (text.starts_with("0x")) return parse_old_bits(format, text.substr(2));
    const bool is_word = text.size() > 1 && (text[0] == '+' || text[0] == '-') && text[1] > '9';
    return is_word ? parse_special(format, text) : ParsedFloat{.fault = kNoPoint};
  }
  if (const std::optional<uint64_t> word = parse_decimal_double(text)) {
    if (const std::optional<Float> exact = narrowed({FloatFormat::kDouble, {64, *word}}, format))
      return {exact->bits()};
  }
  return parse_rounded(format, text);
}

std::string float_literal(const Float& number, LlvmVersion version) {
  if (version < kFloatLiteralsSince) return old_literal(number);
  if (number.is_computable()) {
    if (number.is_infinite() || number.is_nan()) return special_literal(number);
    // Like LLVM, try six digits and write seven.
    std::string text = fmt::format("{:.5e}", number.to_double());
    if (const size_t exponent = text.find('e'); exponent != std::string::npos) {
      text.insert(exponent, "0");
      const ParsedFloat back = parse_float_literal(number.format(), text);
      if (back.fault == kNone && back.bits == number.bits()) return text;
    }
  }
  return "f0x" + number.bits().to_hex_string();
}

}  // namespace theriac
