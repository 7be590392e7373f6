#include "refine/cache/proof_cache.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "base/output_file.h"
#include "refine/cache/digest.h"
#include "refine/isolation.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

// No test may depend on what the user has proved before, or leave verdicts behind.
const int kCacheIsOff = setenv("THERIAC_PROOF_CACHE", "", 1);

constexpr std::string_view kCachedModule = R"(target datalayout = "e"
@table = internal constant i32 7
@unrelated = global i32 1
declare void @outside() nounwind
define internal i32 @callee() {
  call void @outside()
  %loaded = load i32, ptr @table, align 4, !range !0
  ret i32 %loaded
}
define i32 @src(i32 %x) {
  %y = call i32 @callee()
  %sum = add nsw i32 %x, %y
  ret i32 %sum
}
define i32 @tgt(i32 %x) {
  %y = call i32 @callee()
  %z = add i32 %x, %y
  ret i32 %z
}
!0 = !{i32 0, i32 9}
)";

// The module above, with one piece of its text replaced.
class EditedPair {
 public:
  explicit EditedPair(std::string_view old = "", std::string_view replacement = "")
      : file_("pair.ll",
              std::string(kCachedModule).replace(kCachedModule.find(old), old.size(), replacement)) {
    read_module(file_, module_);
  }

  Pair pair() const {
    return {*module_[module_.find_global("src")].body, *module_[module_.find_global("tgt")].body};
  }

 private:
  SourceFile file_;
  Module module_;
};

TEST(PairDigest, ChangesWithAllThatAVerdictDependsOn) {
  const std::string original = digest_of(EditedPair().pair(), {});
  for (const auto& [old, replacement] :
       {std::pair("add nsw", "add"), std::pair("add i32 %x, %y", "add i32 %x, %x"),
        std::pair("i32 7", "i32 8"), std::pair("internal constant", "internal global"),
        std::pair(" nounwind", ""), std::pair("align 4", "align 2"), std::pair("i32 9", "i32 8"),
        std::pair("\"e\"", "\"E\""), std::pair("@tgt(i32 %x)", "@tgt(i32 noundef %x)"),
        std::pair("define internal", "define weak"),
        std::pair(" nounwind", R"( nounwind "no-builtins"="false")")})
    EXPECT_NE(digest_of(EditedPair(old, replacement).pair(), {}), original) << old;
  for (const Options& options :
       {Options{.timeout = 3}, Options{.unroll = 3}, Options{.undef_inputs = false}, Options{.warns = false},
        Options{.runs_only_trials = true}, Options{.dialect = {.fresh_memory_is_poison = true}}})
    EXPECT_NE(digest_of(EditedPair().pair(), options), original);
  EXPECT_EQ(digest_of(EditedPair("global i32 1", "global i64 2\n@more = global i8 0").pair(), {}), original);
}

class VerdictFolder : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(kCacheIsOff, 0);
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  // Returns whether it had to be proved.
  bool ask(const Verdict& answer, const std::string& folder) {
    bool is_asked = false;
    const Verdict verdict = ProofCache(folder).verdict(pair_.pair(), {}, [&] {
      is_asked = true;
      return answer;
    });
    EXPECT_EQ(verdict.kind, answer.kind);
    EXPECT_EQ(verdict.assumptions, answer.assumptions);
    return is_asked;
  }
  std::string only_file() const { return std::filesystem::directory_iterator(folder_)->path(); }

  std::string folder_ = std::filesystem::temp_directory_path() / "verdicts-XXXXXX";
  EditedPair pair_;
};

TEST_F(VerdictFolder, KeepsAProofButNoFault) {
  for (int round = 0; round < 2; ++round) EXPECT_TRUE(ask({Verdict::Kind::kWrong}, folder_));
  EXPECT_TRUE(ask({.assumptions = {"all is well"}}, folder_));
  EXPECT_FALSE(ask({.assumptions = {"all is well"}}, folder_));
}

TEST_F(VerdictFolder, KeepsNoMishap) {
  const auto end_at_once = [](size_t) -> Verdict { std::_Exit(1); };
  Verdict mishap;
  run_isolated({.seconds = [](size_t) { return 5; },
                .prove = end_at_once,
                .report = [&](size_t, const Verdict& verdict) { mishap = verdict; }});
  for (int round = 0; round < 2; ++round) EXPECT_TRUE(ask(mishap, folder_));
}

TEST_F(VerdictFolder, IgnoresADamagedLineAndStaysSmall) {
  EXPECT_TRUE(ask(Verdict::undecided("timeout"), folder_));
  std::string line(SourceFile::open(only_file()).text());
  line.replace(line.find("undecided"), std::string_view("undecided").size(), "proved");
  std::string damaged;
  for (size_t i = 0; i < 2 * ProofCache::kLinesPerFile; ++i) damaged += line;
  write_file(only_file(), damaged);
  EXPECT_TRUE(ask(Verdict::undecided("timeout"), folder_));
  EXPECT_EQ(std::ranges::count(SourceFile::open(only_file()).text(), '\n'),
            ptrdiff_t{ProofCache::kLinesPerFile});
}

TEST_F(VerdictFolder, DoesWithoutAFolder) {
  write_file(folder_ + "/file", "");
  for (const std::string& folder : {std::string(), std::string(), folder_ + "/file/x", folder_ + "/file/x"})
    EXPECT_TRUE(ask({}, folder));
}

}  // namespace
}  // namespace theriac::refine
