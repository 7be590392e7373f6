// The prover's own reasoning about numbers, against trying every value.
#include <gtest/gtest.h>

#include "refine/simulation/lemmas.h"
#include "refine/simulation/presburger/decide.h"
#include "refine/simulation/presburger/omega.h"
#include "refine/simulation/reductions.h"
#include "support/random.h"

namespace theriac::presburger {
namespace {

using smt::Op;
using testing::Random;
using Kind = smt::Answer::Kind;

constexpr uint32_t kVariables = 3;

// Builds random terms over three variables of one width. Most operations are linear.
class FormulaFuzzer {
 public:
  FormulaFuzzer(uint64_t seed, uint32_t width) : random(seed), width_(width) {}

  Term variable(uint32_t index) { return terms_.symbol("x" + std::to_string(index), width_); }
  Term constant() { return terms_.constant(random.number(width_)); }

  Term number(unsigned depth) {
    if (depth == 0) return random.below(4) == 0 ? constant() : variable(random.below(kVariables));
    const Term a = number(depth - 1);
    const Term b = number(random.below(depth));
    const uint32_t cut = 1 + random.below(width_ - 1);
    switch (random.below(12)) {
      case 0: return ite(condition(depth - 1), a, b);
      case 1: return sext(extract(a, random.below(width_ - cut + 1), cut), width_);
      case 2: return zext(extract(a, random.below(width_ - cut + 1), cut), width_);
      case 3: return concat(extract(a, 0, cut), extract(b, cut, width_ - cut));
      case 4:
        return binary(random.among(std::array{Op::kUDiv, Op::kSDiv, Op::kURem, Op::kSRem}), a, constant());
      case 5: return a * constant();
      case 6: return binary(static_cast<Op>(static_cast<uint32_t>(Op::kMul) + random.below(11)), a, b);
      case 7: return ~a;
      case 8: return a - b;
      default: return a + b;
    }
  }

  Term condition(unsigned depth) {
    const Term a = number(depth);
    const Term b = number(depth / 2);
    const Term atom = random.among(std::array{equal(a, b), ult(a, b), slt(a, b)});
    const Term literal = random.below(2) == 0 ? atom : !atom;
    switch (depth == 0 ? 3 : random.below(8)) {
      case 0: return literal || condition(depth - 1);
      case 1: return equal(literal, condition(depth - 1));
      case 2: return equal(sext(a * b, 2 * width_), sext(a, 2 * width_) * sext(b, 2 * width_));
      default: return literal;
    }
  }

  Random random;

 private:
  smt::Terms terms_;
  uint32_t width_;
};

bool has_solution(Term formula) {
  smt::Evaluator evaluator(formula);
  const uint32_t width = evaluator.variables().empty() ? 1 : evaluator.variables()[0].width();
  std::vector<WideInt> values(evaluator.variables().size());
  for (uint64_t code = 0; code >> (width * values.size()) == 0; ++code) {
    for (size_t i = 0; i < values.size(); ++i) values[i] = WideInt(width, code >> (width * i));
    if (evaluator.holds(values)) return true;
  }
  return false;
}

TEST(Presburger, RefutesOnlyWhatHasNoSolutionAndMostOfThat) {
  unsigned impossible = 0;
  unsigned refuted = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    FormulaFuzzer fuzzer(seed, 3 + seed % 2);
    Decider decider;
    std::vector<Term> facts;
    for (Term all = fuzzer.constant()->table->truth(true); facts.size() < 8;) {
      const Term condition = fuzzer.condition(fuzzer.random.below(3));
      const Kind answer = decider.decide(facts, condition);
      const bool is_possible = has_solution(all && condition);
      ASSERT_FALSE(is_possible && answer == Kind::kUnsat) << "seed " << seed;
      ASSERT_TRUE(answer != Kind::kSat || decider.witness.holds(condition)) << "seed " << seed;
      impossible += is_possible ? 0 : 1;
      refuted += answer == Kind::kUnsat ? 1 : 0;
      all = all && facts.emplace_back(is_possible ? condition : !condition);
    }
  }
  EXPECT_GT(refuted, impossible * 3 / 4);
  EXPECT_GT(impossible, 300U);
}

TEST(Presburger, NeverRefutesAPlantedSolutionInWideNumbers) {
  unsigned solved = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    FormulaFuzzer fuzzer(seed, seed % 2 == 0 ? 32 : 64);
    smt::Model planted;
    for (uint32_t i = 0; i < kVariables; ++i) planted.assign(fuzzer.variable(i), fuzzer.constant()->value);
    Decider decider;
    std::vector<Term> facts;
    while (facts.size() < 6) {
      const Term term = fuzzer.number(1 + fuzzer.random.below(2));
      const Term guess = fuzzer.condition(fuzzer.random.below(3));
      const Term fact = fuzzer.random.below(3) == 0 ? equal(term, term->table->constant(planted.value(term)))
                        : planted.holds(guess)      ? guess
                                                    : !guess;
      const Kind answer = decider.decide(facts, fact);
      ASSERT_NE(answer, Kind::kUnsat) << "seed " << seed;
      solved += answer == Kind::kSat ? 1 : 0;
      facts.push_back(fact);
    }
  }
  EXPECT_GT(solved, 600U);
}

