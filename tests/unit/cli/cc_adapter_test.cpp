// theriac inside clang's process.
#include "support/compiler_folder.h"

namespace theriac {
namespace {

class InsideClang : public CompilerFolder {
 protected:
  void SetUp() override {
    if (!has_adapter()) GTEST_SKIP() << "the adapter is not built";
  }
};

TEST_F(InsideClang, WorksByHandAndWhenItIsNamedTwice) {
  const std::string arguments =
      "-fpass-plugin=$(theriac cc --print-adapter) -O2 -DEXTRA=0 -S -emit-llvm -o - twice.c";
  const std::string expected = ours("-O2 -DEXTRA=0 -S -emit-llvm -o - twice.c").output;
  EXPECT_NE(expected, theirs("-O2 -DEXTRA=0 -S -emit-llvm -o - twice.c").output);
  for (const ProcessResult& result : {theirs(arguments), ours(arguments)}) {
    EXPECT_EQ(result.errors, "");
    EXPECT_EQ(result.output, expected);
  }
}

TEST_F(InsideClang, BecomesClangAndStartsNoOtherProcess) {
  const std::string report = ours("-O2 -DEXTRA=0 -c twice.c -v -ftime-trace -Rpass=inline").errors;
  EXPECT_TRUE(mentions(report, "(in-process)")) << report;
  EXPECT_FALSE(mentions(report, "theriac: note")) << report;
  EXPECT_TRUE(mentions(report, "int twice(int x) { return add(x, x) + EXTRA; }")) << report;
}

TEST_F(InsideClang, KeepsEveryKindOfGlobal) {
  write("kinds.cpp", R"(asm(".globl marker\nmarker:");
struct Pair { int a, b; };
Pair pair = {1, 2};
inline int counter() { static int count; return ++count; }
extern "C" {
int one() { return pair.a; }
int other_name() __attribute__((alias("one")));
int (*choose())() { return one; }
int chosen() __attribute__((ifunc("choose")));
__attribute__((used)) static int kept;
}
int jump(int i) { static void* const labels[] = {&&a, &&b}; goto *labels[i]; a: return 3; b: return 4; }
int (*volatile count)() = counter;
__attribute__((constructor)) static void start() { count(); }
int main(int argc, char**) { return other_name() + chosen() + jump(argc) + count(); })");
  const ProcessResult result = ours("-O2 -g kinds.cpp -fverify-intermediate-code && ./a.out");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(result.status, 8);
  const std::string symbols = output_of("nm a.out");
  EXPECT_TRUE(mentions(symbols, "marker") && mentions(symbols, "kept")) << symbols;
  const std::string ir = ours("-O2 -S -emit-llvm -o - kinds.cpp").output;
  EXPECT_TRUE(mentions(ir, "%struct.Pair = type") && mentions(ir, "$_Z7counterv = comdat any")) << ir;
}

TEST_F(InsideClang, HasLlvmLowerCoroutinesAndOptimizesTheRest) {
  write("count.cpp", R"(#include <coroutine>
struct Numbers {
  struct promise_type {
    Numbers get_return_object() { return Numbers(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { value = next; return {}; }
    void return_void() {}
    void unhandled_exception() {}
    int value;
  };
  explicit Numbers(std::coroutine_handle<promise_type> handle) : handle(handle) {}
  ~Numbers() { handle.destroy(); }
  bool advance() { handle.resume(); return !handle.done(); }
  std::coroutine_handle<promise_type> handle;
};
static Numbers up_to(int n) { for (int i = 1; i <= n; ++i) co_yield i; }
static int half(int x) { return x / 2; }
int halve(int x) { return half(x); }
int main(int argc, char**) {
  int sum = 0;
  for (Numbers numbers = up_to(argc + 7); numbers.advance();) sum += numbers.handle.promise().value;
  return sum / 2;
})");
  const ProcessResult result = shell("theriac c++ -std=c++20 -O2 -g -Rpass=inline count.cpp && ./a.out");
  EXPECT_EQ(result.status, 18);
  EXPECT_FALSE(mentions(result.errors, "theriac: note")) << result.errors;
  EXPECT_TRUE(mentions(result.errors, "inlined into '_Z5halvei' [-Rpass=inline]")) << result.errors;
  // The frame is on the caller's stack.
  EXPECT_FALSE(mentions(output_of("nm a.out"), "_Znwm"));
}

TEST_F(InsideClang, CallsTheHooksOfEachFunction) {
  write("hooks.c", R"(int depth, deepest;
#define HOOK __attribute__((no_instrument_function, noinline)) void
HOOK __cyg_profile_func_enter(void* f, void* c) { if (++depth > deepest) deepest = depth; }
HOOK __cyg_profile_func_exit(void* f, void* c) { --depth; }
static void inner(void) {}
static void outer(void) { inner(); }
int main(void) { outer(); return deepest; })");
  const ProcessResult result = ours("-O2 -finstrument-functions hooks.c && ./a.out");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(result.status, 3);
}

TEST_F(InsideClang, WarnsOfAPragmaJustWhereClangDoes) {
  write("loops.c", R"(void g(int);
void unrolled(int n) {
#pragma unroll
  for (int i = 0; i < n; ++i) g(i);
}
void distributed(int* restrict a, int* restrict b, int* restrict c, long n) {
#pragma clang loop distribute(enable)
  for (long i = 0; i < n; ++i) { a[i + 1] = a[i] * b[i]; c[i] = b[i] + 1; }
}
void refused(int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; ++i) g(i);
})");
  const std::string arguments = "-O2 -c -gline-tables-only loops.c 2>&1 | grep warning:";
  EXPECT_TRUE(mentions(ours(arguments).output, "loops.c:12:3: warning: loop not vectorized"));
  EXPECT_EQ(ours(arguments).output, theirs(arguments).output);
}

TEST_F(InsideClang, LetsLlvmTryWhatTheBackEndWouldReject) {
  write("checks.c", R"(void bad(void) __attribute__((error("do not")));
void calls(void) { if (CALLS == 1) bad(); }
void assembles(int x) {
  asm("" :: "n"(OPERAND));
  if (CALLS == 2) asm(".error \"do not\"");
  if (CALLS == 3) { volatile char frame[999]; frame[x] = 0; }
})");
  EXPECT_EQ(ours("-O2 -c checks.c -DCALLS=0 -DOPERAND=x-x").errors, "");
  for (const std::string arguments :
       {"-DCALLS=1 -DOPERAND=1", "-DCALLS=0 -DOPERAND=x", "-DCALLS=2 -DOPERAND=1",
        "-DCALLS=3 -DOPERAND=1 -Werror -Wframe-larger-than=99"}) {
    const ProcessResult result = ours("-O2 -c checks.c " + arguments);
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(result.errors.starts_with("theriac: note: theriac cannot ")) << result.errors;
    EXPECT_TRUE(result.errors.ends_with(theirs("-O2 -c checks.c " + arguments).errors)) << result.errors;
  }
}

TEST_F(InsideClang, LeavesEachInstrumentedOrLinkTimeBuildAsClangMakesIt) {
  for (const std::string option : {"-fprofile-generate", "-fprofile-instr-generate", "--coverage",
                                   "-flto=thin", "-flto", "-flto -ffat-lto-objects", "-fsanitize=undefined",
                                   "-fsanitize=local-bounds", "-fsanitize=safe-stack", "-fsanitize=kcfi"}) {
    const std::string arguments = "-O2 -DEXTRA=0 -S -o - twice.c " + option;
    const ProcessResult result = ours(arguments);
    EXPECT_TRUE(mentions(result.errors, "need LLVM's own optimizer")) << option << result.errors;
    EXPECT_EQ(result.output, theirs(arguments).output) << option;
  }
}

TEST_F(InsideClang, TracksAssignmentsOnlyIfLlvmOptimizes) {
  const std::string arguments = "-O2 -g -DEXTRA=0 -S -emit-llvm -o - twice.c";
  EXPECT_FALSE(mentions(ours(arguments).output, "assignment-tracking"));
  EXPECT_TRUE(mentions(ours(arguments + " -fsanitize=undefined").output, "assignment-tracking"));
}

TEST_F(InsideClang, RecordsItsRemarks) {
  EXPECT_EQ(ours("-O2 -DEXTRA=0 -c twice.c -fsave-optimization-record").errors, "");
  EXPECT_TRUE(mentions(contents("twice.opt.yaml"), "inlined into"));
}

}  // namespace
}  // namespace theriac
