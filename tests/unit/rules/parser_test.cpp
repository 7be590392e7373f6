#include "rules/parser.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "rules/generator/generator.h"

namespace theriac::rules {
namespace {

std::string complaint(std::string_view text) {
  try {
    Generator().add(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Rules, ExpandsFamiliesAndMissingConditions) {
  EXPECT_EQ(parse_rules("For: OP = add, or\nFor: N = 1, 2, 3\n%r = OP %x, N\n=>\n%r = %x").size(), 6U);
  EXPECT_EQ(parse_rules("%r = icmp %x, %y\n=>\n%r = icmp %x, %y").size(), 10U);
}

TEST(Rules, RejectsMistakes) {
  const auto cases = std::to_array<std::pair<const char*, const char*>>({
      {"%r = add %x, 1\n=>\n%r = %y", "does not appear in the source"},
      {"%r = add %x, 1\n=>\n%s = %x", "the target must define %r"},
      {"%r = and nsw %x, 1\n=>\n%r = %x", "does not apply"},
      {"%r = zext %x\n=>\n%r = %x", "no choice of widths"},
      {"Pre: %x == 1\n%r = add %x, 1\n=>\n%r = %x", "takes only constants"},
      {"%r = add %x, 1", "needs a source, '=>' and a target"},
      {"Name: a\n%r = add %x, 0\n=>\n%r = %x\nName: b\nPre: hasOneUse(%x)\n%r = add %x, 0\n=>\n%r = %x",
       "can never fire"},
      {"Name: a\n%r = add %x, 1\n=>\n%r = xor %r, 0", "cannot use the result that it replaces"},
      {"%r = getelementptr [0 x i8], %p, %n\n=>\n%r = %p", "a positive constant"},
      {"%r = getelementptr ptr, %p, %n\n=>\n%r = %p", "is not fixed"},
      {"%r = getelementptr i8, %p, %i, %j\n=>\n%r = %p", "for each index"},
      {"Name: a\n%r = getelementptr %p, 0\n=>\n%r = %p", "name the type of the elements"},
      {"%r = add %x, %y\n=>\n%r = phi %x, %y", "only if the source has one"},
      {"Name: a\n%a = phi %x, %y\n%r = phi %a, %x\n=>\n%r = %x", "a phi that feeds a phi"},
      {"Name: a\n%a = udiv %x, %y\n%r = phi %a, 0\n=>\n%r = %x", "a division that feeds a phi"},
      {"Name: a\n%r = phi %x, %y\n=>\n%a = add %x, 0\n%r = phi %a, %y", "an instruction that feeds a phi"},
  });
  for (const auto& [text, message] : cases)
    EXPECT_NE(complaint(text).find(message), std::string::npos) << text << "\n" << complaint(text);
}

}  // namespace
}  // namespace theriac::rules
