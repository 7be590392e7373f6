#include "text/fragment/tokens.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "text/characters.h"
#include "text/read/mistakes.h"

namespace theriac::fragment {
namespace {

using Kind = Token::Kind;
using Spellings = std::initializer_list<std::string_view>;

// A longer remark that speaks of something omitted is just a comment.
constexpr ptrdiff_t kMaxWordsInGap = 6;
constexpr std::string_view kSpaces = " \t\r\f\v";

std::string_view trimmed(std::string_view text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

size_t prefix_length(std::string_view text, Spellings prefixes) {
  const auto* const found =
      std::ranges::find_if(prefixes, [&](std::string_view each) { return text.starts_with(each); });
  return found == prefixes.end() ? 0 : found->size();
}

size_t dots_length(std::string_view text) {
  if (text.starts_with("..")) return std::min(text.find_first_not_of('.'), text.size());
  return prefix_length(text, {"\u2026", "\u22ee", "\u22ef", ". . .", "[...]", "<...>", "[\u2026]"});
}

// Such as `...`, `; ... more code`, `[snip]` and `<12 lines omitted>`.
bool is_gap(std::string_view line) {
  const std::string_view inside = trimmed(line, " \t;/*#-~([{<>}])");
  const bool closes_something = line.ends_with('}') ? !line.starts_with('{') : line.starts_with("...)");
  if (closes_something) return false;
  if (dots_length(inside) != 0) return true;
  if (inside.find_first_of("%@=\":") != std::string_view::npos ||
      std::ranges::count(inside, ' ') >= kMaxWordsInGap)
    return false;
  const auto has = [&](std::string_view word) { return inside.find(word) != std::string_view::npos; };
  return inside == "etc" || inside == "etc." ||
         std::ranges::any_of(
             Spellings{"snip", "SNIP", "omitted", "elided", "skipped", "truncated", "more code"}, has);
}

size_t name_length(std::string_view text) {
  if (text.starts_with('"')) return std::min(text.find('"', 1), text.size() - 1) + 1;
  return std::ranges::find_if(text, [](char c) { return !is_in(c, kNameCharacter); }) - text.begin();
}

std::string_view without_needless_quotes(std::string_view name) {
  const bool is_quoted = name.size() > 2 && name.starts_with('"') && name.ends_with('"');
  return is_quoted && is_plain_name(name.substr(1, name.size() - 2)) ? name.substr(1, name.size() - 2) : name;
}

// The text is the rest of a line, and begins with no space or comment.
Token next_token(std::string_view text) {
  if (const size_t length = dots_length(text)) return {.kind = Kind::kDots, .text = text.substr(0, length)};
  constexpr std::string_view kSigils = "%@!#";
  if (const size_t sigil = kSigils.find(text[0]); sigil != std::string_view::npos) {
    const size_t length = text.starts_with("!\"") ? 0 : name_length(text.substr(1));
    constexpr std::array kKinds = {Kind::kLocal, Kind::kGlobal, Kind::kMetadata, Kind::kHash};
    return {.kind = length == 0 ? Kind::kSign : kKinds[sigil],
            .text = text.substr(0, length + 1),
            .name = without_needless_quotes(text.substr(1, length))};
  }
  const size_t length = name_length(text);
  if (length == 0) return {.text = text.substr(0, 1)};
  if (text.substr(length).starts_with(':'))
    return {.kind = Kind::kLabel,
            .text = text.substr(0, length + 1),
            .name = without_needless_quotes(text.substr(0, length))};
  return {.kind = text[0] == '"' ? Kind::kString : Kind::kWord, .text = text.substr(0, length)};
}

// Until LLVM 9 a numbered block had only a comment for a label.
Token commented_label(std::string_view line) {
  constexpr std::string_view kMarker = "; <label>:";
  if (!line.starts_with(kMarker)) return {};
  const std::string_view rest = line.substr(kMarker.size());
  const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
  if (number.empty()) return {};
  const size_t length =
      kMarker.size() + number.size() + (rest.substr(number.size()).starts_with(':') ? 1 : 0);
  return {.kind = Kind::kLabel, .text = line.substr(0, length), .name = number};
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) {}

  TokenizedText run() {
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      add_line(trimmed(line, kSpaces));
    }
    return std::move(result_);
  }

 private:
  Token placed(Token token) const {
    token.offset = static_cast<uint32_t>(token.text.data() - text_.data());
    return token;
  }

  void add_line(std::string_view line) {
    std::vector<Token>& tokens = result_.tokens;
    const size_t first = tokens.size();
    if (!is_in_comment_ && prefix_length(line, {"julia>", "$ ", kDumpBanner}) != 0)
      return result_.asides.push_back(placed({.text = line}));
    if (const Token whole = is_gap(line) ? Token{.kind = Kind::kGap, .text = line} : commented_label(line);
        !is_in_comment_ && !whole.text.empty()) {
      tokens.push_back(placed(whole));
      line.remove_prefix(whole.text.size());
    }
    while (!(line = trimmed(line, kSpaces)).empty()) line.remove_prefix(add_next(line, first));
    if (tokens.size() > first) tokens[first].starts_line = true;
  }

  // Returns how much of the line it has used.
  size_t add_next(std::string_view line, size_t first_in_line) {
    std::vector<Token>& tokens = result_.tokens;
    if (is_in_comment_ || line.starts_with("/*")) {
      const size_t end = line.find("*/", is_in_comment_ ? 0 : 2);
      is_in_comment_ = end == std::string_view::npos;
      return is_in_comment_ ? line.size() : end + 2;
    }
    if (line.starts_with(';')) {
      constexpr std::string_view kMarker = "preds =";
      const size_t marker = line.find(kMarker);
      if (marker != std::string_view::npos && tokens.size() > first_in_line &&
          tokens.back().kind == Kind::kLabel)
        tokens.back().predecessors = line.substr(marker + kMarker.size());
      return line.size();
    }
    if (prefix_length(line, {"//", "<-", "<=", "<<<", "\u2190"}) != 0) {
      result_.asides.push_back(placed({.text = line}));
      return line.size();
    }
    return tokens.emplace_back(placed(next_token(line))).text.size();
  }

  std::string_view text_;
  TokenizedText result_;
  bool is_in_comment_ = false;
};

}  // namespace

TokenizedText tokenize(std::string_view text) { return Tokenizer(text).run(); }

std::string joined(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text.append(text.empty() ? "" : " ").append(token.text);
  return text;
}

std::optional<uint64_t> number_in(std::string_view name) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc() && end == name.data() + name.size() ? std::optional(number) : std::nullopt;
}

size_t skip_brackets(Tokens tokens, size_t open) {
  size_t depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].is("(") || tokens[at].is("[") || tokens[at].is("{")) ++depth;
    if ((tokens[at].is(")") || tokens[at].is("]") || tokens[at].is("}")) && --depth == 0) return at + 1;
  }
  return tokens.size();
}

}  // namespace theriac::fragment
