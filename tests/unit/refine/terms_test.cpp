#include <gtest/gtest.h>

#include "refine/smt/domain.h"
#include "refine/smt/model.h"
#include "semantics/evaluate.h"
#include "support/random.h"

namespace theriac::smt {
namespace {

using testing::Random;

// Builds random terms, and beside each the number that it must come to.
class TermFuzzer {
 public:
  explicit TermFuzzer(uint64_t seed) : random_(seed) {}

  struct Sample {
    Term term;
    WideInt value;
  };

  Sample number(uint32_t width, unsigned depth) {
    if (depth == 0 || random_.below(8) == 0) return leaf(width);
    const unsigned next = depth - 1;
    const uint32_t other = 1 + random_.below(8);
    switch (random_.below(8)) {
      case 0: return apply(Op::kIte, width, 0, {condition(next), number(width, next), number(width, next)});
      case 1: return apply(Op::kExtract, width, random_.below(other + 1), {number(width + other, next)});
      case 2:
        return other < width
                   ? apply(Op::kConcat, width, 0, {number(width - other, next), number(other, next)})
                   : leaf(width);
      case 3: return other < width ? apply(Op::kSExt, width, 0, {number(other, next)}) : leaf(width);
      case 4:
        return apply(random_.below(2) == 0 ? Op::kAdd : Op::kSub, width, 0,
                     {number(width, next), number(width, next)});
      default:
        return apply(Op(static_cast<uint32_t>(Op::kAdd) + random_.below(13)), width, 0,
                     {number(width, next), number(width, next)});
    }
  }

  Sample condition(unsigned depth) {
    const uint32_t width = 1 + random_.below(8);
    switch (depth == 0 ? 3 : random_.below(7)) {
      case 0: return apply(Op::kNot, 0, 0, {condition(depth - 1)});
      case 1: return apply(Op::kAnd, 0, 0, {condition(depth - 1), condition(depth - 1)});
      case 2:
        return apply(Op::kIte, 0, 0, {condition(depth - 1), condition(depth - 1), condition(depth - 1)});
      default:
        return apply(random_.among(std::array{Op::kEqual, Op::kUlt, Op::kSlt}), 0, 0,
                     {number(width, depth), number(width, depth / 2)});
    }
  }

  Model model;

 private:
  Sample leaf(uint32_t width) {
    const WideInt value = random_.number(width);
    if (random_.below(2) == 0) return {terms_.constant(value), value};
    const Term variable = terms_.symbol("x" + std::to_string(random_.below(2)), width);
    if (assigned_.insert(variable).second) model.assign(variable, value);
    return {variable, model.value(variable)};
  }

  static Sample apply(Op op, uint32_t width, uint32_t index, const std::vector<Sample>& operands) {
    std::vector<Term> terms;
    std::vector<WideInt> values;
    for (const Sample& operand : operands) {
      terms.push_back(operand.term);
      values.push_back(operand.value);
    }
    return {make(op, width, index, terms), compute({.op = op, .width = width, .index = index}, values)};
  }

