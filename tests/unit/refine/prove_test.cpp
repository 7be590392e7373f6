#include "refine/prove.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "refine/isolation.h"
#include "refine/report.h"
#include "refine/rule/prove_rule.h"
#include "rules/parser.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

using enum Verdict::Kind;

// Generous, so that a slow machine gives the same verdicts.
const Options kOptions{.timeout = 120, .unroll = 4, .max_width = 4};

Verdict isolated(FunctionRef<Verdict(size_t)> prove, double seconds = kOptions.timeout,
                 size_t memory = Jobs::kDefaultMemoryLimit) {
  Verdict result;
  run_isolated({.memory_limit = memory,
                .seconds = [&](size_t) { return seconds; },
                .prove = prove,
                .report = [&](size_t, const Verdict& verdict) { result = verdict; }});
  return result;
}

Verdict verdict_of(const SourceFile& file) {
  Module module;
  read_module(file, module);
  return isolated([&](size_t) {
    return prove_pair({*module[module.find_global("src")].body, *module[module.find_global("tgt")].body,
                       GlobalMap(module, module)},
                      kOptions);
  });
}

// The two bodies share a signature, like "i8 (i8 %x)".
Verdict pair(const std::string& signature, const std::string& source, const std::string& target,
             const std::string& rest = "") {
  const auto define = [&](const char* name, const std::string& body) {
    return "define " + std::string(signature).insert(signature.find('('), name) + " {\n" + body + "\n}\n";
  };
  return verdict_of(SourceFile("pair.ll", define("@src", source) + define("@tgt", target) + rest));
}

Verdict rule(std::string_view text) {
  const std::vector<rules::Rule> members = rules::parse_rules(text);
  return isolated([&](size_t) { return prove_rule(members, kOptions); });
}

TEST(Prove, GivesEachKnownPairItsVerdict) {
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(THERIAC_ROOT "/tests/cases/pairs")) {
    const SourceFile file = SourceFile::open(entry.path());
    const Verdict verdict = verdict_of(file);
    EXPECT_TRUE(file.name().ends_with(".invalid.ll") ? verdict.kind == kWrong : verdict.holds())
        << to_text({file.name(), &file, &file}, verdict);
    ++count;
  }
  EXPECT_GT(count, 50U);
}

TEST(Prove, TracesPoisonAndPrefersOrdinaryInputs) {
  const Verdict verdict = pair("i8 (i8 %x)", "%a = add i8 %x, 1\n%r = xor i8 %a, 1\nret i8 %r",
                               "%a = add nsw i8 %x, 1\n%r = xor i8 %a, 1\nret i8 %r");
  ASSERT_EQ(verdict.kind, kWrong);
  EXPECT_EQ(verdict.counterexample->inputs[0].value, "127");
  EXPECT_EQ(verdict.counterexample->poison_origin->text, "%a = add nsw i8 %x, 1");
}

TEST(Prove, WarnsOfASourceThatIsAlwaysUndefined) {
  const Verdict verdict = pair("i8 (i8 %x)", "%r = udiv i8 %x, 0\nret i8 %r", "ret i8 1");
  EXPECT_EQ(verdict.kind, kProved);
  EXPECT_EQ(verdict.warnings.size(), 1U);
}

TEST(Prove, NamesAnUnsupportedConstruct) {
  const Verdict verdict =
      pair("i32 (ptr %p)", "%r = call ptr @llvm.strip.invariant.group.p0(ptr %p)\nret i32 0", "ret i32 0");
  EXPECT_EQ(verdict.kind, kUndecided);
  EXPECT_EQ(verdict.place->text, "%r = call ptr @llvm.strip.invariant.group.p0(ptr %p)");
}

std::string counting_loop(const std::string& step, const std::string& result = "%s", int late = 36) {
  return "entry:\nbr label %loop\nloop:\n%i = phi i8 [0, %entry], [%j, %loop]\n%s = phi i8 [1, %entry], [%t, "
         "%loop]\n%t = " +
         step +
         "\n%j = add i8 %i, 1\n%c = icmp ult i8 %j, %n\nbr i1 %c, label %loop, label %exit\nexit:\n%late = "
         "icmp eq i8 %i, " +
         std::to_string(late) + "\n%odd = select i1 %late, i8 7, i8 %s\nret i8 " + result;
}

