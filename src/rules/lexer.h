// Splits a rule file into rules, and their lines into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace theriac::rules {

enum class TokenKind : uint8_t { kEnd, kWord, kRegister, kInteger, kReal, kPunctuation };

struct Token {
  TokenKind kind;
  std::string_view text;
  uint32_t offset;
};

// Ends with a token of kind kEnd.
using Line = std::vector<Token>;

// One rule, or one member of a family with its `For:` variables replaced.
struct RuleText {
  std::string name;
  std::string member;
  uint32_t offset = 0;
  Line precondition;  // empty if there is none
  std::vector<Line> source;
  std::vector<Line> target;
};

// Throws InputError.
std::vector<RuleText> split_rules(std::string_view text);

}  // namespace theriac::rules
