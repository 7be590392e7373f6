// The pairs in tests/cases/values and tests/cases/calls. The name of each begins with its verdict, or with
// `unproved` if it may be either wrong or undecided.
#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>
#include <filesystem>
#include <random>
#include <sstream>

#include "refine/smt/domain.h"
#include "refine/smt/model.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

class ValueCases : public ::testing::TestWithParam<const char*> {};

TEST_P(ValueCases, GetTheVerdictThatTheyAreNamedFor) {
  constexpr std::string_view kPrefix = "@src_";
  const std::string path = repository_path(std::string("tests/cases/") + GetParam() + ".ll");
  const ProcessResult run = run_theriac({"prove", "--timeout=60", path});
  std::istringstream lines(run.output);
  size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kPrefix)) continue;
    ++count;
    const std::string expected = line.substr(kPrefix.size(), line.find('_', kPrefix.size()) - kPrefix.size());
    const std::string verdict = line.substr(line.find(' ') + 1);
    EXPECT_TRUE(expected == "unproved"
                    ? verdict.starts_with("wrong") || verdict.starts_with("undecided")
                    : verdict.starts_with(expected == "bounded" ? "holds for vscale" : expected))
        << line;
  }
  EXPECT_GT(count, 2U) << run.errors;
  EXPECT_FALSE(mentions(run.output, "crashed")) << run.errors;
}

INSTANTIATE_TEST_SUITE_P(Prove, ValueCases,
                         ::testing::Values("values/address_spaces", "values/alignment", "values/fast_math",
                                           "values/floats", "values/memory", "values/vectors",
                                           "calls/library", "calls/math", "calls/promises", "calls/slots",
                                           "calls/varargs"),
                         [](const auto& info) {
                           return std::filesystem::path(info.param).filename().string();
                         });

TEST(RoundingModes, AgreeWithTheMachine) {
  constexpr FloatFormat kSingle = FloatFormat::kSingle;
  constexpr auto kEdges = std::to_array<uint32_t>({0, 1, 0x00800000, 0x3f800000, 0x7f7fffff, 0x7f800000});
  std::mt19937 random(1);
  const auto any_bits = [&] {
    const auto bits = static_cast<uint32_t>(random());
    return random() % 3 == 0 ? kEdges[random() % kEdges.size()] | (bits & 0x80000000U) : bits;
  };
  for (const auto& [mode, host_mode] :
       {std::pair(Rounding::kTowardZero, FE_TOWARDZERO), std::pair(Rounding::kDown, FE_DOWNWARD),
        std::pair(Rounding::kUp, FE_UPWARD)}) {
    for (int round = 0; round < 300; ++round) {
      const std::array bits{any_bits(), any_bits(), any_bits()};
      const volatile auto a = std::bit_cast<float>(bits[0]);
      const volatile auto b = std::bit_cast<float>(bits[1]);
      const volatile auto c = std::bit_cast<float>(bits[2]);
      const volatile uint32_t whole = bits[0];
      std::fesetround(host_mode);
      const volatile float expected[] = {
          a + b, a + -a, a * b, a / b, std::sqrt(a), std::fma(a, b, c), static_cast<float>(whole)};
      std::fesetround(FE_TONEAREST);

      smt::Terms terms;
      smt::TermDomain d(terms);
      d.rounding = terms.number(smt::kRoundingWidth, static_cast<uint64_t>(mode));
      const auto [x, y, z] =
          std::array{terms.number(32, bits[0]), terms.number(32, bits[1]), terms.number(32, bits[2])};
      const std::array actual{d.fadd(kSingle, x, y),
                              d.fsub(kSingle, x, x),
                              d.fmul(kSingle, x, y),
                              d.fdiv(kSingle, x, y),
                              d.sqrt(kSingle, x),
                              d.fma(kSingle, x, y, z),
                              d.from_integer(kSingle, x, false)};
      for (size_t i = 0; i < actual.size(); ++i) {
        const float wanted = expected[i];
        const Float result(kSingle, actual[i]->value);
        ASSERT_TRUE(std::isnan(wanted) ? result.is_nan()
                                       : result.bits().low_word() == std::bit_cast<uint32_t>(wanted))
            << "operation " << i << " in mode " << static_cast<int>(mode) << " on " << std::hex << bits[0]
            << ", " << bits[1];
      }
    }
  }
}

TEST(RoundingModes, TiesGoAwayFromZero) {
  smt::Terms terms;
  smt::TermDomain domain(terms);
  domain.rounding = terms.number(smt::kRoundingWidth, static_cast<uint64_t>(Rounding::kNearestAway));
  const auto as_half = [&](int64_t number) {
    const smt::Term result =
        domain.from_integer(FloatFormat::kHalf, terms.constant(WideInt::from_signed(32, number)), true);
    return Float(FloatFormat::kHalf, result->value).to_double();
  };
  EXPECT_EQ(as_half(2049), 2050);
  EXPECT_EQ(as_half(-2049), -2050);
  EXPECT_EQ(as_half(4097), 4096);
  EXPECT_EQ(as_half(65519), 65504);
  EXPECT_EQ(as_half(65520), INFINITY);
}

TEST(TermDomain, TakesAMultipleOfTheQuotientAwayForEachOperand) {
  constexpr uint32_t kWidth = 4;
  smt::Terms terms;
  const smt::Term a = terms.symbol("a", kWidth);
  const smt::Term b = terms.symbol("b", kWidth);
  for (const smt::Op division : {smt::Op::kUDiv, smt::Op::kSDiv}) {
    const smt::Term multiple = binary(division, a, b) * b;
    const smt::Term remainder = smt::TermDomain::sub(a, multiple);
    EXPECT_TRUE(remainder.is(smt::Op::kURem) || remainder.is(smt::Op::kSRem));
    for (uint64_t code = 0; code < 1U << (2 * kWidth); ++code) {
      smt::Model model;
      model.assign(a, WideInt(kWidth, code));
      model.assign(b, WideInt(kWidth, code >> kWidth));
      EXPECT_EQ(model.value(remainder), model.value(a) - model.value(multiple)) << code;
    }
  }
}

}  // namespace
}  // namespace theriac