TEST(Prove, KeepsInductionAndBoundsApart) {
  const std::string signature = "i8 (i8 noundef %n)";
  EXPECT_EQ(pair(signature, counting_loop("mul i8 %s, 2"), counting_loop("shl i8 %s, 1")).kind, kProved);
  EXPECT_EQ(pair(signature, counting_loop("mul i8 %s, 2"), counting_loop("shl i8 %s, 2")).kind, kWrong);
  // Only a long run shows this difference, and the next is too rare for any trial or sample.
  EXPECT_EQ(pair(signature, counting_loop("mul i8 %s, 2"), counting_loop("mul i8 %s, 2", "%odd")).kind,
            kWrong);
  const std::string rare =
      "%k = mul i8 %i, %i\n%hash = zext i8 %k to i32\n%key = mul i32 %x, 77773\n%is_key = icmp eq i32 %key, "
      "%hash\n"
      "%both = and i1 %is_key, %late\n%r = select i1 %both, i8 7, i8 %s\nret i8 %r";
  std::string late = counting_loop("mul i8 %s, 2", "%odd", 200);
  late.replace(late.rfind("ret i8"), std::string::npos, rare);
  EXPECT_EQ(pair("i8 (i8 noundef %n, i32 noundef %x)", counting_loop("mul i8 %s, 2"), late).kind, kBounded);
}

TEST(Prove, UsesAndChecksTypeBasedAliasing) {
  const std::string tags =
      "!0 = !{!\"root\"}\n!1 = !{!\"int\", !0, i64 0}\n!2 = !{!\"float\", !0, i64 0}\n!3 = !{!1, !1, i64 "
      "0}\n!4 = !{!2, !2, i64 0}\n";
  const auto body = [](const std::string& tag, const std::string& result) {
    return "store i8 1, ptr %p, !tbaa !3\nstore i8 2, ptr %q, !tbaa " + tag +
           "\n%v = load i8, ptr %p, !tbaa !3\nret i8 " + result;
  };
  EXPECT_EQ(pair("i8 (ptr %p, ptr %q)", body("!4", "%v"), body("!4", "1"), tags).kind, kProved);
  EXPECT_EQ(pair("i8 (ptr %p, ptr %q)", body("!3", "%v"), body("!3", "1"), tags).kind, kWrong);
  EXPECT_EQ(pair("i8 (ptr %p, ptr %q)", body("!3", "%v"), body("!4", "%v"), tags).kind, kWrong);
}

TEST(Prove, UsesAndChecksAliasScopes) {
  const std::string scopes = "!0 = distinct !{!0}\n!1 = distinct !{!1, !0}\n!2 = !{!1}\n";
  const auto body = [](const std::string& promise, const std::string& result) {
    return "store i8 1, ptr %p\nstore i8 2, ptr %q" + promise +
           "\n%v = load i8, ptr %p, !alias.scope !2\nret i8 " + result;
  };
  EXPECT_EQ(pair("i8 (ptr %p, ptr %q)", body(", !noalias !2", "%v"), body("", "1"), scopes).kind, kProved);
  EXPECT_EQ(pair("i8 (ptr %p, ptr %q)", body("", "%v"), body(", !noalias !2", "%v"), scopes).kind, kWrong);
}

TEST(Prove, FollowsAnInvokeToItsLandingPad) {
  const std::string signature = "i8 () personality ptr @personality";
  const std::string rest = "declare void @f()\ndeclare i32 @personality(...)\n";
  const auto body = [](const std::string& caught) {
    return "invoke void @f() to label %ok unwind label %pad\nok:\nret i8 0\npad:\n%e = landingpad {ptr, i32} "
           "cleanup\n" +
           caught;
  };
  EXPECT_EQ(pair(signature, body("resume {ptr, i32} %e"), "call void @f()\nret i8 0", rest).kind, kProved);
  EXPECT_EQ(pair(signature, body("ret i8 1"), body("ret i8 2"), rest).kind, kWrong);
}