TEST(Presburger, KnowsThatAVectorLoopStaysBelowItsCount) {
  smt::Terms terms;
  const Term count = terms.symbol("count", 64);
  const Term index = terms.symbol("laps", 64) * count.number(8);
  const Term rounded = count & count.number(-8);
  const std::array facts{ult(index, rounded)};
  Decider decider;
  EXPECT_EQ(decider.decide(facts, ule(count, index + count.number(7))), Kind::kUnsat);
  EXPECT_EQ(decider.decide(facts, ule(count, index + count.number(8))), Kind::kSat);
}

bool satisfies(std::span<const Inequality> system, const Reasons& reasons, std::span<const Number> values) {
  return std::ranges::all_of(system, [&](const Inequality& one) {
    Number total = one.sum.constant;
    for (const auto& [variable, factor] : one.sum.addends) total += factor * values[variable];
    return total >= 0 || (one.reasons & ~reasons).any();
  });
}

TEST(Omega, GivesASolutionOrReasonsThatHaveNone) {
  constexpr Number kSide = 8;
  unsigned conflicts = 0;
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Random random(seed);
    std::vector<Inequality> system;
    for (uint32_t i = 0; i < kVariables; ++i)
      system.insert(system.end(), {{Sum::of(i)}, {-1 * Sum::of(i) + (kSide - 1)}});
    // Narrow strips have rational points between their integers, which takes the dark shadow and the
    // splinters.
    for (size_t strip = 0; strip < 2; ++strip) {
      Sum sum = Sum::number(Number{random.below(41)} - 20);
      for (uint32_t i = 0; i < kVariables; ++i)
        sum = combined(1, sum, Number{random.below(15)} - 7, Sum::of(i));
      system.push_back({sum, Reasons().set(2 * strip)});
      system.push_back({-1 * sum + random.below(4), Reasons().set(2 * strip + 1)});
    }
    std::vector<Number> values(kVariables);
    int64_t budget = INT32_MAX;
    std::optional<Reasons> reasons;
    try {
      reasons = solve(system, values, budget);
    } catch (const GiveUp&) {
      continue;
    }
    ASSERT_TRUE(reasons || satisfies(system, ~Reasons(), values)) << "seed " << seed;
    conflicts += reasons ? 1 : 0;
    for (Number code = 0; reasons && code < kSide * kSide * kSide; ++code) {
      ASSERT_FALSE(
          satisfies(system, *reasons, std::array{code % kSide, code / kSide % kSide, code / kSide / kSide}))
          << "seed " << seed;
    }
  }
  EXPECT_GT(conflicts, 500U);
}

TEST(Omega, GivesUpAtItsLimits) {
  const std::array system{Inequality{Sum::of(0) - Sum::of(1) + -1}};
  std::vector<Number> values(2);
  int64_t budget = 0;
  EXPECT_THROW(solve(system, values, budget), GiveUp);
  EXPECT_THROW(times(Number{1} << 100, Number{1} << 30), GiveUp);
}

TEST(Lemmas, HoldForAllValues) {
  for (const uint32_t width : {2, 4, 5}) {
    FormulaFuzzer fuzzer(0, width);
    for (auto op = static_cast<uint32_t>(Op::kMul); op <= static_cast<uint32_t>(Op::kBitXor); ++op) {
      const Term term = binary(static_cast<Op>(op), fuzzer.variable(0), fuzzer.variable(1));
      EXPECT_FALSE(has_solution(!refine::lemmas_for(is_zero(term)))) << op << " at width " << width;
    }
  }
}

TEST(Reductions, SplitOnlyIntoEquationsThatImplyTheWhole) {
  unsigned splits = 0;
  for (uint64_t seed = 0; seed < 600; ++seed) {
    FormulaFuzzer fuzzer(seed, 3);
    const refine::Reduction reduction = fuzzer.random.among(refine::kReductions);
    const std::array operands{fuzzer.number(1), fuzzer.number(1), fuzzer.number(0), fuzzer.condition(0)};
    const auto chain = [&] {
      Term all = operands[fuzzer.random.below(3)];
      for (int i = 0; i < 3; ++i) {
        const Term next = combine(reduction, all, operands[fuzzer.random.below(3)]);
        all = fuzzer.random.below(4) == 0 ? ite(operands[3], next, all) : next;
      }
      return all;
    };
    const Term a = chain();
    const Term b = chain();
    smt::LinearForms sums;
    const std::optional<refine::Reductions::Equations> equations = refine::Reductions(sums).split(a, b);
    if (!equations) continue;
    Term differs = !equal(a, b);
    for (const auto& [left, right] : *equations) differs = differs && equal(left, right);
    ASSERT_FALSE(has_solution(differs)) << "seed " << seed;
    ++splits;
  }
  EXPECT_GT(splits, 150U);
}

}  // namespace
}  // namespace theriac::presburger
