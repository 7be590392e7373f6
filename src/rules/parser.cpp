#include "rules/parser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/float.h"
#include "base/strings.h"
#include "rules/lexer.h"
#include "rules/operations.h"
#include "rules/typing.h"

namespace theriac::rules {
namespace {

constexpr int kComparisonLevel = 3;
constexpr auto kElementSizes = std::to_array<std::pair<std::string_view, int64_t>>(
    {{"i8", 1}, {"i16", 2}, {"i32", 4}, {"i64", 8}, {"i128", 16}, {"half", 2}, {"float", 4}, {"double", 8}});

// How tightly a binary operator binds, or zero for any other token.
int binding_level(const Token& token) {
  constexpr auto kLevels =
      std::to_array<std::string_view>({" || ", " && ", " == != < <= > >= u< u<= u> u>= ", " | ", " ^ ", " & ",
                                       " << >> u>> ", " + - ", " * / % /u %u "});
  const std::string spaced = " " + std::string(token.text) + " ";
  for (size_t level = 0; level < kLevels.size(); ++level) {
    if (kLevels[level].find(spaced) != std::string_view::npos) return static_cast<int>(level) + 1;
  }
  return 0;
}

bool is_numbered(std::string_view word, char letter) {
  return word.starts_with(letter) && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

class Parser {
 public:
  Rule parse(const RuleText& text) {
    rule_ = {.name = text.name, .member = text.member, .offset = text.offset};
    parse_side(text.source, rule_.source);
    rule_.source_end = static_cast<NodeIndex>(rule_.nodes.size());
    in_source_ = false;
    if (!text.precondition.empty()) {
      next_ = text.precondition.data();
      rule_.precondition = condition(expression());
      expect_end();
    }
    parse_side(text.target, rule_.target);
    const Node& last = rule_[rule_.source.back()];
    if (last.is_computed() && !last.name.empty() && !rule_.root()) {
      throw InputError(rule_.offset, "the target must define " + last.name + ", the result of the source");
    }
    // A register whose one use is in the source may change its value, because nothing else sees it.
    for (const NodeIndex n : private_registers(rule_))
      std::erase_if(rule_.replacements, [&](const Replacement& r) { return r.source == n; });
    return std::move(rule_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw InputError(next_->offset, message); }

  bool accept(std::string_view text) {
    if (next_->text != text) return false;
    ++next_;
    return true;
  }
  void expect(std::string_view text) {
    if (!accept(text)) fail("expected " + quoted(text));
  }
  void expect_end() const {
    if (next_->kind != TokenKind::kEnd) fail("expected the end of the line");
  }

  NodeIndex add(Node node) {
    rule_.nodes.push_back(std::move(node));
    return static_cast<NodeIndex>(rule_.nodes.size() - 1);
  }

  // Statements.

  void parse_side(const std::vector<Line>& lines, std::vector<NodeIndex>& statements) {
    for (const Line& line : lines) {
      next_ = line.data();
      if (!accept("skip"))
        statements.push_back(next_->kind == TokenKind::kRegister ? definition() : add(effect()));
      expect_end();
    }
    if (in_source_ && statements.empty()) throw InputError(rule_.offset, "the source of this rule is empty");
    for (const NodeIndex statement : statements) {
      for (const std::string& label : rule_[statement].labels) {
        const auto is_label = [&](const Node& n) { return n.kind == NodeKind::kLabel && n.name == label; };
        if (std::ranges::none_of(rule_.nodes, is_label))
          throw InputError(rule_[statement].offset, "there is no label " + quoted(label));
      }
    }
  }

  NodeIndex definition() {
    const Token name = *next_++;
    expect("=");
    Node node = right_side();
    node.name = name.text;
    node.offset = name.offset;
    const NodeIndex index = add(std::move(node));
    const auto [entry, is_new] = names_.try_emplace(name.text, index);
    if (is_new) return index;
    const NodeIndex earlier = std::exchange(entry->second, index);
    if (rule_[earlier].kind == NodeKind::kInput)
      throw InputError(name.offset, quoted(name.text) + " is defined after its use as an input");
    if (in_source_ || earlier >= rule_.source_end)
      throw InputError(name.offset, quoted(name.text) + " is defined twice");
    rule_.replacements.push_back({earlier, index});
    return index;
  }

  Node effect() {
    Node node{.kind = NodeKind::kInstruction, .offset = next_->offset};
    if (accept("store")) {
      node.op = Opcode::kStore;
      operands(node, 2);
      alignment(node);
    } else if (accept("ret")) {
      node.op = Opcode::kRet;
      operands(node, 1);
    } else if (accept("unreachable")) {
      node.op = Opcode::kUnreachable;
    } else if (accept("br")) {
      branch(node);
    } else if (next_->kind == TokenKind::kWord && next_[1].text == ":") {
      node.kind = NodeKind::kLabel;
      node.name = next_->text;
      next_ += 2;
    } else {
      fail("expected a statement");
    }
    return node;
  }

  void branch(Node& node) {
    node.op = Opcode::kBr;
    if (next_->text != "label") operands(node, 1);
    for (size_t i = 0; i <= node.operands.size(); ++i) {
      if (!node.operands.empty()) expect(",");
      expect("label");
      if (next_->kind != TokenKind::kRegister) fail("expected a label");
      node.labels.emplace_back((next_++)->text.substr(1));
    }
  }

  Node right_side() {
    Node node{.kind = NodeKind::kInstruction};
    if (accept("ZExtOrTrunc")) {
      node.kind = NodeKind::kResize;
      conversion(node);
    } else if (const std::optional<OperationInfo> operation = operation_here()) {
      ++next_;
      node.op = operation->op;
      node.intrinsic = operation->intrinsic;
      flags(node, operation->allowed_flags);
      instruction(node, operation->arity);
    } else {
      node.kind = NodeKind::kCopy;
      operands(node, 1);
    }
    return node;
  }

  // `zext(C)` calls a constant function, while `zext (C)` is an instruction.
  std::optional<OperationInfo> operation_here() const {
    if (next_->kind != TokenKind::kWord) return std::nullopt;
    const bool is_call = next_[1].text == "(" && next_[1].offset == next_->offset + next_->text.size();
    return is_call && is_builtin_name(next_->text) ? std::nullopt : operation_named(next_->text);
  }

  void instruction(Node& node, unsigned arity) {
    if (is_cast(node.op)) return conversion(node);
    const bool names_element = next_->text == "[" || (is_type_name(next_->text) && next_[1].text == ",");
    if (node.op == Opcode::kGetElementPtr && names_element) return step(node);
    if (node.op == Opcode::kPhi) note_phi();
    if (is_compare(node.op)) node.predicate = predicate(node.op);
    if (node.op == Opcode::kAlloca) {
      node.written_pointee = type();
      if (next_->text == "," && next_[1].text != "align" && accept(",")) operands(node, 1);
    } else {
      operands(node, arity);
    }
    if (node.op == Opcode::kExtractValue) {
      expect(",");
      node.integer = integer();
    }
    while (node.op == Opcode::kGetElementPtr && accept(",")) operands(node, 1);
    if (node.op == Opcode::kAlloca || node.op == Opcode::kLoad) alignment(node);
  }

  // `getelementptr i32, %p, %i` or `getelementptr [C x i8], %p, %i`.
  void step(Node& node) {
    const NodeIndex stride = element_size();
    expect(",");
    operands(node, 2);
    if (next_->text == ",") fail("write a getelementptr for each index");
    node.operands.push_back(stride);
    node.is_step = true;
  }

  NodeIndex element_size() {
    const uint32_t offset = next_->offset;
    if (accept("[")) {
      const NodeIndex count = value(expression());
      const NodeKind kind = rule_[count].kind;
      const bool is_size = kind == NodeKind::kSymbol || kind == NodeKind::kBuiltin ||
                           (kind == NodeKind::kInteger && rule_[count].integer > 0);
      if (!is_size) throw InputError(offset, "the length of an array is a positive constant");
      for (const std::string_view word : {"x", "i8", "]"}) expect(word);
      return count;
    }
    for (const auto& [name, size] : kElementSizes) {
      if (accept(name)) return add({.kind = NodeKind::kInteger, .offset = offset, .integer = size});
    }
    fail("the size of this type is not fixed; write an array of bytes, like [C x i8]");
  }

  void note_phi() {
    if (rule_.edge) return;
    if (!in_source_)
      throw InputError(next_[-1].offset, "the target can have a phi only if the source has one");
    rule_.edge = add(
        {.kind = NodeKind::kSymbol, .offset = next_->offset, .name = "$first_edge", .written_type = "i1 "});
  }

  void conversion(Node& node) {
    operands(node, 1);
    if (!accept("to")) return;
    if (!is_type_name(next_->text)) fail("expected a type");
    written_type(node, type());
  }

  void flags(Node& node, Flags allowed) {
    while (const std::optional<Flags> flag = flag_named(next_->text)) {
      if (!has(allowed, *flag)) fail(quoted(next_->text) + " does not apply to this operation");
      const Token& word = *next_++;
      if (!accept("?")) {
        node.flags |= *flag;
        continue;
      }
      node.optional_flags |= *flag;
      if (in_source_) optional_flags_ |= *flag;
      if (!has(optional_flags_, *flag)) throw InputError(word.offset, "the source has no such optional flag");
    }
  }

  Predicate predicate(Opcode compare) {
    const Token& word = *next_;
    if (const std::optional<Predicate> named = predicate_named(compare, word.text)) {
      ++next_;
      return *named;
    }
    const bool changes_sign = compare == Opcode::kICmp && (word.text == "signed" || word.text == "unsigned");
    if (!changes_sign && word.text != "inverse" && word.text != "swapped") fail("expected a condition");
    ++next_;
    expect("(");
    const Predicate inner = predicate(compare);
    expect(")");
    if (!changes_sign) return word.text == "inverse" ? inverse(inner) : swapped(inner);
    return is_signed(inner) == (word.text == "signed") ? inner : with_other_signedness(inner);
  }

  void alignment(Node& node) {
    if (!accept(",")) return;
    expect("align");
    node.integer = integer();
    if (!std::has_single_bit(static_cast<uint64_t>(node.integer)))
      throw InputError(next_[-1].offset, "an alignment is a power of two");
  }

  // Types and operands.

  // Empty if no type is written here.
  std::string type() {
    if (!is_type_name(next_->text)) return "";
    std::string text((next_++)->text);
    while (accept("*")) text += '*';
    return text;
  }

  // A value may be given its type several times; they are kept apart by blanks.
  static void written_type(Node& node, std::string text) {
    if (text.ends_with('*')) {
      text.pop_back();
      node.written_pointee = text.ends_with('*') ? "ptr" : text;
      text = "ptr";
    }
    if (!text.empty()) node.written_type += text + ' ';
  }

  void operands(Node& node, unsigned count) {
    for (unsigned i = 0; i < count; ++i) {
      if (i > 0) expect(",");
      const std::string written = type();
      const NodeIndex operand = value(expression());
      written_type(rule_.nodes[operand], written);
      node.operands.push_back(operand);
    }
  }

  // Expressions.

  bool is_condition(NodeIndex index) const {
    return rule_[index].kind == NodeKind::kBuiltin && info(rule_[index].builtin).is_condition();
  }
  NodeIndex value(NodeIndex index) const {
    if (is_condition(index)) throw InputError(rule_[index].offset, "expected a value, not a condition");
    return index;
  }
  NodeIndex condition(NodeIndex index) const {
    if (!is_condition(index) && rule_[index].kind != NodeKind::kBoolean)
      throw InputError(next_[-1].offset, "expected a condition");
    return index;
  }

  NodeIndex expression(int min_level = 1) {
    NodeIndex left = unary();
    for (int level = 0; (level = binding_level(*next_)) >= min_level;) {
      const Token& name = *next_++;
      const NodeIndex right = expression(level + 1);
      left = apply(name, {left, right});
    }
    return left;
  }

  NodeIndex unary() {
    const Token& token = *next_;
    if (accept("!")) return apply(token, {expression(kComparisonLevel)});
    if (accept("~")) return apply(token, {unary()});
    if (accept("(")) {
      const NodeIndex inner = expression();
      expect(")");
      return inner;
    }
    const bool is_negated = accept("-");
    if (next_->kind == TokenKind::kInteger || next_->kind == TokenKind::kReal) return number(is_negated);
    return is_negated ? apply(token, {unary()}) : primary();
  }

  int64_t integer() {
    const bool is_hex = next_->text.starts_with("0x");
    const std::string_view digits = next_->text.substr(is_hex ? 2 : 0);
    int64_t result = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), result, is_hex ? 16 : 10);
    if (error != std::errc() || end != digits.end()) fail("expected an integer below 2^63");
    ++next_;
    return result;
  }

  NodeIndex number(bool is_negated) {
    const uint32_t offset = next_->offset;
    if (next_->kind == TokenKind::kInteger) {
      return add(
          {.kind = NodeKind::kInteger, .offset = offset, .integer = is_negated ? -integer() : integer()});
    }
    const std::optional<uint64_t> bits = parse_decimal_double(next_->text);
    if (!bits) fail("expected a number");
    ++next_;
    const auto real = std::bit_cast<double>(*bits);
    return add({.kind = NodeKind::kReal, .offset = offset, .real = is_negated ? -real : real});
  }

  NodeIndex primary() {
    const Token& token = *next_;
    if (token.kind == TokenKind::kRegister) return named(NodeKind::kInput);
    if (is_numbered(token.text, 'C')) return named(NodeKind::kSymbol);
    if (accept("true") || accept("false")) {
      return add(
          {.kind = NodeKind::kBoolean, .offset = token.offset, .integer = token.text == "true" ? 1 : 0});
    }
    if (accept("null")) return add({.kind = NodeKind::kNull, .offset = token.offset});
    if (accept("undef")) return add({.kind = NodeKind::kUndef, .offset = token.offset});
    if (accept("poison")) return add({.kind = NodeKind::kPoison, .offset = token.offset});
    if (token.kind != TokenKind::kWord) fail("expected a value");
    if (!is_builtin_name(token.text)) fail("unknown name " + quoted(token.text));
    ++next_;
    expect("(");
    std::vector<NodeIndex> arguments = {expression()};
    while (accept(",")) arguments.push_back(expression());
    expect(")");
    return apply(token, std::move(arguments));
  }

  NodeIndex named(NodeKind kind) {
    if (!names_.contains(next_->text)) {
      if (!in_source_) fail(quoted(next_->text) + " does not appear in the source");
      names_[next_->text] = add({.kind = kind, .offset = next_->offset, .name = std::string(next_->text)});
    }
    return names_[(next_++)->text];
  }

  NodeIndex apply(const Token& name, std::vector<NodeIndex> arguments) {
    const std::optional<Builtin> builtin = builtin_named(name.text, arguments.size());
    if (!builtin) throw InputError(name.offset, "wrong number of arguments for " + quoted(name.text));
    const BuiltinInfo& row = info(*builtin);
    for (const NodeIndex argument : arguments) {
      const Node& node = rule_[row.signature == Signature::kLogic ? condition(argument) : value(argument)];
      const bool is_number =
          node.is_constant() && node.kind != NodeKind::kUndef && node.kind != NodeKind::kPoison;
      if (row.reach == Reach::kConstants && !is_number)
        throw InputError(name.offset, quoted(name.text) + " takes only constants");
    }
    return add({.kind = NodeKind::kBuiltin,
                .offset = name.offset,
                .operands = std::move(arguments),
                .builtin = *builtin});
  }

  Rule rule_;
  const Token* next_ = nullptr;
  std::map<std::string_view, NodeIndex> names_;
  bool in_source_ = true;
  Flags optional_flags_{};
};

}  // namespace

std::vector<Rule> parse_rules(std::string_view text) {
  std::vector<Rule> rules;
  for (const RuleText& rule : split_rules(text)) {
    rules.push_back(Parser().parse(rule));
    check_types(rules.back());
  }
  return rules;
}

}  // namespace theriac::rules
