// The flags that the commands pass on to clang and rustc.
#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

class FrontEndFlags : public ScratchFolder {};

TEST_F(FrontEndFlags, ReachClangFromEachCommand) {
  write("a.cpp",
        "template <class T> concept Small = sizeof(T) < 8;\n"
        "int main() { char c = -1; return Small<int> && c > 0 ? ANSWER : 1; }");
  const std::string flags = " -std=c++20 -funsigned-char -Wall -Werror -D ANSWER=42 -pthread -g -lm a.cpp";
  EXPECT_EQ(shell("theriac run" + flags).status, 42);
  for (const std::string command : {"loops", "memory -function main", "view -o a.html"})
    EXPECT_EQ(shell("theriac " + command + flags).status, 0) << command;
  EXPECT_TRUE(mentions(shell("theriac loops -std=c++17 -DANSWER a.cpp").errors, "'concept'"));
}

TEST_F(FrontEndFlags, MustFitAnInput) {
  write("a.c", "int main(void) { return sizeof('a'); }");
  EXPECT_TRUE(mentions(shell("theriac loops -std=c++20 a.c").errors, "applies only to a C++ file"));
  EXPECT_EQ(shell("theriac run -x c++ -std=c++20 a.c").status, 1);
  EXPECT_TRUE(mentions(shell("theriac loops --edition 2021 a.c").errors, "applies only to a Rust file"));
  EXPECT_TRUE(mentions(shell("theriac loops -fwrapv a.ll").errors, "applies only to a C or C++ file"));
  EXPECT_TRUE(mentions(shell("theriac loops a.c -I").errors, "-I needs a value"));
  EXPECT_TRUE(mentions(shell("theriac loops --fuction f a.c").errors, "did you mean '--function'"));
  EXPECT_TRUE(mentions(shell("theriac loops -fsyntax-only a.c").errors, "writes no IR"));
}

TEST_F(FrontEndFlags, MistakesLeadToTheRightHelp) {
  write("a.c", "void clear(int* p) {\n  *p = 0;\n}\n");
  EXPECT_TRUE(mentions(shell("theriac opt a.c").errors, "this is C or C++"));
  EXPECT_TRUE(mentions(shell("theriac loops --rules=x a.c").errors, "--help lists them"));
  EXPECT_TRUE(mentions(shell("theriac opt -passes=argpromotion a.c").errors, "-print-passes` lists them"));
  EXPECT_EQ(shell("theriac help opt").output, shell("theriac opt --help").output);
}

TEST_F(FrontEndFlags, ReachRustc) {
  if (!find_on_path("rustc")) GTEST_SKIP() << "rustc is not installed";
  // `async` is a keyword in the default edition.
  write("a.rs", "#[cfg(spins)] pub fn spin(async: bool) { while async {} }");
  EXPECT_TRUE(mentions(
      output_of("theriac loops --edition 2015 --cfg spins -C opt-level=3 -g -A warnings a.rs"), "spin"));
  EXPECT_FALSE(mentions(output_of("theriac loops --edition=2015 a.rs"), "spin"));
}

}  // namespace
}  // namespace theriac
