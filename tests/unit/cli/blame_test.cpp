#include <gtest/gtest.h>

#include "support/scratch_folder.h"

namespace theriac {
namespace {

constexpr std::string_view kMixingProgram = R"(#include <stdio.h>
#include <stdlib.h>
__attribute__((noinline)) int mix(const int* a, int n, int k) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i] > 2 ? (a[i] * 3) ^ k : a[i] + 1;
  return s;
}
int main(int argc, char** argv) {
  int a[] = {1, 2, 3, 4, 5};
  printf("%d\n", mix(a, atoi(argv[1]), argc + 5));
}
)";

// It takes `xor` for `or`.
constexpr std::string_view kFaultyPlugin = R"(#include <string.h>
#include <theriac.h>
static theriac_status run(theriac_value function, void* data) {
  theriac_block* blocks;
  theriac_blocks(function, &blocks);
  for (int i = 0; blocks[i]; ++i) {
    theriac_value *all, *operands, other;
    const char* opcode;
    theriac_instructions(blocks[i], &all);
    for (int j = 0; all[j]; ++j) {
      if (theriac_opcode(all[j], &opcode) || strcmp(opcode, "xor")) continue;
      theriac_operands(all[j], &operands);
      theriac_insert(all[j], "or", NULL, operands, 2, &other);
      theriac_replace(all[j], other);
    }
  }
  return 0;
}
theriac_status theriac_plugin(theriac_registry registry) {
  return theriac_add_pass(registry, &(theriac_pass){.name = "faulty", .on_function = run});
}
)";

// LLVM's opt, in which the step of `bdce` on @mix has the same fault.
constexpr std::string_view kFaultyOpt = R"(#!/bin/sh
input=$(cat)
printf '%s\n' "$input" | "$REAL_OPT" "$@" > out.ll 2> log || exit 1
cat log >&2
if grep -q 'BISECT: running pass .* bdce on mix' log || [ "$1" = -passes=bdce ]; then
  sed 's/ = xor / = or /' out.ll
else
  cat out.ll
fi
)";

class Blame : public ScratchFolder {
 protected:
  void SetUp() override {
    if (!find_llvm_tool("clang") || !find_llvm_tool("opt")) GTEST_SKIP() << "this needs clang and opt";
    write("mix.c", kMixingProgram);
  }

  ProcessResult with_plugin(const std::string& arguments) {
    write("faulty.c", kFaultyPlugin);
    output_of(*find_llvm_tool("clang") + " -shared -fPIC -I $root/include faulty.c -o faulty.so");
    return shell("$0 blame --plugin=./faulty.so -passes=sroa,simplifycfg,faulty,simplify mix.c -- " +
                 arguments);
  }

  void expect_small_wrong_pair() {
    const std::string pair = contents("blame.ll");
    EXPECT_TRUE(mentions(pair, " xor ") && mentions(pair, " or ") && !mentions(pair, " load ") &&
                !mentions(pair, "!dbg"))
        << pair;
    EXPECT_EQ(shell("$0 prove blame.ll").status, 1);
  }
};

TEST_F(Blame, ShowsTheProgramsOwnUndefinedBehavior) {
  const ProcessResult run = shell("$0 blame mix.c -- 6");
  EXPECT_EQ(run.status, 99);
  EXPECT_TRUE(mentions(run.output, "to blame: the program") && mentions(run.output, "out-of-bounds read"))
      << run.output;
}

TEST_F(Blame, AcquitsRightPasses) {
  const ProcessResult run = shell("$0 blame -passes=sroa,simplify mix.c -- 5");
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(mentions(run.output, "nothing to blame")) << run.output << run.errors;
}

// The prover cannot follow an array of variable length, so only further runs can acquit the pass.
TEST_F(Blame, DoesNotBlameAPassForAnAddress) {
  write("where.c", R"(#include <stdio.h>
int main(int count, char** words) {
  int row[count];
  printf("%p\n", (void*)row);
})");
  const ProcessResult run = shell("$0 blame -passes=sroa where.c");
  EXPECT_EQ(run.status, 2);
  EXPECT_TRUE(mentions(run.output, "depends on an address")) << run.output << run.errors;
}

