#include <gtest/gtest.h>

#include "support/scratch_folder.h"
#include "text/reader.h"
#include "validate/validator.h"

namespace theriac {
namespace {

using ProveCommand = ScratchFolder;

constexpr std::string_view kBefore =
    "define i8 @f(i8 %x) {\n%r = mul i8 %x, 2\nret i8 %r\n}\ndefine i8 @g(i8 %x) {\nret i8 %x\n}\n";
constexpr std::string_view kAfter =
    "define i8 @f(i8 %x) {\n%r = shl nuw i8 %x, 1\nret i8 %r\n}\ndefine i8 @g(i8 %x) {\nret i8 %x\n}\n";

TEST_F(ProveCommand, PairsFunctionsByNameAndSelectsThem) {
  const std::string before = write("before.ll", kBefore);
  const std::string after = write("after.ll", kAfter);
  const ProcessResult all = run_theriac({"prove", before, after});
  EXPECT_EQ(all.status, 1);
  EXPECT_TRUE(mentions(all.output, "poison begins at " + after + ":2")) << all.output;
  EXPECT_TRUE(mentions(all.output, "replayed by the interpreter: the source returns i8 ")) << all.output;
  EXPECT_TRUE(mentions(all.output, ", and the target i8 poison\n"));
  EXPECT_TRUE(mentions(all.output, "1 proved, 0 up to a bound, 1 wrong, 0 undecided"));
  EXPECT_EQ(run_theriac({"prove", "--function=g", before, after}).output, "@g: proved\n");
  EXPECT_EQ(run_theriac({"prove", "--shard=2/2", before, after}).output, "@g: proved\n");
  EXPECT_TRUE(run_theriac({"prove", "--json", before, after})
                  .output.starts_with(R"({"name":"@f","verdict":"wrong")"));
}

TEST_F(ProveCommand, ProvesNothingWithOnlyTrials) {
  const ProcessResult run =
      run_theriac({"prove", "--only-trials", write("before.ll", kBefore), write("after.ll", kAfter)});
  EXPECT_TRUE(mentions(run.output, "0 proved, 0 up to a bound, 1 wrong, 1 undecided")) << run.output;
}

TEST_F(ProveCommand, HasAStatusForBadInputAndOneForUndecided) {
  const ProcessResult bad = run_theriac({"prove", write("bad.opt", "%r = add %x\n=>\n%r = %x\n")});
  EXPECT_EQ(bad.status, 2);
  EXPECT_TRUE(mentions(bad.errors, "bad.opt:1:12: error:")) << bad.errors;
  EXPECT_EQ(run_theriac({"prove", write("none.ll", kBefore)}).status, 2);
  EXPECT_EQ(run_theriac({"prove", "--timeout=0", write("none.ll", kBefore)}).status, 2);
  const std::string exotic = write("exotic.ll", "define void @f(ppc_fp128 %x) {\nret void\n}\n");
  EXPECT_EQ(run_theriac({"prove", exotic, exotic}).status, 3);
}

TEST_F(ProveCommand, TrustsAManifestOnlyForAnUnchangedRule) {
  const std::string manifest = "--manifest=" + path("proofs.txt");
  const auto prove = [&](const std::string& result) {
    return run_theriac({"prove", manifest, write("r.opt", "Name: r\n%r = add %x, 0\n=>\n%r = " + result)})
        .status;
  };
  EXPECT_EQ(prove("%x"), 0);
  EXPECT_TRUE(mentions(contents("proofs.txt"), "\tr\tproved"));
  EXPECT_EQ(prove("0"), 1);
}

TEST_F(ProveCommand, OpensAManifestOfTheFirstReleaseAndProvesItsRulesAgain) {
  const std::string old_line = "7fb1718f1da187f5\tr\tproved\tup to 128 bits\n";
  const std::string manifest = write(
      "proofs.txt", "# Written by `theriac prove --manifest`: fingerprint, rule, verdict.\n" + old_line);
  EXPECT_EQ(
      run_theriac({"prove", "--manifest=" + manifest, write("r.opt", "Name: r\n%r = add %x, 0\n=>\n%r = %x")})
          .output,
      "r: proved up to 64 bits\n");
  EXPECT_FALSE(mentions(contents("proofs.txt"), old_line));
}

TEST_F(ProveCommand, GoesOnAfterAPairOfDifferentTypes) {
  const ProcessResult run = run_theriac(
      {"prove", write("pairs.ll",
                      "define void @src1() {\nret void\n}\ndefine void @tgt1(i8 %x) {\nret void\n}\n"
                      "define void @src2() {\nret void\n}\ndefine void @tgt2() {\nret void\n}\n")});
  EXPECT_EQ(run.status, 3);
  EXPECT_TRUE(mentions(run.output, "@src1: undecided: the two functions have different types") &&
              mentions(run.output, "@src2: proved"))
      << run.output;
}

TEST_F(ProveCommand, PrintsWhatAProofAssumes) {
  const std::string load = "() {\n%v = load ptr, ptr @g, !noundef !{}\n";
  const auto prove = [&](const std::string& more) {
    const std::string text = "@g = global ptr null\ndefine void @src" + load +
                             "ret void\n}\ndefine void @tgt" + load + more + "ret void\n}\n";
    return run_theriac({"prove", write("pair.ll", text)}).output;
  };
  EXPECT_EQ(prove(""), "@src: proved\n");
  EXPECT_EQ(prove("store ptr %v, ptr @g\n"),
            "@src: proved\n  assuming that no other thread uses the memory that only the target writes\n");
}

TEST_F(ProveCommand, PrintsAnAssumptionThatOnlyTheChangeNeeds) {
  struct Case {
    std::string source;
    std::string target;
    std::string assumption;
  };
  const std::string first = "store i8 1, ptr @a\n";
  const std::string second = "store i8 2, ptr @b\n";
  const std::string load = "%v = load i8, ptr %p\n";
  const std::string call = "call void @calm()\n";
  const std::string poll = "%w = load volatile i8, ptr %p\n";
  for (const auto& [source, target, assumption] :
       std::vector<Case>{{first + second, second + first, "are not aliases"},
                         {call + load, load + call, "no object grows"},
                         {poll + load, poll, "a volatile access changes no memory"},
                         {"", "%s = alloca i8\n", "the stack has room"}}) {
    const auto prove = [&](const std::string& after) {
      const std::string text =
          "@a = external global i8\n@b = external global i8\n"
          "declare void @calm() nofree nounwind willreturn\ndefine void @src(ptr noundef %p) {\n" +
          source + "ret void\n}\ndefine void @tgt(ptr noundef %p) {\n" + after + "ret void\n}\n";
      return run_theriac({"prove", write("pair.ll", text)}).output;
    };
    EXPECT_EQ(prove(source), "@src: proved\n");
    EXPECT_TRUE(mentions(prove(target), assumption)) << prove(target);
  }
}

TEST_F(ProveCommand, ValidateAccountsForModulePassesAttributesAndUndecidedChanges) {
  const auto validate = [](const char* passes, std::string_view module) {
    return run_theriac({"opt", passes, "--validate"}, module).errors;
  };
  constexpr std::string_view kCalls =
      "define internal i8 @h(i8 %x) {\n%r = add i8 %x, 1\nret i8 %r\n}\ndefine i8 @f() {\n%r = call i8 @h(i8 "
      "3)\nret i8 %r\n}\n";
  EXPECT_EQ(validate("-passes=ipsccp", kCalls),
            "validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided\n");
  EXPECT_EQ(validate("-passes=function-attrs", kCalls),
            "validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided\n");
  EXPECT_EQ(validate("-passes=instcombine",
                     "define i8 @f(i8 %x) {\n%v = call i8 @g(i8 %x) returns_twice\n%r = add i8 %v, 0\nret i8 "
                     "%r\n}\ndeclare i8 @g(i8)\n"),
            "instcombine on @f: undecided: unsupported: a call that returns twice\nvalidated: 0 proved, 0 up "
            "to a bound, 0 wrong, 1 undecided\n");
  EXPECT_TRUE(
      mentions(validate("-passes=count-loops", "define void @f() {\nbr label %l\nl:\nbr label %l\n}\n"),
               "count-loops on the module: unchecked\n"));
}

// The digest and the proof both look into the other function, whose call may lead to the unfinished one. The
// walk in lockstep would not, but it refuses `null_pointer_is_valid`.
TEST_F(ProveCommand, ValidateDoesNotWaitForTheOtherHalfOfARecursion) {
  const auto half = [](const std::string& own, const std::string& other) {
    return "define i1 @" + own +
           "(i1 noundef %c) noinline null_pointer_is_valid memory(none) nounwind willreturn {\n"
           "br i1 %c, label %a, label %b\na:\n%unused = call i1 @" +
           other + "(i1 false)\nret i1 true\nb:\nret i1 false\n}\n";
  };
  const std::string module = write("recursion.ll", half("even", "odd") + half("odd", "even"));
  const ProcessResult run =
      run_process({"/usr/bin/env", "THERIAC_PROOF_CACHE=" + module + ".verdicts", THERIAC_BINARY, "opt",
                   "-passes=inline,instcombine", "--validate", module});
  EXPECT_EQ(run.errors, "validated: 2 proved, 0 up to a bound, 0 wrong, 0 undecided\n");
}

TEST_F(ProveCommand, ValidateCountsTheVerdictsOfARun) {
  const ProcessResult run = run_theriac({"opt", "-passes=instcombine", "--validate"}, kBefore);
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.errors, "validated: 1 proved, 0 up to a bound, 0 wrong, 0 undecided\n");
}

TEST(Validator, StopsAtAWrongChange) {
  const SourceFile source("before.ll", kBefore);
  Module module;
  read_module(source, module);
  const refine::Options options;
  std::vector<std::string> shown;
  Validator validator(source, options,
                      [&](const refine::Tally&, std::string_view change) { shown.emplace_back(change); });
  EXPECT_THROW(validator.check("careless", {*module[module.find_global("f")].body,
                                            *module[module.find_global("g")].body}),
               Validator::Miscompile);
  EXPECT_THROW(validator.check("careless", "@g = global i8 1\n", "@g = global i8 2\n"),
               Validator::Miscompile);
  EXPECT_EQ(shown, (std::vector<std::string>{"careless on @f", "", "careless on the module", ""}));
}

}  // namespace
}  // namespace theriac
