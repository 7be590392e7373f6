// The decision diagrams against plain numbers, for every operation of a formula on all inputs of a few
// widths.
#include "passes/superoptimize/bdd.h"

#include <gtest/gtest.h>

#include "passes/superoptimize/formula.h"

namespace theriac::superoptimize {
namespace {

std::vector<Step> all_steps(uint8_t width) {
  const std::array<Operand, 3> slots = {Operand::of_term(0, width), Operand::of_term(1, width),
                                        Operand::of_term(0, width)};
  std::vector<Step> steps;
  for (auto op = Opcode::kAdd; op <= Opcode::kXor; op = Opcode(static_cast<int>(op) + 1)) {
    for (const Flags flag : {Flags::kNone, Flags::kNuw, Flags::kNsw, Flags::kExact | Flags::kDisjoint})
      steps.push_back(
          {.op = op, .width = width, .arity = 2, .flags = flag & allowed_flags(op), .slots = slots});
  }
  for (auto code = static_cast<unsigned>(Predicate::kEq); code < kPredicateCount; ++code)
    steps.push_back(
        {.op = Opcode::kICmp, .predicate = Predicate(code), .width = 1, .arity = 2, .slots = slots});
  for (const Opcode op : {Opcode::kZExt, Opcode::kSExt})
    steps.push_back({.op = op, .width = 7, .arity = 1, .slots = slots});
  using enum Intrinsic;
  for (const Intrinsic id :
       {kAbs, kSMax, kUMin, kCtlz, kCttz, kCtPop, kBitReverse, kFshl, kFshr, kSAddSat, kUSubSat, kSShlSat}) {
    const auto arity = static_cast<uint8_t>(info(id).signature.parameters().size());
    steps.push_back({.op = Opcode::kCall, .intrinsic = id, .width = width, .arity = arity, .slots = slots});
  }
  return steps;
}

TEST(Bdd, AgreesWithPlainNumbers) {
  for (const uint8_t width : {1, 3, 4}) {
    for (const Step& step : all_steps(width)) {
      BddDomain bdd;
      bdd.reset();
      std::array<semantics::Lane<BddDomain>, 2> inputs = {};
      for (uint32_t bit = 0; bit < 2U * width; ++bit) inputs[bit % 2].bits.push_back(bdd.variable(bit + 1));
      const semantics::Lane<BddDomain> symbolic = value_of<BddDomain>(bdd, step, inputs);
      for (uint64_t both = 0; both < uint64_t{1} << 2 * width; ++both) {
        semantics::ConcreteDomain plain;
        const std::array<semantics::ConcreteLane, 2> numbers = {
            {{WideInt(width, both), false}, {WideInt(width, both >> width), false}}};
        const semantics::ConcreteLane expected = value_of<semantics::ConcreteDomain>(plain, step, numbers);
        const BddDomain::Bool here =
            bdd.both(bdd.equal(inputs[0].bits, BddDomain::constant(numbers[0].bits)),
                     bdd.equal(inputs[1].bits, BddDomain::constant(numbers[1].bits)));
        const auto holds = [&](BddDomain::Bool f) { return BddDomain::is_satisfiable(bdd.both(here, f)); };
        ASSERT_EQ(holds(symbolic.poison), expected.poison)
            << opcode_name(step.op) << intrinsic_name(step.intrinsic) << both;
        for (uint32_t bit = 0; bit < step.width && !expected.poison; ++bit)
          ASSERT_EQ(holds(symbolic.bits[bit]), expected.bits.bit(bit))
              << opcode_name(step.op) << intrinsic_name(step.intrinsic) << both;
        ASSERT_FALSE(bdd.is_exhausted());
      }
    }
  }
}

TEST(Bdd, GivesUpOnAWideProduct) {
  BddDomain bdd;
  bdd.reset();
  std::array<BddDomain::Bits, 2> factors;
  for (uint32_t bit = 0; bit < 64; ++bit) factors[bit % 2].push_back(bdd.variable(bit + 1));
  bdd.mul(factors[0], factors[1]);
  EXPECT_TRUE(bdd.is_exhausted());
}

}  // namespace
}  // namespace theriac::superoptimize
