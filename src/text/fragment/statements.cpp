#include "text/fragment/statements.h"

#include <algorithm>
#include <optional>

#include "ir/spellings.h"
#include "text/characters.h"

namespace theriac::fragment {
namespace {

// A deeper type is not taken for one, which bounds the cost of trying each bracket of a constant.
constexpr unsigned kMaxTypeDepth = 32;

bool is_any(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, token.text) != 0;
}

Opcode opcode_of(const Token& token) {
  return token.kind == Token::Kind::kWord ? opcode_named(token.text).value_or(Opcode::kNone) : Opcode::kNone;
}

bool is_type_word(const Token& token) {
  const std::string_view word = token.text;
  if (token.kind != Token::Kind::kWord) return false;
  if ((word[0] == 'i' || word[0] == 'b') && word.size() > 1 && std::ranges::all_of(word.substr(1), is_digit))
    return true;
  return is_any(token, {"ptr", "void", "label", "token", "metadata", "x86_amx", "x86_mmx"}) ||
         std::ranges::count(kFloatTypeWords, word) != 0;
}

// Recognizes types without building them.
class TypeSkipper {
 public:
  TypeSkipper(Tokens tokens, size_t start) : tokens_(tokens), at_(start) {}

  // The position after the type, if one begins here.
  std::optional<size_t> run() { return skip_type(0) ? std::optional(at_) : std::nullopt; }

 private:
  bool at(std::string_view spelling) const { return at_ < tokens_.size() && tokens_[at_].is(spelling); }
  bool eat(std::string_view spelling) { return at(spelling) && ++at_ != 0; }

  bool skip_list(std::string_view closing, unsigned depth) {
    if (eat(closing)) return true;
    do {
      if (!(closing == ")" && eat("...")) && !skip_type(depth + 1)) return false;
    } while (eat(","));
    return eat(closing);
  }

  bool skip_base(unsigned depth) {
    if (at_ == tokens_.size() || depth > kMaxTypeDepth) return false;
    const Token& first = tokens_[at_++];
    if (is_type_word(first) || first.kind == Token::Kind::kLocal) return true;
    if (first.is("target") && at("(")) return (at_ = skip_brackets(tokens_, at_)) != 0;
    if (first.is("{")) return skip_list("}", depth);
    if (first.is("<") && eat("{")) return skip_list("}", depth) && eat(">");
    if (!first.is("[") && !first.is("<")) return false;
    if (eat("vscale")) eat("x");
    if (at_ == tokens_.size() || !is_digit(tokens_[at_].text[0])) return false;
    ++at_;
    return eat("x") && skip_type(depth + 1) && eat(first.is("[") ? "]" : ">");
  }

  bool skip_type(unsigned depth) {
    if (!skip_base(depth)) return false;
    for (;;) {
      const size_t start = at_;
      if (eat("addrspace") && at("(")) {
        at_ = skip_brackets(tokens_, at_);
      } else if (!eat("*") && !(eat("(") && skip_list(")", depth))) {
        at_ = start;
        return true;
      }
    }
  }

  Tokens tokens_;
  size_t at_;
};

// Goes through a statement from left to right. A `%name` is a value if a type is waiting for one, and
// otherwise a type.
class MentionFinder {
 public:
  explicit MentionFinder(Statement& statement) : statement_(statement), tokens_(statement.tokens) {}

  void run() {
    size_t at = 0;
    if (tokens_.size() > 1 && tokens_[1].is("=")) {
      statement_.result = tokens_.data();
      at = 2;
    }
    if (statement_.kind == Statement::Kind::kInstruction) {
      if (at + 1 < tokens_.size() && is_any(tokens_[at], {"tail", "musttail", "notail"})) ++at;
      if (at < tokens_.size()) statement_.op = opcode_of(tokens_[at]);
    }
    statement_.lists.push_back({statement_.op});
    while (at < tokens_.size()) at = step(at);
  }

 private:
  struct Level {
    size_t list = 0;
    Tokens waiting;  // the type whose value is still to come
    bool is_square = false;
  };

  std::vector<Operand>& operands() { return statement_.lists[level_.list].operands; }
  bool follows(size_t at, std::string_view spelling) const {
    return at + 1 < tokens_.size() && tokens_[at + 1].is(spelling);
  }
  bool is_in_phi_entry() const {
    return statement_.op == Opcode::kPhi && level_.is_square && outer_.size() == 1;
  }

