#include "analysis/value_facts.h"

#include <gtest/gtest.h>

#include "ir/editor.h"
#include "semantics/evaluate.h"
#include "support/random.h"
#include "text/reader.h"

namespace theriac {
namespace {

using testing::Random;

std::vector<WideInt> members(const IntRange& range) {
  std::vector<WideInt> all = {range.low()};
  while (all.back() != range.high()) all.push_back(all.back() + WideInt(range.width(), 1));
  return all;
}

KnownBits common_bits(const std::vector<WideInt>& numbers) {
  KnownBits bits = KnownBits::of(numbers[0]);
  for (const WideInt& number : numbers) bits = bits.unite(KnownBits::of(number));
  return bits;
}

TEST(IntRange, CoversWhatEnumerationFinds) {
  Random random(1);
  semantics::ConcreteDomain domain;
  for (unsigned round = 0; round < 12000; ++round) {
    const uint32_t width = 1 + random.below(5);
    const auto pick = [&] {
      const WideInt low = random.number(width);
      return IntRange(low, low + WideInt(width, random.below(round % 8 == 0 ? 16 : 4)));
    };
    const IntRange a = pick();
    const IntRange b = pick();
    const auto op = Opcode(static_cast<uint32_t>(Opcode::kAdd) + random.below(13));
    const Flags flags = Flags(random.below(16)) & allowed_flags(op);
    const auto predicate = Predicate(static_cast<uint32_t>(Predicate::kEq) + random.below(10));
    const IntRange result = IntRange::binary(op, flags, a, b);
    const KnownBits bits = KnownBits::binary(op, common_bits(members(a)), common_bits(members(b)));
    const std::optional<bool> outcome = IntRange::compare(predicate, a, b);
    const bool may_wrap = has(allowed_flags(op), Flags::kNuw);
    SCOPED_TRACE(round);
    for (const WideInt& x : members(a)) {
      ASSERT_TRUE(a.unite(b).contains(x) && b.unite(a).contains(x) &&
                  (!b.contains(x) || a.intersect(b).contains(x)));
      ASSERT_TRUE(a.zext(7).contains(x.zext(7)) && a.sext(7).contains(x.sext(7)) &&
                  a.trunc(1 + width / 2).contains(x.trunc(1 + width / 2)));
      ASSERT_LE(a.sign_bits(), x.sign_bits());
      for (const WideInt& y : members(b)) {
        ASSERT_TRUE(!outcome || *outcome == compare_integers(domain, predicate, x, y));
        for (const Flags flag : {Flags::kNuw, Flags::kNsw})
          ASSERT_FALSE(may_wrap && IntRange::never_wraps(op, flag, a, b) && violates(domain, op, flag, x, y));
        const semantics::ConcreteOutcome z = semantics::evaluate(
            {.op = op, .flags = flags}, std::array<semantics::ConcreteLane, 2>{{{x, false}, {y, false}}});
        if (z.ub || z.poison) continue;
        ASSERT_TRUE(result.contains(z.bits)) << opcode_name(op);
        ASSERT_TRUE((bits.zeros & z.bits).is_zero() && (bits.ones & ~z.bits).is_zero()) << opcode_name(op);
      }
    }
  }
}

TEST(IntRange, CoversSaturatedSumsAndDifferences) {
  constexpr uint32_t kWidth = 4;
  Random random(2);
  semantics::ConcreteDomain domain;
  for (unsigned round = 0; round < 400; ++round) {
    const auto pick = [&] {
      const WideInt low = random.number(kWidth);
      return IntRange(low, low + WideInt(kWidth, random.below(8)));
    };
    const IntRange a = pick();
    const IntRange b = pick();
    const Opcode op = round % 2 == 0 ? Opcode::kAdd : Opcode::kSub;
    const bool is_signed = round % 4 < 2;
    const IntRange result = IntRange::saturating(op, is_signed, a, b);
    for (const WideInt& x : members(a)) {
      for (const WideInt& y : members(b))
        ASSERT_TRUE(result.contains(saturating(domain, op, is_signed, x, y))) << round;
    }
  }
}

class ValueFactsTest : public ::testing::Test {
 protected:
  ValueFactsTest() {
    read_module(source_, module_);
    facts_.reset(fn());
  }
  Function& fn() { return *module_[module_.find_global("f")].body; }
  InstId named(std::string_view name) {
    InstId id(1);
    while (fn().name(id) != name || fn().is_erased(id)) id = InstId(id.index() + 1);
    return id;
  }

  SourceFile source_{"facts.ll", R"(
    define void @f(i8 noundef range(i8 1, 10) %small, i8 %any, ptr nonnull %p, i1 %c) {
    entry:
      %scaled = shl nuw i8 %small, 2
      %plain = xor i8 %small, 3
      %frozen = freeze i8 %scaled
      %field = getelementptr inbounds i8, ptr %p, i8 %any
      %anywhere = getelementptr i8, ptr %p, i8 %any
      br label %loop
    loop:
      %i = phi i8 [0, %entry], [%next, %loop]
      %next = add nsw i8 %i, 2
      br i1 %c, label %loop, label %exit
    exit:
      ret void
    })"};
  Module module_;
  ValueFacts facts_;
};

TEST_F(ValueFactsTest, CombinesRangesAndBits) {
  EXPECT_EQ(facts_.range(named("scaled")).umax().low_word(), 36U);
  EXPECT_EQ(facts_.known_bits(named("scaled")).trailing_zeros(), 2U);
  EXPECT_TRUE(facts_.is_non_zero(named("scaled")));
  EXPECT_TRUE(facts_.range(named("frozen")).is_full());
}

TEST_F(ValueFactsTest, KnowsWhatCannotBeNullOrPoison) {
  EXPECT_TRUE(facts_.is_non_zero(named("field")));
  EXPECT_FALSE(facts_.is_non_zero(named("anywhere")));
  EXPECT_TRUE(facts_.is_never_undef_or_poison(named("plain")));
  EXPECT_FALSE(facts_.is_never_poison(named("scaled")));
}

TEST_F(ValueFactsTest, ForgetsWhatRestedOnADroppedFlag) {
  EXPECT_TRUE(facts_.is_non_negative(named("i")));
  Editor(fn()).set_flags(named("next"), Flags::kNone);
  facts_.forget(named("next"));
  EXPECT_FALSE(facts_.is_non_negative(named("i")));
}

}  // namespace
}  // namespace theriac
