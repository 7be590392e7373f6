#include "support/compiler_folder.h"

namespace theriac {
namespace {

// The parameter tells whether clang runs in steps, without the adapter.
class EitherWay : public CompilerFolder, public ::testing::WithParamInterface<bool> {
 protected:
  EitherWay() {
    if (GetParam()) hide_clang();
  }
};

INSTANTIATE_TEST_SUITE_P(Driver, EitherWay, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "InSteps" : "InsideClang"; });

using Driver = CompilerFolder;

TEST_P(EitherWay, CompilesAndLinksSeveralFilesFromAResponseFile) {
  write("options", "-O2 -g -fPIC '-DEXTRA=(1 + 1)' main.c twice.c -o 'the $program'");
  const ProcessResult result = ours("@options");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(output_of("./the*program"), "42\n");
}

TEST_P(EitherWay, BlamesASumAtItsLine) {
  write("sum.c", "float sum(float* a, int n) {\n  float s = 0;\n  while (n--) s += a[n];\n  return s;\n}\n");
  const std::string errors =
      ours("-O2 --target=x86_64-linux-gnu -Rpass-missed=loop-vectorize -S sum.c").errors;
  EXPECT_TRUE(mentions(errors, "the fadd at sum.c:3:17")) << errors;
}

TEST_P(EitherWay, OptimizesWithTheriacAndNotWithLlvm) {
  const ProcessResult result =
      ours("-O2 -DEXTRA=0 -Rpass=inline -fno-caret-diagnostics -S -emit-llvm twice.c");
  EXPECT_EQ(result.errors, "twice.c:3:27: remark: 'add' inlined into 'twice' [-Rpass=inline]\n");
  EXPECT_TRUE(mentions(contents("twice.ll"), "shl nsw i32"));
  // Only LLVM's own passes add this.
  EXPECT_FALSE(mentions(output_of("theriac cc -O2 -DEXTRA=0 -c -emit-llvm twice.c && theriac opt twice.bc"),
                        "local_unnamed_addr"));
}

TEST_P(EitherWay, NamesItsOutputsAsClangDoes) {
  for (const std::string options : {"-c -MD", "-S -MMD -MF list -MT target -MP", "-c -g -gsplit-dwarf",
                                    "-c -save-temps", "-E -o text", "-fsyntax-only"}) {
    const auto files_after = [&](const std::string& compiler) {
      return output_of("rm -rf out; mkdir out; cd out; " + compiler + " -O1 -DEXTRA=0 ../twice.c " + options +
                       " && ls && { cat *.d list; true; }");
    };
    EXPECT_EQ(files_after("theriac-cc"), files_after(clang_)) << options;
  }
}

TEST_P(EitherWay, ReadsAndWritesTheStandardStreams) {
  EXPECT_TRUE(mentions(ours("-O2 -DEXTRA=0 -xc -S -o - - < twice.c").output, "twice:"));
  EXPECT_TRUE(
      mentions(output_of("cat twice.c | theriac cc -O2 -DEXTRA=0 -I. -xc -S -o /dev/fd/1 /dev/stdin | cat"),
               "twice:"));
}

TEST_P(EitherWay, ReportsWhatClangReports) {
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

TEST_P(EitherWay, LeavesToClangWhatNeedsLlvmsPasses) {
  const ProcessResult sanitized = ours("-O2 -DEXTRA=0 -fsanitize=address -S main.c");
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
  EXPECT_EQ(mentions(coroutine.errors, "note: coroutines need"), !has_adapter());
}

TEST_P(EitherWay, LeavesToClangWhatOnlyItsMiddleEndLowers) {
  write("field.c",
        "struct s { int a, b; };\nint f(struct s* p) { return __builtin_preserve_access_index(p->b); }\n");
  for (const auto& [arguments, reason] :
       {std::pair{"-g --target=bpf field.c", "BPF targets"},
        {"--target=nvptx64 -S twice.c", "GPU targets"},
        {"-fveclib=libmvec twice.c", "vector libraries"},
        {"-fexperimental-sanitize-metadata=atomics twice.c", "sanitizers"},
        {"-g -fdebug-info-for-profiling twice.c", "profiles"},
        {"-mllvm -force-attribute=add:noinline twice.c", "'-mllvm -force-attribute"},
        {"-Xclang -mllvm -Xclang -enable-gvn-hoist twice.c", "'-mllvm -enable-gvn-hoist"}}) {
    const ProcessResult result = ours(std::string("-O2 -DEXTRA=0 -c ") + arguments);
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.errors, std::string("theriac: note: ") + reason)) << result.errors;
  }
}