  size_t step(size_t at) {
    const Token& token = tokens_[at];
    if (token.is("blockaddress")) return skip_brackets(tokens_, at + 1);
    if (token.kind == Token::Kind::kLocal && is_in_phi_entry() && tokens_[at - 1].is(","))
      return add_incoming(at);
    if (token.kind == Token::Kind::kLocal && at > 0 && is_any(tokens_[at - 1], {"within", "from"})) {
      statement_.values.push_back({&token, "token"});
    } else if (token.kind == Token::Kind::kGlobal ||
               (token.kind == Token::Kind::kLocal && !level_.waiting.empty())) {
      add_use(at);
    } else if (token.kind == Token::Kind::kDots || token.kind == Token::Kind::kGap) {
      const bool is_in_list = statement_.lists[level_.list].op == Opcode::kArgument ||
                              (statement_.op == Opcode::kSwitch && level_.is_square);
      statement_.elisions.push_back({at, joined(std::exchange(level_.waiting, {})), is_in_list});
    } else if (const std::optional<size_t> end = level_.waiting.empty() || is_type_word(token)
                                                     ? TypeSkipper(tokens_, at).run()
                                                     : std::nullopt) {
      add_type(tokens_.subspan(at, *end - at));
      return *end;
    } else {
      step_over(at);
    }
    return at + 1;
  }

  void add_type(Tokens type) {
    for (const Token& token : type) {
      if (token.kind == Token::Kind::kLocal) statement_.named_types.push_back(&token);
    }
    operands().push_back({type});
    level_.waiting =
        type[0].is("metadata") || (statement_.op == Opcode::kPhi && outer_.empty()) ? Tokens() : type;
  }

  void note_value(const Token& token) {
    if (!level_.waiting.empty() && !operands().empty() && operands().back().value == nullptr)
      operands().back().value = &token;
  }

  void add_use(size_t at) {
    const Token& token = tokens_[at];
    note_value(token);
    const std::string type = joined(std::exchange(level_.waiting, {}));
    const bool is_callee = outer_.empty() && follows(at, "(");
    if (token.kind == Token::Kind::kGlobal) {
      if (is_callee) statement_.callee = &token;
      statement_.globals.push_back({&token, type});
    } else if (type == "label") {
      statement_.targets.push_back(token.name);
    } else {
      statement_.values.push_back({&token, is_callee ? "ptr" : type});
    }
  }

  size_t add_incoming(size_t at) {
    const bool is_local = !statement_.values.empty() && statement_.values.back().token == &tokens_[at - 2];
    if (is_local) statement_.values.back().incoming_block = tokens_[at].name;
    statement_.incoming.push_back({tokens_[at].name, !is_local});
    return at + 1;
  }

  void step_over(size_t at) {
    const Token& token = tokens_[at];
    if (const Opcode op = opcode_of(token); op != Opcode::kNone && !level_.waiting.empty()) expression_ = op;
    if (is_digit(token.text[0]) && !tokens_[at == 0 ? 0 : at - 1].is("align")) note_value(token);
    if (is_any(token, {"(", "[", "{"})) {
      open(at);
    } else if (is_any(token, {")", "]", "}"}) && !outer_.empty()) {
      level_ = outer_.back();
      outer_.pop_back();
    } else if (is_any(token, {",", "<", "to", "catch", "filter", "global", "constant"})) {
      // These instructions write the type of their two operands only once.
      const bool repeats_type = token.is(",") && outer_.empty() && operands().size() == 1 &&
                                (is_binary(statement_.op) || is_compare(statement_.op));
      level_.waiting = repeats_type ? operands().front().type : Tokens();
      if (repeats_type) operands().push_back({level_.waiting});
    }
  }

  void open(size_t at) {
    const Token& token = tokens_[at];
    const bool takes_arguments = token.is("(") && outer_.empty() && at > 0 &&
                                 tokens_[at - 1].kind != Token::Kind::kWord &&
                                 (is_call_like(statement_.op) || statement_.callee != nullptr);
    const bool is_phi_entry =
        statement_.op == Opcode::kPhi && token.is("[") && outer_.empty() && !operands().empty();
    const Tokens waiting = is_phi_entry ? operands().front().type : Tokens();
    // Only an attribute, as in `ptr byval(%pair) %p`, stands between a type and its value.
    if (!token.is("(") || expression_ != Opcode::kNone) level_.waiting = {};
    outer_.push_back(level_);
    level_ = {statement_.lists.size(), waiting, token.is("[")};
    statement_.lists.push_back(
        {takes_arguments ? Opcode::kArgument : std::exchange(expression_, Opcode::kNone)});
  }

