// A cursor over IR text. There are no tokens: a parser asks for what may come next, and the cursor
// compares it in place. Between calls the cursor rests on the first character of a token.
//
// It never tests for the end of the text, relying on the zero bytes that follow a SourceFile.
#pragma once

#include <cstdint>
#include <cstring>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"
#include "text/characters.h"

namespace theriac {

// What follows `%`, `@` or `$`, or precedes the colon of a label.
struct Name {
  std::string_view text;  // without quotes and escapes; empty for a number
  uint32_t number = 0;
  uint32_t offset = 0;

  bool is_numbered() const { return text.empty(); }
  // For messages: "'%name'".
  std::string quoted(char sigil) const;
};

class Scanner {
 public:
  explicit Scanner(const SourceFile& source);

  uint32_t offset() const { return static_cast<uint32_t>(at_ - text_.data()); }
  void seek(uint32_t offset) { move_to(text_.data() + offset); }
  bool at_end() const { return offset() >= text_.size(); }
  char peek(size_t ahead = 0) const { return at_[ahead]; }
  const char* position() const { return at_; }
  // Steps over that many characters, then over white space and comments.
  void advance(size_t count) { move_to(at_ + count); }

  // The number in a comment `; <label>:7` just before the cursor, as labels were written until LLVM 9.
  std::optional<uint32_t> commented_label() const;

  bool eat(char punctuation) {
    if (*at_ != punctuation) return false;
    advance(1);
    return true;
  }
  void expect(char punctuation) {
    if (!eat(punctuation)) [[unlikely]]
      fail_expected_token({&punctuation, 1});
  }

  // Keywords. A label of the same spelling is not one.
  bool at(std::string_view keyword) const {
    return std::memcmp(at_, keyword.data(), keyword.size()) == 0 &&
           !is_in(at_[keyword.size()], kContinuesWord);
  }
  bool eat(std::string_view keyword) {
    if (!at(keyword)) return false;
    advance(keyword.size());
    return true;
  }
  void expect(std::string_view keyword) {
    if (!eat(keyword)) [[unlikely]]
      fail_expected_token(keyword);
  }
  // Whatever follows it.
  bool eat_prefix(std::string_view prefix) {
    if (std::memcmp(at_, prefix.data(), prefix.size()) != 0) return false;
    advance(prefix.size());
    return true;
  }
  // The run of name characters at the cursor, which may be empty.
  std::string_view peek_word() const { return word_at(at_); }
  // The same, but empty if it is a label.
  std::string_view peek_keyword() const {
    const std::string_view word = peek_word();
    return at_[word.size()] == ':' ? std::string_view() : word;
  }
  std::string_view read_word(std::string_view what);

  uint64_t read_unsigned(uint64_t limit = UINT64_MAX) {
    const char* end = at_;
    uint64_t value = 0;
    while (is_digit(*end)) value = value * 10 + static_cast<uint64_t>(*end++ - '0');
    if (end == at_ || end - at_ > 18 || value > limit) return read_unusual_unsigned(limit);
    move_to(end);
    return value;
  }
  uint32_t read_unsigned32() { return static_cast<uint32_t>(read_unsigned(UINT32_MAX)); }

  // The inside of a quoted string, as written.
  std::string_view read_raw_string();
  // The same with escapes decoded. The view lasts as long as the scanner.
  std::string_view read_string();

  // At a sigil.
  Name read_name() { return read_name_after(1); }
  // Whether a word, a number or a string is followed by a colon.
  bool at_label() const;
  Name read_label();
  // At the `!` of a name such as `!dbg`.
  std::string_view read_metadata_name();

  // Steps over one token, or over a bracket and all that it encloses.
  void skip_token();
  // At a parenthesis: the text up to and including its partner.
  std::string_view read_bracketed();

  [[noreturn]] void fail(std::string_view message) const { fail_at(offset(), message); }
  [[noreturn]] static void fail_at(uint32_t offset, std::string_view message);
  // At the top level, where no entity begins.
  [[noreturn]] void fail_expected_entity() const;
  // "expected WHAT, found ..."
  [[noreturn]] void fail_expected(std::string_view what) const;

 private:
  static std::string_view word_at(const char* start) {
    const char* end = start;
    while (is_in(*end, kNameCharacter)) ++end;
    return {start, static_cast<size_t>(end - start)};
  }
  void move_to(const char* place) {
    if (*place == ' ') ++place;
    at_ = is_in(*place, kTriviaStart) ? skip_trivia(place) : place;
  }
  Name read_name_after(size_t sigils) {
    // Up to nine digits cannot overflow.
    const char* const start = at_ + sigils;
    const char* end = start;
    uint32_t number = 0;
    while (is_digit(*end)) number = number * 10 + static_cast<uint32_t>(*end++ - '0');
    if (end == start || end - start > 9 || is_in(*end, kNameCharacter)) return read_spelled_name(sigils);
    const Name name{.number = number, .offset = offset()};
    move_to(end);
    return name;
  }

  Name read_spelled_name(size_t sigils);
  const char* skip_trivia(const char* place) const;
  const char* end_of_comment(const char* start) const;
  const char* closing_quote(const char* opening) const;
  const char* end_of_brackets(const char* interesting) const;
  uint64_t read_unusual_unsigned(uint64_t limit);
  std::string_view decoded(std::string_view raw);
  std::string describe_token() const;
  [[noreturn]] void fail_expected_token(std::string_view token) const;
  uint32_t offset_of(const char* place) const { return static_cast<uint32_t>(place - text_.data()); }
  const char* end() const { return text_.data() + text_.size(); }

  std::string_view text_;
  const char* at_;
  std::forward_list<std::string> decoded_;
};

}  // namespace theriac