TEST_P(EitherWay, WorksWithClosedStreams) {
  write("warns.c", "int main(void) { int unused; return 7; }\n");
  for (const std::string closed : {">&-", "2>&-", "<&-", "<&- >&- 2>&-"})
    EXPECT_EQ(ours("-O2 -Wall -Rpass=. warns.c " + closed + " && ./a.out").status, 7) << closed;
}

TEST_P(EitherWay, TakesNoValueForAnOption) {
  const std::string compile = "-O2 -DEXTRA=0 -Rpass=inline -fno-caret-diagnostics twice.c ";
  for (const char* arguments : {"-c --target=riscv64-linux-gnu", "-shared -Xlinker -E",
                                "-c -I -S -MD -MT -O0", "-c -ffile-prefix-map=/a=-v -I --version"}) {
    const ProcessResult result = ours(compile + arguments);
    EXPECT_EQ(result.status, 0) << arguments;
    EXPECT_EQ(result.errors, "twice.c:3:27: remark: 'add' inlined into 'twice' [-Rpass=inline]\n")
        << arguments;
  }
  EXPECT_EQ(ours(compile + "-c -Rno-pass").errors, "");
}

TEST_P(EitherWay, FindsOptionsInResponseFiles) {
  write("outer", "-O2 @inner");
  write("inner", "-DEXTRA=0 -c twice.c '-#'\\##");
  EXPECT_TRUE(mentions(ours("@outer").errors, "\"-cc1\""));
  EXPECT_NE(shell("ls twice.o").status, 0);
  EXPECT_EQ(shell("echo -DEXTRA=0 -c twice.c | theriac cc @/dev/stdin && ls twice.o").status, 0);
}

TEST_P(EitherWay, NeedsNoUsableTmpdir) {
  for (const std::string arguments : {"-dumpversion", "-O0 -c main.c", "-O2 -c main.c"}) {
    const ProcessResult result = shell("TMPDIR=absent theriac cc " + arguments);
    EXPECT_EQ(result.status, 0) << arguments;
    EXPECT_EQ(result.errors, "") << arguments;
  }
}

TEST_F(Driver, CallsTheProfilerWithEachClang) {
  for (const std::string& clang : {clang_, find_on_path("clang-16").value_or(clang_)}) {
    EXPECT_TRUE(mentions(
        output_of("THERIAC_CLANG=" + clang + " theriac cc -O2 -pg -DEXTRA=0 -S -o - twice.c"), "mcount"))
        << clang;
  }
}

TEST_F(Driver, NeverReplacesAnInputOrAnotherOutput) {
  output_of(
      "theriac cc -O0 -S -emit-llvm main.c && ln -s main.c link && echo -c main.c > options && cksum main.* "
      "> sums");
  for (const std::string arguments : {"-O2 -c main.c -o main.c",
                                      "-O0 -c main.c -o link",
                                      "-E main.c -o./main.c",
                                      "-O2 -S -emit-llvm main.ll",
                                      "-O2 -c -MD -MF link main.c",
                                      "-O2 -c -MD -MF out main.c -o out",
                                      "-O2 -c -MJ out main.c -o out",
                                      "-O2 @options -o options",
                                      "-O2 -c -xc - -o main.c < main.c",
                                      "-O2 -c main.c -ftime-trace=main.c",
                                      "-O2 -c main.c -fproc-stat-report=link",
                                      "-O2 -c twice.c -includemain.c -o link",
                                      "-O2 -c twice.c --include=main.c -o link",
                                      "-O2 -c -Wp,-MD,main.c main.c",
                                      "-O2 -c main.c ./main.c",
                                      "-O2 --output=main.c main.c",
                                      "-O2 -c -MD main.c -o out.d",
                                      "-MD -MF twice.h twice.h -o twice.pch",
                                      "-c main.c -Wp,-MD -MF main.c",
                                      "main.c -Wl,-o,main.c",
                                      "-c main.c -Xclang -ftime-trace=main.c",
                                      "-O2 main.c -Wl,-Map=main.c",
                                      "-O2 main.c -Wl,-Map,main.c"}) {
    const ProcessResult result = ours(arguments);
    EXPECT_EQ(result.status, 1) << arguments;
    EXPECT_TRUE(mentions(result.errors, "would overwrite")) << arguments << result.errors;
  }
  EXPECT_EQ(output_of("cksum main.*"), contents("sums"));
  for (const std::string arguments :
       {"-MD -save-temps main.c twice.c -o program", "-E -M -MF list -o list main.c",
        "-c -MD -MT main.o -MF main.d main.c -o main.o", "-MM main.c -o main.d",
        "-c main.c -Wp,-MD,main.d -MD", "-e main main.c twice.c -o main", "-e main main.c twice.c -o main"})
    EXPECT_EQ(ours("-O2 -DEXTRA=0 " + arguments).errors, "") << arguments;
}

