// Where the passes draw the line between what pays and what does not.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/run_theriac.h"

namespace theriac {
namespace {

// The callee is too large for a call outside a loop.
bool inlines_in_loop_of(int blocks) {
  std::string text = "define void @callee(ptr %p) {\n";
  for (int i = 0; i < 100; ++i) text += "store volatile i8 0, ptr %p\n";
  text += "ret void\n}\ndeclare i1 @more()\ndefine void @caller(ptr %p) {\nbr label %b1\n";
  for (int i = 1; i < blocks; ++i)
    text += fmt::format("b{0}:\n%c{0} = call i1 @more()\nbr i1 %c{0}, label %b{1}, label %end\n", i, i + 1);
  text += fmt::format("b{}:\ncall void @callee(ptr %p)\nbr label %b1\nend:\nret void\n}}\n", blocks);
  return mentions(run_theriac({"opt", "-O2", "-pass-remarks=inline"}, text).errors, "'callee' inlined");
}

TEST(Profit, OnlyATightLoopTakesALargerCallee) {
  EXPECT_TRUE(inlines_in_loop_of(16));
  EXPECT_FALSE(inlines_in_loop_of(17));
}

// The least trip count at which the vector loop is entered, if the store may hit each of the invariant loads.
int vector_threshold(int loads) {
  std::string text = R"(target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum0 = add i64 %i, 7
)";
  for (int i = 0; i < loads; ++i)
    text += fmt::format(
        "%p{0} = getelementptr i64, ptr %from, i64 {0}\n%x{0} = load i64, ptr %p{0}\n"
        "%sum{1} = xor i64 %sum{0}, %x{0}\n",
        i, i + 1);
  text += fmt::format(R"(%q = getelementptr i64, ptr %to, i64 %i
  store i64 %sum{}, ptr %q
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}})",
                      loads);
  const std::string output = run_theriac({"opt", "-passes=loop-vectorize"}, text).output;
  return std::stoi(output.substr(output.find(", ", output.find("icmp ult")) + 2));
}

TEST(Profit, ManyChecksAtRunTimeNeedMoreIterations) { EXPECT_GT(vector_threshold(6), vector_threshold(0)); }

}  // namespace
}  // namespace theriac