  Statement& statement_;
  Tokens tokens_;
  Level level_;
  std::vector<Level> outer_;
  Opcode expression_ = Opcode::kNone;  // of the constant whose parenthesis comes next
};

class Splitter {
 public:
  explicit Splitter(Tokens tokens) : tokens_(tokens) {}

  std::vector<Statement> run() {
    for (size_t at = 0; at < tokens_.size();) {
      const Kind kind = kind_at(at, true).value_or(Kind::kOther);
      const size_t end = end_of(at, kind);
      statements_.push_back({.kind = kind, .tokens = tokens_.subspan(at, end - at)});
      if (kind == Kind::kInstruction || kind == Kind::kDefine || kind == Kind::kEntity)
        MentionFinder(statements_.back()).run();
      at = end;
    }
    return std::move(statements_);
  }

 private:
  using Kind = Statement::Kind;

  bool has(size_t at, std::string_view spelling) const {
    return at < tokens_.size() && tokens_[at].is(spelling);
  }

  // The kind of statement that begins here, if one does.
  std::optional<Kind> kind_at(size_t at, bool is_after_statement) const {
    const Token& token = tokens_[at];
    if (token.kind == Token::Kind::kLabel) return Kind::kLabel;
    if (token.kind == Token::Kind::kGap || (token.kind == Token::Kind::kDots && is_after_statement))
      return Kind::kGap;
    if (token.is("}")) return Kind::kClose;
    if (token.is("define")) return Kind::kDefine;
    if (has(at + 1, "=") && token.kind == Token::Kind::kLocal)
      return has(at + 2, "type") ? Kind::kEntity : Kind::kInstruction;
    const bool is_named =
        token.kind == Token::Kind::kGlobal || token.kind == Token::Kind::kMetadata || token.text[0] == '$';
    if ((is_named && has(at + 1, "=")) ||
        is_any(token, {"declare", "attributes", "source_filename", "module"}) ||
        (token.is("target") && !has(at + 1, "(")))
      return Kind::kEntity;
    return starts_instruction(at, is_after_statement) ? std::optional(Kind::kInstruction) : std::nullopt;
  }

  bool starts_instruction(size_t at, bool is_after_statement) const {
    const Token& token = tokens_[at];
    if (!is_after_statement &&
        is_any(tokens_[at - 1], {"=", "tail", "musttail", "notail", "atomicrmw", "volatile"}))
      return false;
    if (token.text.starts_with("#dbg_") || is_any(token, {"tail", "musttail", "notail"})) return true;
    const Opcode op = opcode_of(token);
    // An opcode that computes may also begin a constant, and then a parenthesis follows its flags.
    if (is_pure(op))
      return (token.starts_line || is_after_statement) && !has(at + 1, "(") && !has(at + 2, "(") &&
             !has(at + 3, "(");
    return op != Opcode::kNone;
  }

  size_t end_of(size_t start, Kind kind) const {
    if (kind == Kind::kLabel || kind == Kind::kGap || kind == Kind::kClose) return start + 1;
    size_t depth = 0;
    bool has_name = false;
    for (size_t at = start; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      const std::optional<Kind> next = at == start ? std::nullopt : kind_at(at, false);
      // A line that was cut short must not swallow the next ones.
      const bool is_sure = token.starts_line && (has(at + 1, "=") || next == Kind::kDefine ||
                                                 (next == Kind::kLabel && kind != Kind::kEntity));
      if (next && (depth == 0 || is_sure)) return at;
      has_name |= token.kind == Token::Kind::kGlobal;
      if (kind == Kind::kDefine && has_name && depth == 0 && token.is("{")) return at + 1;
      if (is_any(token, {"(", "[", "{"})) ++depth;
      if (is_any(token, {")", "]", "}"}) && depth > 0) --depth;
    }
    return tokens_.size();
  }

  Tokens tokens_;
  std::vector<Statement> statements_;
};

}  // namespace

const OperandList* Statement::arguments() const {
  const auto found = std::ranges::find(lists, Opcode::kArgument, &OperandList::op);
  return found == lists.end() ? nullptr : &*found;
}

std::vector<Statement> split_into_statements(Tokens tokens) { return Splitter(tokens).run(); }

Tokens result_type(Tokens type) {
  const Tokens pointee = type.size() > 1 && type.back().is("*") ? type.first(type.size() - 1) : type;
  for (size_t at = 1; at < pointee.size(); ++at) {
    if (!pointee[at].is("(")) continue;
    const size_t end = skip_brackets(pointee, at);
    if (end == pointee.size() && !is_any(pointee[at - 1], {"addrspace", "target"})) return pointee.first(at);
    at = end - 1;
  }
  return type;
}

}  // namespace theriac::fragment