TEST(Prove, RaisesNoFalseAlarmAboutLocals) {
  const std::string read = "%v = load i8, ptr %p\nret i8 %v";
  EXPECT_EQ(pair("i8 (ptr byval(i8) %p)", read, read).kind, kProved);
  const std::string overaligned = "%p = alloca i8\nstore i8 1, ptr %p, align 4\n" + read;
  EXPECT_EQ(pair("i8 ()", overaligned, overaligned).kind, kProved);
  const std::string slots = "%a = alloca i8\n%b = alloca i8\n";
  EXPECT_EQ(pair("void ()", slots + "call void @f(ptr %a)\nret void",
                 slots + "call void @f(ptr %b)\nret void", "declare void @f(ptr)")
                .kind,
            kProved);
}

TEST(Prove, LetsAPointerBeWrittenBack) {
  EXPECT_EQ(
      pair("void (ptr noundef %p)", "%v = load ptr, ptr %p\nstore ptr %v, ptr %p\nret void", "ret void").kind,
      kProved);
}

TEST(Prove, KeepsTheOrderOfVolatileAccesses) {
  const std::string first = "store volatile i8 1, ptr %p\n";
  const std::string second = "store volatile i8 1, ptr %q\n";
  EXPECT_EQ(pair("void (ptr %p, ptr %q)", first + second + "ret void", second + first + "ret void").kind,
            kWrong);
}

TEST(ProveRule, LetsOnlyAnUnsharedRegisterChange) {
  const std::string text = "%a = ashr %x, 1\n%r = and %a, 1\n=>\n%a = lshr %x, 1\n%r = and %a, 1";
  EXPECT_EQ(rule(text).kind, kWrong);
  EXPECT_EQ(rule("Pre: hasOneUse(%a)\n" + text).kind, kProved);
}

TEST(ProveRule, AcceptsRightRules) {
  EXPECT_EQ(rule("Pre: isPowerOf2(C)\n%r = mul %x, C\n=>\n%r = shl %x, log2(C)").kind, kProved);
  EXPECT_EQ(rule("Pre: isNotUndefOrPoison(%x)\n%r = mul %x, 2\n=>\n%r = add %x, %x").kind, kProved);
  EXPECT_EQ(rule("Pre: MaskedValueIsZero(%x, ~C)\n%r = and %x, C\n=>\n%r = %x").kind, kProved);
}

TEST(ProveRule, RefutesWrongRules) {
  for (const char* text : {
           "Pre: isPowerOf2(C)\n%r = mul nsw %x, C\n=>\n%r = shl nsw %x, log2(C)",
           "%r = mul %x, 2\n=>\n%r = add %x, %x",
           "Pre: isNotPoison(%x)\n%r = freeze %x\n=>\n%r = %x",
           "%r = select %c, %x, false\n=>\n%r = and %c, %x",
           "%r = select %c, undef, %x\n=>\n%r = %x",
           "%n = sub 0, %y\n%r = srem %x, %n\n=>\n%r = srem %x, %y",
           "Pre: !isNonZero(%x)\n%r = add %x, 1\n=>\n%r = 1",
           "Pre: hasOneUse(%a)\n%a = add %x, C\n%r = icmp sgt %a, %x\n=>\n%r = icmp sgt C, 0",
           "%r = fadd %x, 0.0\n=>\n%r = %x",
       }) {
    EXPECT_EQ(rule(text).kind, kWrong) << text;
  }
}

TEST(ProveRule, WarnsOfARuleThatNeverApplies) {
  EXPECT_EQ(rule("Pre: C u< 0\n%r = add %x, C\n=>\n%r = %x").warnings.size(), 1U);
}

TEST(Isolation, EndsAJobThatIgnoresItsLimits) {
  const auto hang = [](size_t) -> Verdict {
    for (;;) pause();
  };
  EXPECT_EQ(isolated(hang, 0).detail, "timeout");
  EXPECT_EQ(isolated(hang, kOptions.timeout, 1).detail, "out of memory");
  EXPECT_EQ(isolated([](size_t) -> Verdict { _exit(1); }).kind, kUndecided);
}

}  // namespace
}  // namespace theriac::refine