  Terms terms_;
  TermSet assigned_;
  Random random_;
};

TEST(Terms, SimplifyingKeepsTheValue) {
  for (uint64_t seed = 0; seed < 6000; ++seed) {
    TermFuzzer fuzzer(seed);
    const auto [term, value] =
        seed % 2 == 0 ? fuzzer.condition(1 + seed % 3) : fuzzer.number(1 + seed % 9, 1 + seed % 4);
    ASSERT_TRUE(fuzzer.model.value(term) == value) << "seed " << seed;
  }
}

TEST(Terms, TheDifferenceOfTwoShiftsIsOneShift) {
  Terms terms;
  const Term x = terms.fresh("x", 5);
  const Term mask = terms.fresh("mask", 5);
  const Term amount = terms.fresh("amount", 5);
  Random random(3);
  for (const Op op : {Op::kShl, Op::kLShr, Op::kAShr}) {
    const Term first = binary(op, x, amount);
    const Term second = binary(op, x ^ mask, amount);
    EXPECT_TRUE((first ^ second) == binary(op, mask, amount));
    for (int round = 0; round < 100; ++round) {
      Model model;
      for (const Term variable : {x, mask, amount}) model.assign(variable, random.number(5));
      EXPECT_TRUE(model.value(first ^ second) == (model.value(first) ^ model.value(second)));
    }
  }
}

// Runs an operation on numbers and on variables that have those numbers.
void expect_agreement(const semantics::Operation& op, const std::vector<WideInt>& numbers,
                      bool last_is_constant) {
  Terms terms;
  TermDomain domain(terms);
  Model model;
  std::vector<semantics::ConcreteLane> concrete;
  std::vector<semantics::Lane<TermDomain>> symbolic;
  for (const WideInt& number : numbers) {
    const Term variable = terms.fresh("x", number.width());
    model.assign(variable, number);
    concrete.push_back({number, false});
    symbolic.push_back({last_is_constant && &number == &numbers.back() ? terms.constant(number) : variable,
                        terms.truth(false)});
  }
  const semantics::ConcreteOutcome expected = semantics::evaluate(op, concrete);
  const auto actual = semantics::evaluate<TermDomain>(domain, op, symbolic);
  const std::string what = std::string(opcode_name(op.op)) + " " + std::string(intrinsic_name(op.intrinsic)) +
                           " " + numbers[0].to_hex_string() + " " + numbers.back().to_hex_string();
  ASSERT_EQ(model.holds(actual.ub), expected.ub) << what;
  ASSERT_EQ(model.holds(actual.poison), expected.poison) << what;
  ASSERT_TRUE(expected.poison || model.value(actual.bits) == expected.bits) << what;
}

TEST(Terms, IntegerOperationsAgreeWithNumbers) {
  Random random(1);
  for (unsigned round = 0; round < 3000; ++round) {
    const semantics::LaneType type = semantics::LaneType::integer(random.among(std::array{1U, 3U, 8U, 33U}));
    semantics::Operation op{.op = Opcode(static_cast<uint32_t>(Opcode::kAdd) + random.below(13)),
                            .operand = type,
                            .result = type};
    op.flags = Flags(random.below(16)) & allowed_flags(op.op);
    std::vector<WideInt> numbers = {random.number(type.width), random.number(type.width)};
    if (round % 4 == 0) {
      op = {.op = Opcode::kCall,
            .intrinsic = random.among(
                std::array{Intrinsic::kCtPop, Intrinsic::kCtlz, Intrinsic::kCttz, Intrinsic::kBitReverse}),
            .operand = type,
            .result = type};
    }
    expect_agreement(op, numbers, round % 3 == 0);
  }
}

TEST(Terms, FloatComparisonsAndConversionsAgreeWithNumbers) {
  Random random(2);
  for (unsigned round = 0; round < 3000; ++round) {
    const FloatFormat format = random.among(std::array{FloatFormat::kHalf, FloatFormat::kSingle});
    const semantics::LaneType real = semantics::LaneType::real(format);
    const semantics::LaneType integer =
        semantics::LaneType::integer(random.among(std::array{1U, 8U, 12U, 17U, 32U}));
    // Around the powers of two, where the limits of the integers lie.
    const auto pick = [&] {
      const Float power = Float::from_integer(
          format, WideInt::one_bit(40, integer.width - random.below(2)) + WideInt(40, random.below(2)),
          false);
      return random.below(3) == 0
                 ? random.number(real.width)
                 : power.with_sign(random.below(2) == 0).bits() +
                       WideInt::from_signed(real.width, static_cast<int64_t>(random.below(3)) - 1);
    };
    expect_agreement({.op = Opcode::kFCmp, .predicate = Predicate(random.below(16)), .operand = real},
                     {pick(), pick()}, false);
    expect_agreement(
        {.op = round % 2 == 0 ? Opcode::kFPToSI : Opcode::kFPToUI, .operand = real, .result = integer},
        {pick()}, false);
  }
}

}  // namespace
}  // namespace theriac::smt
