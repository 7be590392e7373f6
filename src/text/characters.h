// The classes of characters in IR text, and its string escapes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace theriac {

enum CharacterClass : uint8_t {
  kNameCharacter = 1 << 0,  // may stand in a name without quotes
  kTriviaStart = 1 << 1,    // white space, or perhaps the start of a comment
  kContinuesWord = 1 << 2,  // a name character, or the colon that makes a word a label
  kPlainInString = 1 << 3,  // needs no escape between quotes
};

inline constexpr std::array<uint8_t, 256> kCharacterClasses = [] {
  std::array<uint8_t, 256> classes{};
  const auto mark = [&](std::string_view characters, unsigned bits) {
    for (const char c : characters) classes[static_cast<uint8_t>(c)] |= bits;
  };
  mark("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._", kNameCharacter | kContinuesWord);
  mark(":", kContinuesWord);
  mark(" \t\r\n\f\v;/", kTriviaStart);
  for (unsigned c = ' '; c <= '~'; ++c) classes[c] |= c == '"' || c == '\\' ? 0 : kPlainInString;
  return classes;
}();

constexpr bool is_in(char c, CharacterClass wanted) {
  return (kCharacterClasses[static_cast<uint8_t>(c)] & wanted) != 0;
}
constexpr bool is_digit(char c) { return static_cast<unsigned>(c - '0') < 10; }
constexpr bool is_letter(char c) { return static_cast<unsigned>((c | 0x20) - 'a') < 26; }
// The value of a hexadecimal digit, or -1.
constexpr int hex_value(char c) {
  if (is_digit(c)) return c - '0';
  return static_cast<unsigned>((c | 0x20) - 'a') < 6 ? (c | 0x20) - 'a' + 10 : -1;
}

// The bytes that the inside of a quoted string stands for.
std::string unescaped(std::string_view text);
// The reverse: each byte that is not in the class becomes a backslash and two digits.
std::string escaped(std::string_view bytes, CharacterClass plain);
// Whether a name can follow its sigil without quotes.
bool is_plain_name(std::string_view name);

}  // namespace theriac
