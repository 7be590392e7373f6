#include "text/read/scanner.h"

#include <algorithm>
#include <charconv>

#include "text/read/mistakes.h"

namespace theriac {
namespace {

constexpr size_t kMaxShownToken = 40;

}  // namespace

std::string Name::quoted(char sigil) const {
  return std::string("'") + sigil + (is_numbered() ? std::to_string(number) : std::string(text)) + "'";
}

Scanner::Scanner(const SourceFile& source) : text_(source.text()), at_(text_.data()) { advance(0); }

const char* Scanner::skip_trivia(const char* place) const {
  while (is_in(*place, kTriviaStart)) {
    if (*place != ';' && *place != '/') {
      ++place;
    } else if (*place == ';' || place[1] == '*') {
      place = end_of_comment(place);
    } else {
      break;
    }
  }
  return place;
}

const char* Scanner::end_of_comment(const char* start) const {
  if (*start == ';') return text_.data() + std::min(text_.find('\n', offset_of(start)), text_.size());
  const size_t close = text_.find("*/", offset_of(start) + 2);
  if (close == std::string_view::npos) fail_at(offset_of(start), "this comment is never closed");
  return text_.data() + close + 2;
}

const char* Scanner::closing_quote(const char* opening) const {
  const size_t close = text_.find('"', offset_of(opening) + 1);
  if (close == std::string_view::npos) fail_at(offset_of(opening), "this string is never closed");
  return text_.data() + close;
}

std::string_view Scanner::read_word(std::string_view what) {
  const std::string_view word = peek_word();
  if (word.empty()) fail_expected(what);
  advance(word.size());
  return word;
}

uint64_t Scanner::read_unusual_unsigned(uint64_t limit) {
  const bool is_hex = peek() == 'u' && peek(1) == '0' && peek(2) == 'x';
  uint64_t value = 0;
  const auto [last, error] =
      is_hex ? std::from_chars(at_ + 3, end(), value, 16) : std::from_chars(at_, end(), value);
  if (error == std::errc::invalid_argument) fail_expected("an unsigned integer");
  if (error != std::errc() || value > limit)
    fail("this number is above the limit of " + std::to_string(limit));
  move_to(last);
  return value;
}

std::string_view Scanner::read_raw_string() {
  if (peek() != '"') fail_expected("a string");
  const std::string_view inside(at_ + 1, closing_quote(at_));
  advance(inside.size() + 2);
  return inside;
}

std::string_view Scanner::decoded(std::string_view raw) {
  return raw.find('\\') == std::string_view::npos ? raw : decoded_.emplace_front(unescaped(raw));
}

std::string_view Scanner::read_string() { return decoded(read_raw_string()); }

Name Scanner::read_spelled_name(size_t sigils) {
  Name name{.offset = offset()};
  at_ += sigils;
  if (peek() == '"') {
    name.text = read_string();
    if (name.text.find('\0') != std::string_view::npos)
      fail_at(name.offset, "a name cannot hold a zero byte");
    if (name.text.empty()) fail_at(name.offset, "a name cannot be empty");
    return name;
  }
  const std::string_view word = peek_word();
  if (word.empty()) fail_expected("a name");
  if (is_digit(word[0]) && (sigils > 0 || std::ranges::all_of(word, is_digit))) {
    name.number = static_cast<uint32_t>(read_unsigned(UINT32_MAX - 1));
    return name;
  }
  name.text = word;
  advance(word.size());
  return name;
}

bool Scanner::at_label() const {
  if (peek() == '"') return closing_quote(at_)[1] == ':';
  const size_t length = peek_word().size();
  return length > 0 && peek(length) == ':';
}

std::optional<uint32_t> Scanner::commented_label() const {
  constexpr std::string_view kMarker = "; <label>:";
  constexpr size_t kMaxLineLength = 4096;
  std::string_view before = text_.substr(0, offset());
  before = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
  before.remove_prefix(before.size() - std::min(before.size(), kMaxLineLength));
  before.remove_prefix(before.rfind('\n') + 1);
  uint32_t number = 0;
  if (!before.starts_with(kMarker) ||
      std::from_chars(before.data() + kMarker.size(), before.data() + before.size(), number).ec !=
          std::errc() ||
      number == UINT32_MAX)
    return std::nullopt;
  return number;
}

Name Scanner::read_label() {
  const Name name = read_name_after(0);
  expect(':');
  return name;
}

std::string_view Scanner::read_metadata_name() {
  size_t length = 1;
  while (is_in(peek(length), kNameCharacter) || peek(length) == '\\') ++length;
  if (peek() != '!' || length == 1 || is_digit(peek(1))) fail_expected("a metadata name such as '!dbg'");
  const std::string_view name(at_ + 1, length - 1);
  advance(length);
  return name;
}

// `interesting` is the two brackets, then what could hide one. The C library scans 16 bytes at a step.
const char* Scanner::end_of_brackets(const char* interesting) const {
  const char* runaway_string = nullptr;
  const char* place = at_;
  for (size_t depth = 0; (place += std::strcspn(place, interesting)) < end();) {
    if (*place == '"') {
      const char* close = std::find(place + 1, end(), '"');
      if (runaway_string == nullptr && std::find(place, close, '\n') != close) runaway_string = place;
      place = close + 1;
    } else if (*place == ';' || (*place == '/' && place[1] == '*')) {
      place = end_of_comment(place);
    } else {
      depth += static_cast<size_t>(*place == interesting[0]);
      depth -= static_cast<size_t>(*place == interesting[1]);
      ++place;
      if (depth == 0) return place;
    }
  }
  if (runaway_string != nullptr) fail_at(offset_of(runaway_string), "this string is never closed");
  fail(std::string("this '") + peek() + "' is never closed");
}

std::string_view Scanner::read_bracketed() {
  const std::string_view text(at_, peek(1) == ')' ? at_ + 2 : end_of_brackets("()\";/"));
  advance(text.size());
  return text;
}

void Scanner::skip_token() {
  switch (peek()) {
    case '(': return move_to(end_of_brackets("()\";/"));
    case '{': return move_to(end_of_brackets("{}\";/"));
    case '[': return move_to(end_of_brackets("[]\";/"));
    case '"': return move_to(closing_quote(at_) + 1);
    case '%':
    case '@':
    case '!':
    case '#':
    case '^': return advance(1 + word_at(at_ + 1).size());
    default: return advance(at_end() ? 0 : std::max<size_t>(peek_word().size(), 1));
  }
}

void Scanner::fail_at(uint32_t offset, std::string_view message) {
  throw InputError(offset, std::string(message));
}

std::string Scanner::describe_token() const {
  if (at_end()) return "the end of the file";
  if (peek() == '"') return "a string";
  if ((peek() & 0x80) != 0) return "a character outside of ASCII";
  if (!is_in(peek(), kPlainInString) && peek() != '\\') {
    const auto byte = static_cast<uint8_t>(peek());
    return std::string("the byte 0x") + "0123456789ABCDEF"[byte >> 4] + "0123456789ABCDEF"[byte & 15];
  }
  const bool starts_word = is_in(peek(), kNameCharacter) || std::strchr("%@!#", peek()) != nullptr;
  const size_t length = starts_word ? 1 + word_at(at_ + 1).size() : 1;
  return "'" + std::string(at_, std::min(length, kMaxShownToken)) + (length > kMaxShownToken ? "...'" : "'");
}

void Scanner::fail_expected(std::string_view what) const {
  const std::string_view cause = explain_token(text_.substr(std::min<size_t>(offset(), text_.size())), what);
  fail("expected " + std::string(what) + ", found " + describe_token() + (cause.empty() ? "" : "; ") +
       std::string(cause));
}

void Scanner::fail_expected_entity() const {
  const std::string_view cause =
      explain_top_level(text_.substr(std::min<size_t>(offset(), text_.size())), text_);
  if (!cause.empty()) fail(cause);
  fail_expected("a function, a global or another top-level entity");
}

void Scanner::fail_expected_token(std::string_view token) const {
  fail_expected("'" + std::string(token) + "'");
}

}  // namespace theriac