TEST_F(Driver, AnswersToTheUsualNames) {
  EXPECT_EQ(output_of("ln -s \"$0\" cc && ./cc -O2 -DEXTRA=1 main.c twice.c && ./a.out"), "41\n");
  EXPECT_TRUE(mentions(output_of("ln -s \"$0\" c++ && ./c++ -### twice.c 2>&1"), "-lstdc++"));
  EXPECT_TRUE(mentions(shell("THERIAC_CLANG=./cc ./cc main.c").errors, "is theriac itself"));
}

TEST_F(Driver, SaysWhenThereIsNoClang) {
  const ProcessResult result = shell("THERIAC_CLANG=./absent TMPDIR=tmp theriac cc -O2 main.c");
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(mentions(result.errors, "cannot run './absent'"));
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
include(CheckIPOSupported)
check_ipo_supported()
add_library(twice SHARED twice.c)
add_executable(main main.c)
target_link_libraries(main twice))");
  EXPECT_EQ(
      output_of(
          "CC=theriac-cc CFLAGS='-O2 -DEXTRA=2' cmake -G Ninja -B out >&2 && ninja -C out >&2 && out/main"),
      "42\n");
}

TEST_F(Driver, IsCachedByCcacheUntilItIsUpgraded) {
  if (!find_on_path("ccache")) GTEST_SKIP() << "ccache is not installed";
  const std::string compile = "ccache ./theriac-cc -O2 -DEXTRA=0 -c twice.c && ";
  const std::string install = R"(cp "$0" . && ln -sf theriac theriac-cc && )";
  const std::string upgrade = "touch -d tomorrow theriac && ";
  const std::string statistics = output_of("export CCACHE_DIR=$PWD/cache; " + install + compile + compile +
                                           upgrade + compile + "ccache --print-stats");
  EXPECT_TRUE(mentions(statistics, "\ncache_miss\t2\n") && mentions(statistics, "_cache_hit\t1\n"))
      << statistics;
}

TEST_F(Driver, IsDistributedByDistcc) {
  if (!find_on_path("distccd")) GTEST_SKIP() << "distcc is not installed";
  // The server must find the same programs as an unprivileged user, so it gets copies.
  const ProcessResult result = shell(R"sh(
mkdir -m 777 server state && chmod 755 . && cp -P "${0%/*}"/theriac "${0%/*}"/theriac-cc server || exit
adapter=$(theriac cc --print-adapter) && cp "$adapter" server
echo "$PWD/server/theriac-cc" > commands
port=$(python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1])')
DISTCC_CMDLIST=$PWD/commands TMPDIR=$PWD/server distccd --daemon --listen 127.0.0.1 --allow 127.0.0.1 --port $port \
  --jobs 1 --pid-file "$PWD/server/pid" --log-file "$PWD/server/log" || exit
DISTCC_DIR=$PWD/state DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 \
  distcc theriac-cc -O2 -DEXTRA=2 -Rpass=inline -c twice.c -o twice.o
status=$?
until [ -s server/pid ]; do sleep 0.1; done
kill "$(cat server/pid)"
[ $status = 0 ] && theriac cc main.c twice.o && ./a.out)sh");
  EXPECT_EQ(result.output, "42\n") << result.errors;
  EXPECT_TRUE(mentions(result.errors, "'add' inlined into 'twice' [-Rpass=inline]")) << result.errors;
}

}  // namespace
}  // namespace theriac
