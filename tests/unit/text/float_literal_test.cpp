#include "text/float_literal.h"

#include <gtest/gtest.h>

#include <random>

namespace theriac {
namespace {

// Few bits are set in some of the numbers, so that short decimals, infinities and NaNs occur.
WideInt random_bits(std::mt19937_64& random, uint32_t width) {
  const WideInt bits = WideInt::from_words(width, std::array{random(), random()});
  const auto cleared = static_cast<uint32_t>(random() % width);
  const WideInt high = bits.lshr(cleared).shl(cleared);
  return random() % 4 == 0 ? high | WideInt::low_ones(width, 15).shl(width - 16) : high;
}

TEST(FloatLiterals, ReadBackAsTheSameBitsInTheVersionTheyAreFor) {
  std::mt19937_64 random(23);
  for (uint8_t index = 0; FloatFormat(index) <= FloatFormat::kPpcDoubleDouble; ++index) {
    for (int i = 0; i < 500; ++i) {
      const Float number(FloatFormat(index), random_bits(random, float_width(FloatFormat(index))));
      for (const LlvmVersion version : {kOldestLlvm, kFloatLiteralsSince}) {
        const std::string text = float_literal(number, version);
        const ParsedFloat parsed = parse_float_literal(number.format(), text);
        ASSERT_TRUE(parsed.fault == ParsedFloat::Fault::kNone && parsed.bits == number.bits()) << text;
        ASSERT_LE(parsed.since, version) << text;
      }
    }
  }
}

}  // namespace
}  // namespace theriac