// Trials alone leave the change undecided.
TEST_F(Blame, DoesNotBlameAPassForALibertyThatTheProgramGives) {
  const auto expect_excuse = [&](const std::string& instruction, const std::string& words) {
    write("free.ll", R"(define i32 @main() {
  %near = fadd double 1.0, 0x3E10000000000000
  %far = fsub double 1.0, 0x3E10000000000000
  )" + instruction + R"(
  %status = zext i1 %r to i32
  ret i32 %status
})");
    const ProcessResult run = shell("$0 blame --llvm -passes=instcombine --only-trials free.ll");
    EXPECT_EQ(run.status, 2);
    EXPECT_TRUE(mentions(run.output, words)) << run.output << run.errors;
  };
  if (!find_llvm_tool("opt", kDefaultLlvm)) GTEST_SKIP() << "LLVM's opt is not installed";
  expect_excuse("%r = call i1 @llvm.is.constant.f64(double %near)", "calls of @llvm.is.constant");
  expect_excuse(R"(%sum = call double @llvm.fmuladd.f64(double %near, double %far, double -1.0)
  %r = fcmp one double %sum, 0.0)",
                "did not check the fused result");
}

TEST_F(Blame, FindsThePassThatAltersTheOutput) {
  const ProcessResult run = with_plugin("5");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(mentions(run.output, "to blame: faulty on mix") &&
              mentions(run.output, "line 1 of the output was"))
      << run.output << run.errors;
  expect_small_wrong_pair();
}

TEST_F(Blame, FindsAWrongPassThatTheRunDoesNotShow) {
  const ProcessResult run = with_plugin("2");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(mentions(run.output, "to blame: faulty on mix") && mentions(run.output, "the prover refutes"))
      << run.output << run.errors;
  expect_small_wrong_pair();
}

TEST_F(Blame, FollowsLlvm) {
  if (!find_llvm_tool("opt", kDefaultLlvm)) GTEST_SKIP() << "older versions list their steps by other names";
  write("opt", kFaultyOpt);
  const ProcessResult run =
      shell("chmod +x opt && REAL_OPT=" + *find_llvm_tool("opt") + " $0 blame --opt=./opt -O1 mix.c -- 5");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(mentions(run.output, "to blame: bdce on mix")) << run.output << run.errors;
  expect_small_wrong_pair();
}

// The function is internal, and its one caller hides the fault.
TEST_F(Blame, FindsAWrongPassOfLlvmThatTheRunDoesNotShow) {
  if (!find_llvm_tool("opt", kDefaultLlvm)) GTEST_SKIP() << "older versions list their steps by other names";
  write("quiet.c",
        R"(static __attribute__((noinline)) int mix(int a, int k) { return a > 99 ? (a * 3) ^ k : a; }
int main(int count, char** words) { return mix(count & 7, count) - 1; })");
  write("opt", R"(#!/bin/sh
"$REAL_OPT" "$@" > out.ll 2> log || exit 1
awk '/^BISECT: running pass .* sroa on mix/ { late = 1 } late { sub(/ = xor /, " = or ") } 1' log >&2
if grep -q 'BISECT: running pass .* sroa on mix' log || [ "$1" = -passes=sroa ]; then
  sed 's/ = xor / = or /' out.ll
else
  cat out.ll
fi
)");
  const ProcessResult run = shell("chmod +x opt && REAL_OPT=" + *find_llvm_tool("opt") +
                                  " $0 blame --opt=./opt -passes=sroa,simplifycfg quiet.c");
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(mentions(run.output, "to blame: sroa on mix") && mentions(run.output, "the prover refutes"))
      << run.output << run.errors;
  expect_small_wrong_pair();
}

TEST_F(Blame, RefusesToOverwriteItsInput) {
  EXPECT_EQ(shell("$0 blame -o mix.c mix.c").status, 2);
  EXPECT_EQ(contents("mix.c"), kMixingProgram);
}

}  // namespace
}  // namespace theriac
