#include "support/scratch_folder.h"

namespace theriac {
namespace {

class Driver : public ScratchFolder {
 protected:
  Driver() {
    write("twice.h", "int twice(int x);\n");
    write("twice.c",
          "#include \"twice.h\"\nstatic int add(int a, int b) { return a + b; }\n"
          "int twice(int x) { return add(x, x) + EXTRA; }\n");
    write("main.c",
          "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\\n\", twice(20)); }\n");
    output_of("mkdir tmp");
  }
  void TearDown() override { EXPECT_EQ(output_of("ls -A tmp"), ""); }

  ProcessResult ours(const std::string& arguments) const {
    return shell("TMPDIR=tmp theriac-cc " + arguments);
  }
  ProcessResult theirs(const std::string& arguments) const { return shell(clang_ + " " + arguments); }

  const std::string clang_ = find_llvm_tool("clang").value_or("clang");
};

TEST_F(Driver, CompilesAndLinksSeveralFilesFromAResponseFile) {
  write("options", "-O2 -g -fPIC '-DEXTRA=(1 + 1)' main.c twice.c -o 'the $program'");
  const ProcessResult result = ours("@options");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(output_of("./the*program"), "42\n");
}

TEST_F(Driver, OptimizesWithTheriacAndNotWithLlvm) {
  const ProcessResult result = ours("-O2 -DEXTRA=0 -Rpass=inline -S -emit-llvm twice.c");
  EXPECT_EQ(result.errors, "twice.c:3:27: remark: 'add' inlined into 'twice' [-Rpass=inline]\n");
  EXPECT_TRUE(mentions(contents("twice.ll"), "shl nsw i32"));
  // Only LLVM's own passes add this.
  EXPECT_FALSE(mentions(output_of("theriac cc -O2 -DEXTRA=0 -c -emit-llvm twice.c && theriac opt twice.bc"),
                        "local_unnamed_addr"));
}

TEST_F(Driver, NamesItsOutputsAsClangDoes) {
  for (const std::string options : {"-c -MD", "-S -MMD -MF list -MT target -MP", "-c -g -gsplit-dwarf",
                                    "-c -save-temps", "-E -o text", "-fsyntax-only"}) {
    const auto files_after = [&](const std::string& compiler) {
      return output_of("rm -rf out; mkdir out; cd out; " + compiler + " -O1 -DEXTRA=0 ../twice.c " + options +
                       " && ls && { cat *.d list; true; }");
    };
    EXPECT_EQ(files_after("theriac-cc"), files_after(clang_)) << options;
  }
}

TEST_F(Driver, ReadsAndWritesTheStandardStreams) {
  EXPECT_TRUE(mentions(ours("-O2 -DEXTRA=0 -xc -S -o - - < twice.c").output, "twice:"));
}

TEST_F(Driver, ReportsWhatClangReports) {
  write("warns.c", "int f(int x) { int unused; return x; }\n");
  for (const char* arguments :
       {"-O2 -Wall -Wnonsense -c warns.c -Lunused", "-O2 -c twice.c warns.c", "-O2 -c missing.c",
        "-O2 -fnonsense warns.c", "-O2 -Wall -Werror warns.c main.c"}) {
    const ProcessResult expected = theirs(arguments);
    const ProcessResult actual = ours(arguments);
    EXPECT_NE(actual.errors, "") << arguments;
    EXPECT_EQ(actual.errors, expected.errors) << arguments;
    EXPECT_EQ(actual.status, expected.status) << arguments;
  }
  const ProcessResult unlinked = ours("-O2 main.c");
  EXPECT_EQ(unlinked.status, 1);
  EXPECT_TRUE(mentions(unlinked.errors, "linker command failed with exit code 1"));
}

TEST_F(Driver, LeavesToClangWhatNeedsLlvmsPasses) {
  const ProcessResult sanitized = ours("-O2 -DEXTRA=0 -fsanitize=address -S main.c twice.c");
  EXPECT_EQ(sanitized.errors,
            "theriac: note: sanitizers need LLVM's own optimizer, so plain clang compiles this\n");
  EXPECT_TRUE(mentions(contents("main.s"), "__asan_init"));

  write("task.cpp", R"(#include <coroutine>
struct Task { struct promise_type {
  Task get_return_object() { return {}; }
  std::suspend_never initial_suspend() { return {}; }
  std::suspend_never final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() {}
}; };
Task set(int& x) { x = 7; co_return; }
int main() { int x = 0; set(x); return x; })");
  const ProcessResult coroutine = shell("TMPDIR=tmp theriac-c++ -std=c++20 -O2 task.cpp && ./a.out");
  EXPECT_EQ(coroutine.status, 7);
  EXPECT_TRUE(mentions(coroutine.errors, "note: coroutines need"));
}

TEST_F(Driver, SaysWhenThereIsNoClang) {
  const ProcessResult result = shell("THERIAC_CLANG=./absent TMPDIR=tmp theriac cc -O2 main.c");
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(mentions(result.errors, "cannot run './absent'"));
}

TEST_F(Driver, CleansUpWhenItIsInterrupted) {
  write("clang", "#!/bin/sh\n" + clang_ + " \"$@\"; touch \"$TMPDIR/left\"; kill -TERM $PPID\n");
  EXPECT_EQ(
      shell("chmod +x clang; THERIAC_CLANG=./clang TMPDIR=tmp theriac cc -O2 -c main.c; echo $?; ls *.o")
          .output,
      "143\n");
}

TEST_F(Driver, PassesTheChecksOfCMake) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(twice C)
include(CheckFunctionExists)
check_function_exists(puts HAVE_PUTS)
check_function_exists(nonsense HAVE_NONSENSE)
if(NOT HAVE_PUTS OR HAVE_NONSENSE OR NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR NOT c IN_LIST CMAKE_C_IMPLICIT_LINK_LIBRARIES)
  message(FATAL_ERROR "misjudged")
endif()
add_library(twice SHARED twice.c)
add_executable(main main.c)
target_link_libraries(main twice))");
  EXPECT_EQ(
      output_of(
          "CC=theriac-cc CFLAGS='-O2 -DEXTRA=2' cmake -G Ninja -B out >&2 && ninja -C out >&2 && out/main"),
      "42\n");
}

TEST_F(Driver, IsCachedByCcache) {
  if (!find_on_path("ccache")) GTEST_SKIP() << "ccache is not installed";
  const std::string compile = "ccache theriac-cc -O2 -DEXTRA=0 -c twice.c && ";
  const std::string statistics =
      output_of("export CCACHE_DIR=$PWD/cache; " + compile + compile + "ccache --print-stats");
  EXPECT_TRUE(mentions(statistics, "\ncache_miss\t1\n") && mentions(statistics, "_cache_hit\t1\n"))
      << statistics;
}

}  // namespace
}  // namespace theriac
