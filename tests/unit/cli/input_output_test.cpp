#include <gtest/gtest.h>

#include <filesystem>

#include "base/source.h"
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

TEST_F(Files, NoOutputReplacesAnInputOrAnotherOutput) {
  const std::string text = "define void @f() {\n  ret void\n}\n";
  write("mine.ll", text);
  output_of("ln -s mine.ll link; ln mine.ll hard; ln -s new.ll dangling; ln -s . here");
  for (const std::string arguments :
       {"view mine.ll -o ./mine.ll", "view mine.ll -o link", "view -o mine.ll < mine.ll",
        "opt mine.ll -o hard", "opt link >> mine.ll",
        "opt -O2 mine.ll -pass-remarks-output=here/mine.ll -o new.ll",
        "opt mine.ll -pass-remarks-output=here/new.ll -o new.ll",
        "opt mine.ll -pass-remarks-output=dangling -o new.ll", "opt mine.ll -pass-remarks-output=log > log",
        "opt -passes=dot-cfg mine.ll -o .f.dot", "loops mine.ll >> hard"}) {
    EXPECT_TRUE(mentions(shell("theriac " + arguments).errors, "would overwrite")) << arguments;
    EXPECT_EQ(contents("mine.ll"), text);
    EXPECT_FALSE(fs::exists(path("new.ll"))) << arguments;
  }
  output_of("theriac opt mine.ll -pass-remarks-output=/dev/null -o /dev/null");
  output_of("theriac opt mine.ll -pass-remarks-output=- > both");
}

TEST_F(Files, AClosedStreamIsNeverMistakenForAFile) {
  write("cut.ll", "define void @f() {\n  ret void, !dbg !9\n}\n");
  EXPECT_EQ(shell("theriac opt cut.ll >&-").status, 1);
  EXPECT_EQ(output_of("theriac opt cut.ll -o out.ll <&- >&- 2>&-; cat out.ll"),
            output_of("theriac opt cut.ll"));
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

TEST_F(Files, EachFunctionGetsAGraphThatDotReads) {
  write("two.ll",
        "define void @f(i1 %c) {\nbr label %l\nl:\nbr i1 %c, label %l, label %e\ne:\nret void\n}\n"
        "define void @g() {\nret void\n}\n");
  output_of("theriac opt -passes=dot-cfg -disable-output two.ll");
  if (!find_on_path("dot")) GTEST_SKIP() << "needs Graphviz";
  EXPECT_EQ(output_of("dot -Tplain .f.dot .g.dot | cut -d ' ' -f 1 | xargs"),
            "graph node node node edge edge edge stop graph node stop\n");
}

TEST_F(Files, BitcodeIsWrittenAndRead) {
  ASSERT_EQ(run_theriac({"opt", "-O1", example_, "-o", path("a.bc")}).errors, "");
  EXPECT_TRUE(contents("a.bc").starts_with("BC"));
  EXPECT_EQ(run_theriac({"run", "-"}, contents("a.bc")).output, ten_lines());
  EXPECT_TRUE(mentions(run_theriac({"opt"}, contents("a.bc").substr(0, 100)).errors, "cut off"));

  ASSERT_EQ(run_theriac({"opt", "-S", example_, "-o", path("text.bc")}).status, 0);
  EXPECT_TRUE(mentions(contents("text.bc"), "define i32 @main"));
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
