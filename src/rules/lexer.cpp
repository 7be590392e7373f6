#include "rules/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "rules/operations.h"

namespace theriac::rules {
namespace {

// Bounds the depth of every recursion over a rule, and the size of a family.
constexpr size_t kMaxTokensPerLine = 400;
constexpr size_t kMaxStatements = 200;
constexpr size_t kMaxMembers = 1000;

constexpr std::string_view kBlanks = " \t\r";

// Longer spellings come before their prefixes.
constexpr auto kPunctuation = std::to_array<std::string_view>(
    {"u>>", "u<=", "u>=", "u<", "u>", "=>", "==", "!=", "<=", ">=", "<<", ">>",
     "&&",  "||",  "/u",  "<",  ">",  "=",  "!",  "~",  "-",  "+",  "*",  "/",
     "%",   "&",   "|",   "^",  "(",  ")",  ",",  ":",  "?",  "[",  "]"});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
}

Token first_token(std::string_view rest, uint32_t offset) {
  const auto word_from = [&](size_t start) {
    return rest.substr(0,
                       std::find_if_not(rest.begin() + start, rest.end(), is_word_character) - rest.begin());
  };
  if (rest[0] == '%' && rest.size() > 1 && is_word_character(rest[1]))
    return {TokenKind::kRegister, word_from(1), offset};
  for (const std::string_view spelling : kPunctuation) {
    if (rest.starts_with(spelling) && (spelling != "/u" || word_from(1) == "/u")) {
      return {TokenKind::kPunctuation, spelling, offset};
    }
  }
  const std::string_view word = word_from(0);
  if (word.empty()) throw InputError(offset, "unexpected character");
  if (!is_digit(word[0])) return {TokenKind::kWord, word, offset};
  return {word.find('.') == std::string_view::npos ? TokenKind::kInteger : TokenKind::kReal, word, offset};
}

Line tokenize(std::string_view text, uint32_t offset) {
  Line line;
  size_t end = 0;
  for (size_t at = 0; (at = text.find_first_not_of(kBlanks, end)) != std::string_view::npos;) {
    line.push_back(first_token(text.substr(at), offset + static_cast<uint32_t>(at)));
    if (line.size() > kMaxTokensPerLine) throw InputError(line.back().offset, "this line is too long");
    end = at + line.back().text.size();
  }
  line.push_back({TokenKind::kEnd, "", offset + static_cast<uint32_t>(end)});
  return line;
}

// `For: A B = a1 b1, a2 b2`
struct Family {
  Line variables;
  std::vector<Line> members;
};

Family parse_family(const Line& line) {
  Family family;
  auto token = line.begin();
  for (; token->kind == TokenKind::kWord; ++token) family.variables.push_back(*token);
  if (family.variables.empty() || token->text != "=")
    throw InputError(token->offset, "expected variables, then '='");
  while (token->kind != TokenKind::kEnd) {
    Line& member = family.members.emplace_back();
    for (++token; token->kind != TokenKind::kEnd && token->text != ","; ++token) member.push_back(*token);
    if (member.size() != family.variables.size())
      throw InputError(token->offset, "expected one token for each variable");
  }
  return family;
}

RuleText substituted(RuleText rule, const Line& variables, const Line& values) {
  const auto substitute = [&](Line& line) {
    for (Token& token : line) {
      const auto variable = std::ranges::find(variables, token.text, &Token::text);
      if (variable == variables.end()) continue;
      const Token& value = values[variable - variables.begin()];
      token = {value.kind, value.text, token.offset};
    }
  };
  substitute(rule.precondition);
  std::ranges::for_each(rule.source, substitute);
  std::ranges::for_each(rule.target, substitute);
  for (const Token& value : values) rule.member.append(rule.member.empty() ? "" : " ").append(value.text);
  return rule;
}

// Collects lines into rules. A rule ends at a header after its target, or at a blank line that a
// further `=>` follows before any header.
class Splitter {
 public:
  std::vector<RuleText> run(std::string_view text) {
    for (size_t start = 0; start < text.size();) {
      const std::string_view line = text.substr(start, text.find('\n', start) - start);
      const std::string_view code = trimmed(line.substr(0, line.find(';')));
      if (!code.empty()) add_line(code, static_cast<uint32_t>(code.data() - text.data()));
      if (trimmed(line).empty() && !rule_.target.empty()) last_paragraph_ = rule_.target.size();
      start += line.size() + 1;
    }
    if (is_open_) finish_rule();
    return std::move(rules_);
  }

