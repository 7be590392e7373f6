// `--rules`, as a user meets it.
#include <gtest/gtest.h>

#include <filesystem>

#include "support/scratch_folder.h"
#include "user_rules/rule_set.h"

namespace theriac {
namespace {

constexpr std::string_view kTimesSeven =
    "Name: times_seven\n%r = mul %x, 7\n  =>\n%f = freeze %x\n%s = shl %f, 3\n%r = sub %s, %f\n";

std::string function_of(const std::string& type, const std::string& body, const std::string& name = "f") {
  return "define " + type + " @" + name + "(" + type + " %x, " + type + " %y) {\n" + body + "\nret " + type +
         " %r\n}\n";
}

class UserRules : public ScratchFolder {
 protected:
  UserRules() {
    write("mine.opt", "Pre: width(%x) u> 3\n" + std::string(kTimesSeven));
    write("f.ll", function_of("i32", "%r = mul i32 7, %x"));
    write("f.c", "int f(int x) { return x * 7; }\n");
  }

  ProcessResult run(const std::string& script) const {
    return shell("export XDG_CACHE_HOME=\"$PWD/cache\"\n" + script);
  }
  ProcessResult opt(std::string_view rules, std::string_view module, const std::string& options = "") const {
    write("mine.opt", rules);
    write("f.ll", module);
    return run("theriac opt -S -passes=instcombine -verify-each -stats --rules=mine.opt f.ll " + options);
  }
  bool fires(std::string_view rule, std::string_view module) const {
    const ProcessResult result = opt("Name: mine\n" + std::string(rule), module);
    EXPECT_EQ(result.status, 0) << result.errors;
    return mentions(result.errors, "instcombine - mine");
  }
};

TEST_F(UserRules, ShowInStatisticsRemarksValidationAndPages) {
  const ProcessResult result =
      run("theriac opt -O2 -S --rules=mine.opt -stats -pass-remarks=instcombine --validate f.ll");
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_TRUE(mentions(result.output, "shl i32") && !mentions(result.output, "mul")) << result.output;
  for (const char* part :
       {"instcombine - times_seven", "applied the rule 'times_seven'", "0 wrong, 0 undecided"})
    EXPECT_TRUE(mentions(result.errors, part)) << part << " in " << result.errors;
  EXPECT_TRUE(mentions(run("theriac view -O2 --rules=mine.opt f.ll -o -").output, "times_seven"));
}

TEST_F(UserRules, AreRefusedWithTheirPlaceAndReason) {
  const auto cases = std::to_array<std::pair<const char*, const char*>>({
      {"Name: a\n%r = mul %x, 2\n=>\n%r = add %x, %x", "mine.opt:1:1: error: the rule 'a' is wrong"},
      {"%r = fadd reassoc half %x, %y\n=>\n%r = %x",
       "mine.opt:1:1: error: the rule 'mine.opt:1' is undecided"},
      {"\n%r = add %x, 1\n=>\n%r = %z", "mine.opt:4:6: error: '%z' does not appear"},
      {"%r = load %p\n=>\n%r = load %p", "mine.opt:1:1: error: the optimizer's rules cannot access memory"},
  });
  for (const auto& [text, message] : cases) {
    const ProcessResult result = opt(text, "", "-o out.ll");
    EXPECT_EQ(result.status, 1) << text;
    EXPECT_TRUE(mentions(result.errors, message)) << result.errors;
    EXPECT_FALSE(std::filesystem::exists(path("out.ll")));
  }
  EXPECT_EQ(opt(kTimesSeven, "", "-o mine.opt").status, 1);
  EXPECT_EQ(contents("mine.opt"), kTimesSeven);
}

TEST_F(UserRules, AreReadAsEditorsSaveThem) {
  const ProcessResult result = opt("\xef\xbb\xbfName: a\r\n%r = xor %x, 5\r\n  =>\r\n%r = xor 5, %x\r\n", "");
  EXPECT_EQ(result.status, 0) << result.errors;
}

TEST_F(UserRules, AreNotUsedAtAWidthWhereTheyFail) {
  const ProcessResult result =
      opt("Name: a\nPre: width(%x) == 37 || C == 0\n%r = xor %x, C\n=>\n%r = %x",
          function_of("i37", "%r = xor i37 %x, 1") + function_of("i36", "%r = xor i36 %x, 0", "g"));
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(mentions(result.output, "xor i37 %x, 1")) << result.output;
  EXPECT_TRUE(mentions(result.errors, "warning: the rule 'a' is not applied to i37, where it is wrong"))
      << result.errors;
  EXPECT_TRUE(mentions(result.errors, "1 instcombine - a")) << result.errors;
}

TEST_F(UserRules, AreProvedForTheModesOfTheFunction) {
  const std::string rule = "%r = fmul half %x, 1.0\n=>\n%r = %x";
  std::string module = function_of("half", "%r = fmul half %x, 1.0");
  EXPECT_TRUE(fires(rule, module));
  EXPECT_FALSE(fires(rule, module.insert(module.find('{'), R"("denormal-fp-math"="preserve-sign" )")));
}

TEST_F(UserRules, MatchOnlyWhatTheProofCovers) {
  const std::string lanes = "%s = select %c, %x, %y\n%r = xor %s, %s\n=>\n%r = 0";
  const std::string vectors =
      "define <2 x i8> @f(<2 x i8> %x, <2 x i8> %y, <2 x i1> %c, i1 %b) {\n%s = select ";
  const std::string rest = ", <2 x i8> %x, <2 x i8> %y\n%r = xor <2 x i8> %s, %s\nret <2 x i8> %r\n}\n";
  EXPECT_TRUE(fires(lanes, vectors + "<2 x i1> %c" + rest));
  EXPECT_FALSE(fires(lanes, vectors + "i1 %b" + rest));

  // With `nsw`, the sum that the select hides may be poison where %x is not.
  const std::string hidden =
      "Pre: isNotUndefOrPoison(%x)\n%a = add %x, 1\n%s = select %c, %a, %x\n%r = icmp eq %s, %x\n=>\n"
      "%e = icmp eq %a, %x\n%n = xor %c, true\n%r = or %e, %n";
  const auto with_flag = [](const std::string& flag) {
    return "declare void @use(i8)\ndefine i1 @f(i8 noundef %x, i1 %c) {\n%a = add " + flag +
           " i8 %x, 1\ncall void @use(i8 %a)\n%s = select i1 %c, i8 %a, i8 %x\n%r = icmp eq i8 %s, %x\nret "
           "i1 %r\n}\n";
  };
  EXPECT_TRUE(fires(hidden, with_flag("")));
  EXPECT_FALSE(fires(hidden, with_flag("nsw")));
}

TEST_F(UserRules, MatchAddressesAndPhis) {
  EXPECT_TRUE(
      fires("%r = getelementptr i32, %p, %n\n=>\n%b = shl %n, 2\n%r = getelementptr i8, %p, %b",
            "define ptr @f(ptr %p, i64 %n) {\n%r = getelementptr float, ptr %p, i64 %n\nret ptr %r\n}\n"));
  const std::string rule =
      "%a = sub %x, %z\n%b = xor %z, -1\n%r = phi %a, %b\n=>\n%p = phi %x, -1\n%r = sub %p, %z";
  EXPECT_TRUE(fires(
      rule,
      "define i8 @f(i1 %c, i8 %x, i8 %z) {\nentry:\n%b = xor i8 %z, -1\nbr i1 %c, label %then, label %end\n"
      "then:\n%a = sub i8 %x, %z\nbr label %end\n"
      "end:\n%r = phi i8 [%b, %entry], [%a, %then]\nret i8 %r\n}\n"));
}

TEST_F(UserRules, KeepTheIterationsOfALoopApart) {
  // On the back edge, %z is that of the last iteration.
  const std::string rule = "%p = phi 0, %z\n%r = and %p, %z\n=>\n%r = phi 0, %z";
  const auto loop = [](const std::string& before, const std::string& inside) {
    return "declare i8 @next(i8)\ndefine void @f() {\nentry:\n" + before +
           "br label %loop\nloop:\n%p = phi i8 [0, %entry], [%z, %loop]\n" + inside +
           "%r = and i8 %p, %z\ncall i8 @next(i8 %r)\nbr label %loop\n}\n";
  };
  const std::string call = "%z = call i8 @next(i8 0)\n";
  EXPECT_TRUE(fires(rule, loop(call, "")));
  EXPECT_FALSE(fires(rule, loop("", call)));
}

TEST_F(UserRules, AreStoppedAndNamedIfTheyLoop) {
  const std::string module = function_of("i8", "%r = shl i8 %x, 3");
  const ProcessResult against =
      opt("Name: back\nPre: C u< width(%x)\n%r = shl %x, C\n=>\n%r = mul %x, 1 << C", module);
  EXPECT_EQ(against.status, 0);
  EXPECT_TRUE(mentions(against.errors, "the rule 'back' loops with 'mul_power_of_two'")) << against.errors;
  EXPECT_TRUE(mentions(against.output, "shl i8 %x, 3")) << against.output;

  write("mine.opt", "Name: grow\n%r = udiv %x, %y\n=>\n%q = udiv %x, %y\n%r = add %q, 0\n");
  write("f.ll", function_of("i8", "%r = udiv i8 %x, %y"));
  const ProcessResult growing = run("theriac opt -O2 -S --rules=mine.opt f.ll");
  EXPECT_TRUE(mentions(growing.errors, "the rule 'grow' loops")) << growing.errors;
  EXPECT_EQ(growing.output, run("theriac opt -O2 -S f.ll").output);
}

TEST_F(UserRules, ReachClangWithAndWithoutTheAdapter) {
  const std::string compile = "theriac cc --rules=mine.opt -O2 -S -emit-llvm -MD -MF f.d f.c -o -";
  const std::string clang = find_llvm_tool("clang").value_or("clang");
  write("hidden-clang", "#!/bin/sh\nexec " + clang + " \"$@\"\n");
  for (const char* prefix : {"", "chmod +x hidden-clang; THERIAC_CLANG=./hidden-clang "}) {
    const ProcessResult result = run(prefix + compile);
    EXPECT_TRUE(mentions(result.output, "shl ") && !mentions(result.output, "mul ")) << result.output;
    EXPECT_EQ(result.errors, "");
    EXPECT_TRUE(mentions(contents("f.d"), "mine.opt"));
  }
  write("mine.opt", "%r = mul %x, 7\n=>\n%r = %x");
  const ProcessResult refused = run(compile);
  EXPECT_EQ(refused.status, 1);
  EXPECT_TRUE(mentions(refused.errors, "is wrong")) << refused.errors;
}

TEST_F(UserRules, ChangeWhatACompilerCacheSees) {
  ASSERT_TRUE(find_on_path("ccache"));
  // ccache does not trust a file that is as new as the compilation.
  const std::string compile =
      "touch -d '1 hour ago' f.c mine.opt; CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime "
      "CCACHE_DIR=ccache "
      "ccache theriac-cc --rules=mine.opt -O2 -S -emit-llvm f.c -o out.ll; cat out.ll";
  EXPECT_FALSE(mentions(run(compile).output, "mul "));
  write("mine.opt", "; no rules\n");
  EXPECT_TRUE(mentions(run(compile).output, "mul "));
}

class ProofCache : public ScratchFolder {
 protected:
  // Returns how often the prover was asked.
  unsigned load(std::string_view text, rules::Answer::Kind kind, double timeout = 1) const {
    unsigned questions = 0;
    const auto prover = [&](const rules::Question&) { return ++questions, rules::Answer{kind, "why"}; };
    bool is_refused = false;
    try {
      const user_rules::RuleSet set({SourceFile("a.opt", text)}, {prover, timeout, path("cache")});
    } catch (const user_rules::RefusedRules&) {
      is_refused = true;
    }
    EXPECT_EQ(is_refused, kind != rules::Answer::Kind::kHolds);
    return questions;
  }
};

TEST_F(ProofCache, AnswersOnlyTheSameQuestionToTheSameProver) {
  using enum rules::Answer::Kind;
  EXPECT_EQ(load(kTimesSeven, kHolds), 1U);
  EXPECT_EQ(load("; a comment\n" + std::string(kTimesSeven), kHolds), 0U);
  output_of("sed -i '1s/^./-/' cache/proofs/*");
  EXPECT_EQ(load(kTimesSeven, kHolds), 1U);
  output_of("truncate -s -8 cache/proofs/*");
  EXPECT_EQ(load(kTimesSeven, kHolds), 1U);

  const std::string other = "%r = mul %x, 9\n=>\n%r = %x";
  EXPECT_EQ(load(other, kFailed), 1U);
  EXPECT_EQ(load(other, kUndecided), 1U);
  EXPECT_EQ(load(other, kUndecided), 0U);
  EXPECT_EQ(load(other, kWrong, 2), 1U);
}

TEST_F(ProofCache, IsSharedByParallelCompilations) {
  write("mine.opt", "Name: a\n%r = mul i32 %x, 7\n=>\n%f = freeze %x\n%s = shl %f, 3\n%r = sub %s, %f\n");
  write("f.ll", function_of("i32", "%r = mul i32 %x, 7"));
  const std::string outputs = output_of(
      "export XDG_CACHE_HOME=\"$PWD/cache\"; for i in 1 2 3 4; do theriac opt -O2 --rules=mine.opt f.ll -o "
      "$i.ll & done; "
      "wait; cat 1.ll 2.ll 3.ll 4.ll | grep -c shl; ls cache/theriac/proofs | wc -l");
  EXPECT_EQ(outputs, "4\n2\n");
}

TEST_F(ProofCache, TakesNoSilenceForAProof) {
  EXPECT_THROW(
      user_rules::RuleSet({SourceFile("a.opt", kTimesSeven)}, {user_rules::prover_in("true"), 1, {}}),
      user_rules::RefusedRules);
}

}  // namespace
}  // namespace theriac
