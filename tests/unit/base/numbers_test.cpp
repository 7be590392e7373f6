#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <random>

#include "base/float.h"
#include "base/wide_int.h"

namespace theriac {
namespace {

__extension__ using Unsigned128 = unsigned __int128;
__extension__ using Signed128 = __int128;

WideInt wide(uint32_t width, Unsigned128 value) {
  return WideInt::from_words(width,
                             std::array{static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64)});
}

TEST(WideInt, AgreesWithHostArithmeticAtEveryWidthUpTo128) {
  std::mt19937_64 random(1);
  for (uint32_t round = 0; round < 4000; ++round) {
    const uint32_t width = round % 128 + 1;
    const uint32_t spare = 128 - width;
    const auto draw = [&] {
      const Unsigned128 bits = (Unsigned128{random()} << 64 | random()) >> random() % 128;
      return (random() % 2 != 0 ? bits : ~bits) << spare >> spare;
    };
    const Unsigned128 a = draw();
    const Unsigned128 b = draw();
    const Signed128 signed_a = static_cast<Signed128>(a << spare) >> spare;
    const Signed128 signed_b = static_cast<Signed128>(b << spare) >> spare;
    const WideInt x = wide(width, a);
    const WideInt y = wide(width, b);
    const auto n = static_cast<uint32_t>(random() % width);
    ASSERT_EQ(x + y, wide(width, a + b));
    ASSERT_EQ(x - y, wide(width, a - b));
    ASSERT_EQ(x * y, wide(width, a * b));
    ASSERT_EQ((x & ~y) | (-x ^ y), wide(width, (a & ~b) | (-a ^ b)));
    ASSERT_EQ(x.shl(n), wide(width, a << n));
    ASSERT_EQ(x.lshr(n), wide(width, a >> n));
    ASSERT_EQ(x.ashr(n), wide(width, signed_a >> n));
    ASSERT_EQ(x.sext(128), wide(128, signed_a));
    ASSERT_EQ(x.ult(y), a < b);
    ASSERT_EQ(x.slt(y), signed_a < signed_b);
    ASSERT_EQ(x.fits_signed64(), signed_a == static_cast<int64_t>(signed_a));
    ASSERT_EQ(x.leading_zeros(), x.reversed(1).trailing_zeros());
    ASSERT_EQ(WideInt::parse_decimal(width, x.to_signed_string()), x);
    ASSERT_EQ(WideInt::parse_hex(width, x.to_hex_string()), x);
    if (b == 0 || signed_b == -1) continue;
    ASSERT_EQ(x.udiv(y), wide(width, a / b));
    ASSERT_EQ(x.urem(y), wide(width, a % b));
    ASSERT_EQ(x.sdiv(y), wide(width, signed_a / signed_b));
    ASSERT_EQ(x.srem(y), wide(width, signed_a % signed_b));
  }
}

TEST(WideInt, TextAndEdges) {
  EXPECT_EQ(WideInt::signed_min(128).to_signed_string(), "-170141183460469231731687303715884105728");
  EXPECT_EQ(WideInt::parse_decimal(8, "300"), WideInt(8, 44));
  EXPECT_EQ(WideInt::parse_decimal(8, "-"), std::nullopt);
  EXPECT_EQ(WideInt::parse_decimal(8, "1a"), std::nullopt);
  EXPECT_EQ(WideInt(32, 0x12345678).reversed(8).to_hex_string(), "78563412");
  EXPECT_TRUE(WideInt::all_ones(200).shl(200).is_zero());
  EXPECT_TRUE(WideInt(200, 5).udiv(WideInt(200, 0)).is_all_ones());
}

Float single(float value) { return {FloatFormat::kSingle, {32, std::bit_cast<uint32_t>(value)}}; }

// Quads have more than twice the precision of doubles, so rounding twice gives the same result as once.
TEST(Float, SoftwareRoundingAgreesWithTheHost) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 3000; ++round) {
    const auto draw = [&] {
      const int exponent = static_cast<int>(round % 2 != 0 ? random() % 2100 - 1140 : random() % 320 - 220);
      return std::ldexp(static_cast<double>(static_cast<int64_t>(random()) >> random() % 60), exponent);
    };
    const double a = draw();
    const double b = draw();
    const Float x = Float::from_double(a).convert(FloatFormat::kQuad);
    const Float y = Float::from_double(b).convert(FloatFormat::kQuad);
    ASSERT_EQ((x + y).to_double(), a + b);
    ASSERT_EQ((x * y).to_double(), a * b);
    ASSERT_EQ(x.with_sign(false).sqrt().to_double(), std::sqrt(std::fabs(a)));
    ASSERT_EQ(x.round_to_integral(Rounding::kDown).to_double(), std::floor(a));
    ASSERT_EQ(x.convert(FloatFormat::kSingle).bits(), single(static_cast<float>(a)).bits());
    ASSERT_EQ(x.convert(FloatFormat::kX87).to_double(), a);
    ASSERT_EQ(x.compare(y) == FloatOrder::kLess, a < b);
    const auto integer = static_cast<int64_t>(random());
    ASSERT_EQ(Float::from_integer(FloatFormat::kSingle, WideInt::from_signed(64, integer), true).bits(),
              single(static_cast<float>(integer)).bits());
    if (b == 0) continue;
    ASSERT_EQ((x / y).to_double(), a / b);
    ASSERT_EQ(x.remainder(y).to_double(), std::fmod(a, b));
  }
}

TEST(Float, SpecialValuesAndConversions) {
  const Float infinity = Float::infinity(FloatFormat::kSingle);
  EXPECT_EQ((infinity + -infinity).bits().to_hex_string(), "7FC00000");
  EXPECT_EQ(Float::from_double(65520).convert(FloatFormat::kHalf).bits().to_hex_string(), "7C00");
  EXPECT_EQ(Float::from_double(1).convert(FloatFormat::kX87).bits().to_hex_string(), "3FFF8000000000000000");
  EXPECT_FALSE(Float::from_double(0.1).convert_exactly(FloatFormat::kSingle));
  const Float signaling(FloatFormat::kDouble, {64, 0x7FF0000020000000});
  EXPECT_EQ(signaling.convert_exactly(FloatFormat::kSingle).value_or(infinity).bits().to_hex_string(),
            "7F800001");
  EXPECT_EQ(signaling.convert(FloatFormat::kSingle).bits().to_hex_string(), "7FC00001");
  EXPECT_EQ(single(-128.5).to_integer(8, true), WideInt(8, 128));
  EXPECT_EQ(single(128).to_integer(8, true), std::nullopt);
  EXPECT_EQ(single(-0.5).to_integer(8, false), WideInt(8, 0));
  EXPECT_EQ(single(-1).to_integer(8, false), std::nullopt);
  EXPECT_EQ(parse_decimal_double("1.0e999"), 0x7FF0000000000000U);
  EXPECT_EQ(parse_decimal_double("-2.5"), std::bit_cast<uint64_t>(-2.5));
  EXPECT_EQ(parse_decimal_double("inf"), std::nullopt);
}

}  // namespace
}  // namespace theriac
