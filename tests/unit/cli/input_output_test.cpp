#include <gtest/gtest.h>

#include <filesystem>

#include "base/source.h"
#include "cli/bitcode.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

namespace fs = std::filesystem;

class Files : public ScratchFolder {
 protected:
  size_t count() const { return std::distance(fs::directory_iterator(path("")), {}); }

  const std::string example_ = repository_path("examples/loop-2014.ll");
};

std::string ten_lines() {
  std::string lines;
  for (int i = 0; i < 10; ++i) lines += "Test.\n";
  return lines;
}

TEST_F(Files, ThePageNeverReplacesItsInput) {
  const std::string text = "define void @f() {\n  ret void\n}\n";
  write("mine.ll", text);
  output_of("ln -s mine.ll link.html");
  for (const std::string arguments :
       {"mine.ll -o ./mine.ll", "mine.ll -o link.html", "-o mine.ll < mine.ll"}) {
    EXPECT_TRUE(mentions(shell("theriac view " + arguments).errors, "would overwrite")) << arguments;
    EXPECT_EQ(contents("mine.ll"), text);
  }
}

TEST_F(Files, EveryCommandReadsAMailFrom2014) {
  ASSERT_EQ(shell("sed 's/^/> /' '" + example_ + "' > mail.ll").status, 0);
  EXPECT_TRUE(mentions(run_theriac({"loops", "--json", path("mail.ll")}).output, "\"%5\""));
  EXPECT_TRUE(mentions(run_theriac({"memory", path("mail.ll")}).output, "printf"));
  EXPECT_EQ(run_theriac({"run", path("mail.ll")}).output, ten_lines());
  EXPECT_EQ(run_theriac({"run", "-"}, run_theriac({"opt", "-O1", path("mail.ll")}).output).output,
            ten_lines());
  EXPECT_EQ(run_theriac({"prove", "-"},
                        "> define i8 @src(i8* %p) {\n> %x = load i8* %p\n> ret i8 0 }\n"
                        "> define i8 @tgt(i8* %p) {\n> ret i8 0\n> }")
                .status,
            0);
}

TEST_F(Files, BitcodeIsWrittenAndRead) {
  if (!find_llvm_tool("llvm-as")) GTEST_SKIP() << "needs llvm-as";
  ASSERT_EQ(run_theriac({"opt", "-O1", example_, "-o", path("a.bc")}).errors, "");
  EXPECT_TRUE(is_bitcode(contents("a.bc")));
  EXPECT_EQ(version_of_bitcode(contents("a.bc")), find_assembler(kOldestLlvm, false).version);
  EXPECT_EQ(run_theriac({"run", "-"}, contents("a.bc")).output, ten_lines());
  EXPECT_TRUE(
      mentions(run_theriac({"opt"}, contents("a.bc").substr(0, 100)).errors, "cannot read the bitcode"));

  ASSERT_EQ(run_theriac({"opt", "-S", example_, "-o", path("text.bc")}).status, 0);
  EXPECT_TRUE(mentions(contents("text.bc"), "define i32 @main"));
}

TEST_F(Files, MissingToolsAreNamed) {
  write("a.bc", "BC\xc0\xde");
  EXPECT_TRUE(mentions(shell("PATH=. \"$0\" loops a.bc").errors, "needs llvm-dis"));
  EXPECT_TRUE(mentions(shell("PATH=. \"$0\" opt '" + example_ + "' -o b.bc").errors, "needs llvm-as"));
  EXPECT_EQ(count(), 1U);
}

TEST_F(Files, AFailedWriteLeavesTheOldFile) {
  write("big.ll", "@s = constant [9000 x i8] c\"" + std::string(9000, 'a') + '"');
  write("out.ll", "old");
  // A limit on the size of files stops the write halfway: by a signal, or like a full disk by an error.
  EXPECT_GT(shell("ulimit -c 0; ulimit -f 2; exec theriac opt big.ll -o out.ll").status, 128);
  const ProcessResult full = shell("trap '' XFSZ; ulimit -f 2; exec theriac opt big.ll -o out.ll");
  EXPECT_EQ(full.status, 1);
  EXPECT_TRUE(mentions(full.errors, "cannot write 'out.ll'"));
  EXPECT_EQ(contents("out.ll"), "old");
  EXPECT_EQ(count(), 2U);
}

TEST_F(Files, AFileAboveTheLimitIsRefused) {
  write("huge.ll", "");
  fs::resize_file(path("huge.ll"), SourceFile::kMaxSize + 1);
  EXPECT_TRUE(mentions(run_theriac({"opt", path("huge.ll")}).errors, "larger than 4 GB"));
}

// With each older LLVM that is installed.
TEST_F(Files, OlderVersionsRunTheOutput) {
  const std::optional<std::string> clang = find_llvm_tool("clang");
  std::vector<std::string> versions;
  for (LlvmVersion version = kOldestLlvm; version < kNewestLlvm; ++version) {
    if (find_on_path("llc-" + std::to_string(version))) versions.push_back(std::to_string(version));
  }
  if (!clang || versions.empty()) GTEST_SKIP() << "needs clang, and llc of an older version";
  for (const std::string program : {"library.c", "wide_members.c"}) {
    const ProcessResult expected =
        shell("cp '" + repository_path("tests/programs/" + program) + "' main.c && " + *clang +
              " -w -g -O2 -Xclang -disable-llvm-passes -S -emit-llvm main.c && " + *clang +
              " -w main.c -lm && ./a.out");
    ASSERT_NE(expected.output, "");
    for (const std::string& version : versions) {
      const ProcessResult actual =
          shell("theriac opt -O2 --llvm=" + version + " main.ll -o old.bc && llc-" + version +
                " -O1 -relocation-model=pic -filetype=obj old.bc && " + *clang + " old.o -lm && ./a.out");
      EXPECT_EQ(actual.output, expected.output) << program << " for " << version;
      EXPECT_FALSE(mentions(actual.errors, "invalid debug info")) << actual.errors;
    }
  }
}

}  // namespace
}  // namespace theriac
