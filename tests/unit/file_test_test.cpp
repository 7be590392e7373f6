// The checks that keep `--update` from accepting a wrong output.
#include "support/file_test.h"

#include <gtest/gtest.h>

namespace theriac {
namespace {

constexpr std::string_view kComparesASum = R"(; RUN: opt -passes=instcombine
define i1 @f(i8 %a, i8 %b) {
  %s = add nsw i8 %a, %b
  %r = icmp sgt i8 %s, %a
  ret i1 %r
}
)";

size_t problems_with(std::string_view addition, bool must_fail = false) {
  return run_file_test(std::string(kComparesASum).append(addition), must_fail).problems.size();
}

TEST(FileTests, DemandTheRulesThatTheyName) {
  EXPECT_EQ(problems_with("; FIRES: order_with_own_addend\n"), 0U);
  EXPECT_EQ(problems_with("; FIRES: operate_on_selected_constants\n"), 1U);
}

TEST(FileTests, DemandTheRightExitStatus) {
  EXPECT_EQ(problems_with("", true), 1U);
  EXPECT_EQ(problems_with("not IR\n"), 1U);
}

TEST(FileTests, CountTheChangesThatWereNotProved) {
  EXPECT_EQ(unproved_changes_in("; ERR: validated: 3 proved, 1 up to a bound, 0 wrong, 2 undecided\n"), 2U);
}

}  // namespace
}  // namespace theriac
