// What a proof of a rule covers beyond its root, and the methods that reach wide types.
#include <gtest/gtest.h>

#include "refine/rule/answer.h"
#include "refine/rule/cases.h"
#include "refine/rule/integers.h"
#include "rules/parser.h"
#include "support/random.h"

namespace theriac {
namespace {

using enum rules::Answer::Kind;

constexpr double kGenerousSeconds = 120;

rules::Answer fitness_of(std::string_view text) {
  return refine::answer({.file = SourceFile("test.opt", text), .timeout = kGenerousSeconds});
}

rules::Answer at_width(uint32_t width, std::string_view text, double timeout = kGenerousSeconds) {
  rules::Question question{.file = SourceFile("test.opt", text), .timeout = timeout};
  for_each_instance(rules::parse_rules(text)[0], {.widths = {width}}, [&](const rules::Instance& instance) {
    question.instance = instance;
    return false;
  });
  EXPECT_TRUE(question.instance) << text;
  return refine::answer(question);
}

TEST(RuleProofs, MindTheOtherUsersOfAChoice) {
  const auto cases = std::to_array<std::pair<std::string, std::string>>({
      {"%e = fpext half %x to float\n%r = fptrunc %e\n=>\n%r = %x", "hasOneUse(%e)"},
      {"%e = fpext half %x to float\n%a = fabs %e\n%r = fptrunc %a\n=>\n%r = fabs %x",
       "hasOneUse(%e) && hasOneUse(%a)"},
      {"%f = freeze i8 undef\n%r = add %f, 1\n=>\n%r = 0", "hasOneUse(%f)"},
      {"%n = fneg nsz half %x\n%r = fneg %n\n=>\n%r = %x", "hasOneUse(%n)"},
  });
  for (const auto& [text, unshared] : cases) {
    const rules::Answer shared = fitness_of(text);
    EXPECT_EQ(shared.kind, kWrong) << text;
    EXPECT_NE(shared.example.find("`Pre: " + unshared + "`"), std::string::npos) << shared.example;
    EXPECT_EQ(fitness_of("Pre: " + unshared + "\n" + text).kind, kHolds) << text;
  }
  // The extension still shows through its one user.
  EXPECT_EQ(fitness_of("Pre: hasOneUse(%e)\n" + cases[1].first).kind, kWrong);
  // Each use of undef picks anew, and here the result is the same for each choice.
  EXPECT_EQ(fitness_of("%a = add i8 undef, 1\n%r = add %a, 1\n=>\n%r = 0").kind, kHolds);
  EXPECT_EQ(fitness_of("%f = freeze i8 %x\n%r = sub %f, %f\n=>\n%r = 0").kind, kHolds);
}

TEST(RuleProofs, RefuteWrongRulesOfAddressesAndPhis) {
  for (const char* text : {
           // The result has the address of %q, but the provenance of %p.
           "%a = ptrtoint %p\n%b = ptrtoint %q\n%d = sub %b, %a\n%r = getelementptr i8, %p, %d\n=>\n%r = %q",
           ("%q = getelementptr i8, %p, C1\n%r = getelementptr inbounds i8, %q, C2\n=>\n"
            "%r = getelementptr inbounds i8, %p, C1 + C2"),
           // Where null is valid, an object may begin there.
           "%q = getelementptr inbounds i8, %p, %n\n%r = icmp eq %q, null\n=>\n%r = icmp eq %p, null",
           "%q = getelementptr [C x i8], %p, %n\n%r = icmp eq %q, %p\n=>\n%r = icmp eq %n, 0",
           "%r = phi iN %x, %y\n=>\n%r = phi %y, %x",
           "%r = phi iN %x, undef\n=>\n%r = %x",
           "%a = add nsw %x, C\n%b = add %y, C\n%r = phi %a, %b\n=>\n%p = phi %x, %y\n%r = add nsw %p, C",
       }) {
    EXPECT_EQ(fitness_of(text).kind, kWrong) << text;
  }
}

TEST(RuleProofs, ReachWideProductsAndShifts) {
  EXPECT_EQ(at_width(64, "%p = mul nuw %x, %y\n%r = udiv %p, %y\n=>\n%r = %x").kind, kHolds);
  EXPECT_EQ(at_width(64, "%p = mul nsw %x, %y\n%r = srem %p, %y\n=>\n%r = 0").kind, kHolds);
  EXPECT_EQ(at_width(64, "Pre: isPowerOf2(C)\n%r = udiv %x, C\n=>\n%r = lshr %x, log2(C)").kind, kHolds);
  EXPECT_EQ(at_width(64, "%p = mul nsw %x, %y\n%r = udiv %p, %y\n=>\n%r = %x").kind, kWrong);
  EXPECT_EQ(at_width(64, "Pre: isPowerOf2(C)\n%r = sdiv %x, C\n=>\n%r = ashr %x, log2(C)").kind, kWrong);
}

class RandomTerms {
 public:
  static constexpr uint32_t kWidth = 8;

  explicit RandomTerms(uint64_t seed) : random_(seed) {
    for (const char* name : {"a", "b", "c"}) variables_.push_back(terms_.symbol(name, kWidth));
  }

  // A formula that says what a random term is for some values of its variables, and so has a solution.
  smt::Term satisfiable_formula() {
    const smt::Term term = number(3);
    smt::Model model;
    smt::Term formula = terms_.truth(true);
    for (const smt::Term variable : variables_) {
      const WideInt value = random_.number(kWidth);
      model.assign(variable, value);
      formula = formula && equal(variable, terms_.constant(value));
    }
    return formula && equal(term, terms_.constant(model.value(term)));
  }

 private:
  smt::Term number(unsigned depth) {
    using smt::Op;
    if (depth == 0)
      return random_.below(4) == 0 ? terms_.constant(random_.number(kWidth)) : random_.among(variables_);
    const smt::Term a = number(depth - 1);
    const smt::Term b = number(random_.below(depth));
    switch (random_.below(10)) {
      case 0: return ite(random_.below(2) == 0 ? ult(a, b) : slt(a, b), a, ~b);
      case 1: return extract(sext(a, 2 * kWidth) * sext(b, 2 * kWidth), random_.below(kWidth + 1), kWidth);
      case 2: return extract(zext(a, 2 * kWidth) * zext(b, 2 * kWidth), random_.below(kWidth + 1), kWidth);
      case 3: return ite(is_zero(a & (a - a.number(1))), b, a);
      default: break;
    }
    const auto first = static_cast<unsigned>(Op::kAdd);
    return binary(Op(first + random_.below(static_cast<unsigned>(Op::kBitXor) - first + 1)), a, b);
  }

  testing::Random random_;
  smt::Terms terms_;
  std::vector<smt::Term> variables_;
};

TEST(RuleProofs, NeverRefuteAFormulaThatHasASolution) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    RandomTerms terms(seed);
    const smt::Term formula = terms.satisfiable_formula();
    smt::Solver solver{smt::Seconds(1)};
    EXPECT_FALSE(refine::is_refuted_in_integers(formula, solver)) << seed;
    EXPECT_FALSE(refine::is_refuted_by_cases(formula, solver)) << seed;
  }
}

}  // namespace
}  // namespace theriac
