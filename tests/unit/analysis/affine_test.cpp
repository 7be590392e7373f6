#include "analysis/affine.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "support/random.h"
#include "support/tracer.h"

namespace theriac {
namespace {

constexpr std::string_view kFunction = "define void @f(i4 %narrow, i8 %same, i64 %wide) { ret void }";

Affine term(uint32_t argument, bool is_signed = false) {
  return {8, {Function::argument(argument), is_signed, 1}};
}

// Does the same random arithmetic on sums and on numbers.
TEST(Affine, ExpandsToWhatTheSameArithmeticOnNumbersGives) {
  testing::Random random(1);
  std::mt19937 choices(1);
  for (int round = 0; round < 300; ++round) {
    Parsed parsed(kFunction);
    Function& fn = parsed.function();
    const std::array numbers = {random.number(4), random.number(8), random.number(64)};
    std::vector<std::pair<Affine, WideInt>> known = {{term(0), numbers[0].zext(8)},
                                                     {term(0, true), numbers[0].sext(8)},
                                                     {term(1), numbers[1]},
                                                     {term(2), numbers[2].trunc(8)}};
    for (int step = 0; step < 6; ++step) {
      const auto [a, x] = random.among(known);
      const auto [b, y] = random.among(known);
      const auto factor = static_cast<int64_t>(random.number(64).low_word());
      const WideInt z = WideInt::from_signed(8, factor);
      known.emplace_back(a.plus(b, factor).value(), x + y * z);
      known.emplace_back(a.minus(b).value().plus(factor), x - y + z);
      known.emplace_back(Affine(8, factor).times(a).value(), z * x);
    }
    Editor edit(fn);
    Builder builder(edit, fn.terminator(fn.entry()));
    std::vector<Value> expanded;
    expanded.reserve(known.size());
    for (const auto& [sum, number] : known) expanded.push_back(sum.expand(fn, builder));
    verify_function(fn, VerifyLevel::kInternals);

    ConstantPool& constants = fn.constants();
    Tracer tracer(fn,
                  std::array{constants.integer(numbers[0]), constants.integer(numbers[1]),
                             constants.integer(numbers[2])},
                  choices);
    tracer.run([](InstId) { return true; });
    for (size_t i = 0; i < known.size(); ++i)
      ASSERT_EQ(tracer.value_of(expanded[i]), constants.integer(known[i].second)) << "round " << round;
  }
}

TEST(Affine, ComparesModuloItsWidthAndInAnyOrder) {
  EXPECT_TRUE(term(0).plus(term(1)) == term(1).plus(term(0)));
  EXPECT_TRUE(term(0).times(257) == term(0));
  EXPECT_TRUE(term(0).times(128).times(2).is_zero());
  EXPECT_FALSE(term(0) == term(0, true));
  EXPECT_FALSE(Affine(8, 1) == Affine(16, 1));
}

TEST(Affine, RefusesProductsOfValuesAndTooManyTerms) {
  EXPECT_FALSE(term(0).times(term(1)));
  Affine sum(8, 0);
  for (uint32_t i = 0; i < Affine::kMaxTerms; ++i) sum = sum.plus(term(i)).value();
  EXPECT_FALSE(sum.plus(term(Affine::kMaxTerms)));
}

}  // namespace
}  // namespace theriac
