#include <gtest/gtest.h>

#include "cli/validate.h"
#include "support/scratch_folder.h"
#include "text/reader.h"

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

TEST_F(ProveCommand, HasAStatusForBadInputAndOneForUndecided) {
  const ProcessResult bad = run_theriac({"prove", write("bad.opt", "%r = add %x\n=>\n%r = %x\n")});
  EXPECT_EQ(bad.status, 2);
  EXPECT_TRUE(mentions(bad.errors, "bad.opt:1:12: error:")) << bad.errors;
  EXPECT_EQ(run_theriac({"prove", write("none.ll", kBefore)}).status, 2);
  EXPECT_EQ(run_theriac({"prove", "--timeout=0", write("none.ll", kBefore)}).status, 2);
  const std::string scalable = write("scalable.ll", "define void @f(<vscale x 1 x i8> %x) {\nret void\n}\n");
  EXPECT_EQ(run_theriac({"prove", scalable, scalable}).status, 3);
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
  Validator validator(source, options);
  EXPECT_THROW(validator.check("careless", *module[module.find_global("f")].body,
                               *module[module.find_global("g")].body),
               Validator::Miscompile);
}

}  // namespace
}  // namespace theriac
