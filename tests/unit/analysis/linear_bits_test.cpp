#include "analysis/linear_bits.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "support/random_arithmetic.h"
#include "support/tracer.h"

namespace theriac {
namespace {

constexpr uint32_t kLinearWidth = 4;
using Maps = IdVector<InstId, std::optional<LinearBits>>;

// The bits of the three arguments are the unknowns.
Maps maps_of(const Function& fn) {
  Maps maps(fn.inst_id_limit());
  for (uint32_t i = 0; i < fn.argument_count(); ++i)
    maps[Function::argument(i)] = LinearBits::unknown(kLinearWidth, i * kLinearWidth);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      std::vector<LinearBits> operands;
      for (const Value operand : fn.operands(id)) {
        if (const std::optional<WideInt> number = fn.constants().integer_value(operand))
          operands.push_back({number->width(), number->low_word()});
        if (operand.is_local() && maps[operand.inst()]) operands.push_back(*maps[operand.inst()]);
      }
      if (operands.size() == fn.operand_count(id)) maps[id] = LinearBits::of(fn, id, operands);
    }
  }
  return maps;
}

uint64_t applied(const LinearBits& map, uint64_t unknowns) {
  uint64_t result = map.constant;
  for (uint32_t bit = 0; bit < 3 * kLinearWidth; ++bit)
    result ^= (unknowns >> bit & 1) != 0 ? map.influence_of(bit) : 0;
  return result;
}

// Returns how many values it compared.
unsigned compare_with_run(const Function& fn, const Maps& maps, uint64_t unknowns) {
  const auto argument = [&](uint32_t i) {
    return fn.constants().integer(WideInt(kLinearWidth, unknowns >> (i * kLinearWidth)));
  };
  std::mt19937 choices(unknowns);
  Tracer tracer(fn, std::array{argument(0), argument(1), argument(2)}, choices);
  unsigned compared = 0;
  unsigned steps = 0;
  tracer.run([&](InstId id) {
    const std::optional<WideInt> number =
        maps[id] ? fn.constants().integer_value(tracer.value_of(id)) : std::nullopt;
    EXPECT_TRUE(!number || number->low_word() == applied(*maps[id], unknowns))
        << fn.name(id) << " for " << unknowns;
    compared += number ? 1 : 0;
    return ++steps < 40;
  });
  return compared;
}

TEST(LinearBits, ComputeWhatRandomInstructionsDo) {
  testing::Random random(1);
  unsigned compared = 0;
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const std::string text = random_arithmetic(random);
    SCOPED_TRACE(text);
    Parsed parsed(text);
    const Maps maps = maps_of(parsed.function());
    for (int run = 0; run < 8; ++run)
      compared += compare_with_run(parsed.function(), maps, random.below(1 << (3 * kLinearWidth)));
  }
  EXPECT_GT(compared, 1000U);
}

TEST(LinearBits, KnowEachWayToTurnABitIntoAMask) {
  Parsed parsed(R"(
    define void @f(i4 %a, i4 %b, i4 %c) {
      %bit = and i4 %a, 1
      %negated = sub i4 0, %bit
      %from_five = sub i4 5, %bit
      %lowered = add i4 %bit, -1
      %scaled = mul i4 %bit, 11
      %high = and i4 %b, 4
      %is_clear = icmp eq i4 %high, 0
      %is_set = icmp ne i4 %high, 0
      %is_negative = icmp slt i4 %b, 0
      %is_positive = icmp sgt i4 %b, -1
      %flipped = xor i4 %a, 9
      %chosen = select i1 %is_clear, i4 %flipped, i4 %a
      %spread = sext i1 %is_negative to i4
      ret void
    })");
  const Maps maps = maps_of(parsed.function());
  for (uint64_t unknowns = 0; unknowns < 1 << (2 * kLinearWidth); ++unknowns)
    ASSERT_EQ(compare_with_run(parsed.function(), maps, unknowns), parsed.function().inst_count() - 1);
}

}  // namespace
}  // namespace theriac
