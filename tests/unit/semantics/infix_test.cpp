// The infix formulas of `theriac eval`.
#include <gtest/gtest.h>

#include "support/run_theriac.h"

namespace theriac {
namespace {

TEST(Infix, MeansWhatTheInstructionsDo) {
  const std::vector<std::pair<std::string, std::string>> twins = {
      {"ppp * 000", "mul i3 ppp, 000"},
      {"00p+00p", "add i3 00p, 00p"},
      {"00p-1", "sub i3 00p, 1"},
      {"101 + 110", "add i3 5, 6"},
      {"poison * 0", "mul i8 poison, 0"},
      {"i4 7 +nsw 1", "add nsw i4 7, 1"},
      {"(1 + 2) * 00u1", "mul i4 3, 00u1"},
      {"1 + 2 * 0011 << 1 | 1", "i4 15"},
      {"0111 - 2 - 1", "i4 4"},
      {"-7 / 2", "sdiv i8 -7, 2"},
      {"200 /u 2", "i8 100"},
      {"i3 6 / 2", "sdiv i3 6, 2"},
      {"110 /u 011", "udiv i3 6, 3"},
      {"i3 6 % 3", "srem i3 6, 3"},
      {"i3 6 %u 3", "urem i3 6, 3"},
      {"1p0 >> 1", "ashr i3 1p0, 1"},
      {"1p0 u>> 1", "lshr i3 1p0, 1"},
      {"100 < 001", "i1 true"},
      {"100 u< 001", "i1 false"},
      {"~00p & -001", "xor i3 00p, 7"},
      {"00p == 100 ? 01 : 2", "select i1 (icmp eq i3 00p, 4), i2 1, i2 2"},
      {"%x = (freeze i2 poison); %y = 01; %x-%x", "i2 0"},
      {"%x = 01; %y = 00; %x", "i2 1"},
      {"zext i3 (1 + 2) to i4", "i4 3"},
  };
  for (const auto& [formula, instruction] : twins) {
    const ProcessResult result = run_theriac({"eval", formula});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(result.output, run_theriac({"eval", instruction}).output) << formula;
  }
  EXPECT_EQ(run_theriac({"eval", "--semantics=flip", "00p", "+", "00p"}).output, "0pp\n");
}

TEST(Infix, LocatesMistakes) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"00p + 0p", ":1:7: error: an i3 has 3 bits, not 2"},
      {"00p +", ":1:6: error: expected a value"},
      {"00p + 9", ":1:7: error: 9 does not fit in an i3"},
      {"200 / 2", ":1:1: error: 200 is negative in an i8; give it a type, as in `i16 200`"},
      {"5 < 128", ":1:5: error: 128 is negative"},
      {"00p & nsw 1", "and cannot be nsw"},
      {"b2 0p + 1", "this is a b2, not an i2"},
      {"00p + (01 < 00)", "this is an i1, not an i3"},
      {std::string(2000, '~') + "00p", "more than 1000 operators"},
  };
  for (const auto& [formula, message] : mistakes) {
    const ProcessResult result = run_theriac({"eval", formula});
    EXPECT_EQ(result.status, 2) << formula;
    EXPECT_TRUE(mentions(result.errors, message)) << result.errors;
  }
}

}  // namespace
}  // namespace theriac