 private:
  void add_line(std::string_view code, uint32_t offset) {
    const std::string_view header = code.substr(0, code.find(':') + 1);
    const bool is_header = header == "Name:" || header == "Pre:" || header == "For:";
    if (is_header && is_open_ && (!rule_.source.empty() || (header == "Name:" && !rule_.name.empty())))
      finish_rule();
    if (!std::exchange(is_open_, true)) rule_.offset = offset;
    if (is_header) {
      add_header(header, code.substr(header.size()), offset + static_cast<uint32_t>(header.size()));
    } else if (code == "=>") {
      add_arrow(offset);
    } else {
      std::vector<Line>& side = has_arrow_ ? rule_.target : rule_.source;
      if (side.size() == kMaxStatements) throw InputError(offset, "this rule has too many statements");
      side.push_back(tokenize(code, offset));
    }
  }

  void add_header(std::string_view header, std::string_view rest, uint32_t offset) {
    if (header == "Name:") {
      rule_.name = trimmed(rest);
    } else if (header == "For:") {
      families_.push_back(parse_family(tokenize(rest, offset)));
    } else if (rule_.precondition.empty()) {
      rule_.precondition = tokenize(rest, offset);
    } else {
      throw InputError(offset, "a rule has only one precondition; join them with '&&'");
    }
  }

  void add_arrow(uint32_t offset) {
    if (has_arrow_) {
      if (last_paragraph_ == 0 || last_paragraph_ == rule_.target.size())
        throw InputError(offset, "a rule has only one '=>'");
      std::vector<Line> next(rule_.target.begin() + static_cast<ptrdiff_t>(last_paragraph_),
                             rule_.target.end());
      rule_.target.resize(last_paragraph_);
      finish_rule();
      rule_ = {.offset = next[0][0].offset, .source = std::move(next)};
      is_open_ = true;
    }
    if (rule_.source.empty()) throw InputError(offset, "expected a statement before '=>'");
    has_arrow_ = true;
  }

  // An icmp without a condition ranges over all ten. One in the target follows the source's icmp of the
  // same name, or else the first.
  void add_implicit_families() {
    const size_t first = families_.size();
    for (std::vector<Line>* side : {&rule_.source, &rule_.target}) {
      for (Line& line : *side) {
        if (line.size() < 5 || line[2].text != "icmp" || has_condition(line)) continue;
        Token variable{TokenKind::kWord, line[0].text.substr(1), line[2].offset};
        const bool is_known = std::ranges::any_of(
            families_, [&](const Family& f) { return f.variables[0].text == variable.text; });
        if (!is_known && side == &rule_.target && families_.size() > first) {
          variable.text = families_[first].variables[0].text;
        } else if (!is_known) {
          families_.push_back(all_conditions(variable));
        }
        line.insert(line.begin() + (line[3].text == "samesign" ? 4 : 3), variable);
      }
    }
  }

  // Whether a word that is no type or symbol follows `icmp` and its flag.
  static bool has_condition(const Line& line) {
    const auto word = std::find_if(line.begin() + 3, line.end(),
                                   [](const Token& t) { return t.text != "samesign" && t.text != "?"; });
    if (word->kind != TokenKind::kWord) return false;
    const std::string_view text = word->text;
    const bool is_symbol = text[0] == 'C' && std::all_of(text.begin() + 1, text.end(), is_digit);
    return !is_symbol && !is_type_name(text);
  }

  static Family all_conditions(const Token& variable) {
    Family family{.variables = {variable}};
    for (auto i = static_cast<unsigned>(Predicate::kEq); i <= static_cast<unsigned>(Predicate::kSle); ++i) {
      family.members.push_back({{TokenKind::kWord, predicate_name(Predicate(i)), variable.offset}});
    }
    return family;
  }

  void finish_rule() {
    if (rule_.target.empty()) throw InputError(rule_.offset, "this rule needs a source, '=>' and a target");
    if (rule_.name.empty()) rule_.name = "#" + std::to_string(count_ + 1);
    add_implicit_families();
    std::vector<RuleText> members = {rule_};
    for (const Family& family : families_) {
      if (members.size() * family.members.size() > kMaxMembers)
        throw InputError(rule_.offset, "this family has too many members");
      for (const RuleText& partial : std::exchange(members, {})) {
        for (const Line& values : family.members)
          members.push_back(substituted(partial, family.variables, values));
      }
    }
    rules_.insert(rules_.end(), members.begin(), members.end());
    ++count_;
    rule_ = {};
    families_.clear();
    is_open_ = has_arrow_ = false;
    last_paragraph_ = 0;
  }

  std::vector<RuleText> rules_;
  size_t count_ = 0;
  RuleText rule_;
  std::vector<Family> families_;
  bool is_open_ = false;
  bool has_arrow_ = false;
  size_t last_paragraph_ = 0;  // the statements of the target before the latest blank line
};

}  // namespace

std::vector<RuleText> split_rules(std::string_view text) { return Splitter().run(text); }

}  // namespace theriac::rules
