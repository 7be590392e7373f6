#include "calculator/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <string>

#include "base/error.h"

namespace theriac::calculator {
namespace {

using semantics::LaneType;

constexpr uint32_t kMaxWidth = 256;
constexpr unsigned kMaxNesting = 100;
constexpr unsigned kMaxOperators = 1000;
// The width of a formula in which nothing has one, such as `poison * 0`.
constexpr uint32_t kDefaultWidth = 8;
constexpr std::string_view kExpectedValue = "a value: bits like 01p, a number, poison, undef or %name";

constexpr std::array<std::pair<std::string_view, Flags>, 6> kFlagWords = {{{"nuw", Flags::kNuw},
                                                                           {"nsw", Flags::kNsw},
                                                                           {"exact", Flags::kExact},
                                                                           {"disjoint", Flags::kDisjoint},
                                                                           {"nneg", Flags::kNonNeg},
                                                                           {"samesign", Flags::kSameSign}}};

bool is_supported(Opcode op) {
  using enum Opcode;
  return is_integer_binary(op) || op == kTrunc || op == kZExt || op == kSExt || op == kICmp ||
         op == kBitCast || op == kSelect || op == kFreeze || op == kBr || op == kRet;
}

struct ScalarType {
  friend bool operator==(ScalarType, ScalarType) = default;
  std::string name() const { return fmt::format("{}{}", is_byte ? 'b' : 'i', width); }
  std::string with_article() const { return (is_byte ? "a " : "an ") + name(); }

  uint32_t width = 0;
  bool is_byte = false;
};

struct InfixOperator {
  std::string_view spelling;
  unsigned precedence;
  Opcode op;
  Predicate predicate{};
};

// With C's precedences. As in the rules, an operator is signed unless it has a `u`. A spelling comes before
// those that it begins with.
constexpr auto kInfixOperators = std::to_array<InfixOperator>({
    {"*", 8, Opcode::kMul},
    {"/u ", 8, Opcode::kUDiv},
    {"%u ", 8, Opcode::kURem},
    {"/", 8, Opcode::kSDiv},
    {"%", 8, Opcode::kSRem},
    {"+", 7, Opcode::kAdd},
    {"-", 7, Opcode::kSub},
    {"<<", 6, Opcode::kShl},
    {"u>>", 6, Opcode::kLShr},
    {">>", 6, Opcode::kAShr},
    {"u<=", 5, Opcode::kICmp, Predicate::kUle},
    {"u>=", 5, Opcode::kICmp, Predicate::kUge},
    {"u<", 5, Opcode::kICmp, Predicate::kUlt},
    {"u>", 5, Opcode::kICmp, Predicate::kUgt},
    {"<=", 5, Opcode::kICmp, Predicate::kSle},
    {">=", 5, Opcode::kICmp, Predicate::kSge},
    {"<", 5, Opcode::kICmp, Predicate::kSlt},
    {">", 5, Opcode::kICmp, Predicate::kSgt},
    {"==", 4, Opcode::kICmp, Predicate::kEq},
    {"!=", 4, Opcode::kICmp, Predicate::kNe},
    {"&", 3, Opcode::kAnd},
    {"^", 2, Opcode::kXor},
    {"|", 1, Opcode::kOr},
});

bool is_made_of(std::string_view word, std::string_view letters) {
  return !word.empty() && word.find_first_not_of(letters) == std::string_view::npos;
}

// A part of an infix formula. It becomes a node only later, since `1` has no width until it meets `00p`.
struct Term {
  size_t offset = 0;
  std::string_view literal;
  std::optional<size_t> node;  // for a name, an instruction in parentheses, or a value with its type
  semantics::Operation operation;
  std::vector<Term> operands;
  uint32_t width = 0;  // zero while it is open
};

// The length that all literals of the term have, if they all look like bits. Otherwise zero.
uint32_t common_bit_count(const Term& term) {
  if (term.operands.empty())
    return is_made_of(term.literal, "01") ? static_cast<uint32_t>(term.literal.size()) : 0;
  const uint32_t last = common_bit_count(term.operands.back());
  return common_bit_count(term.operands[term.operands.size() - 2]) == last ? last : 0;
}

// For a term none of whose operands has a width of its own.
uint32_t assumed_width(const Term& term) {
  const uint32_t bits = common_bit_count(term);
  return bits > 1 && bits <= kMaxWidth ? bits : kDefaultWidth;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) { advance(); }

  Expression run() {
    for (;;) {
      while (eat(";") || eat("\n")) {
      }
      if (token_.empty() && !nodes_.empty()) return std::move(nodes_);
      parse_statement();
      if (!token_.empty() && token_ != ";" && token_ != "\n") fail_expected("';' or the end");
    }
  }

 private:
  void advance() {
    at_ = std::min(text_.find_first_not_of(" \t\r", at_ + token_.size()), text_.size());
    const std::string_view rest = text_.substr(at_);
    const auto is_in_word = [&](size_t i) {
      if (std::isalnum(static_cast<unsigned char>(rest[i])) != 0 || rest[i] == '.' || rest[i] == '_')
        return true;
      if (i == 0) return rest[0] == '%' || (rest[0] == '-' && is_number(rest.substr(1)));
      return rest[0] == '%' && rest[i] == '-' && !rest.substr(i + 1).starts_with('%');
    };
    size_t length = 0;
    while (length < rest.size() && is_in_word(length)) ++length;
    token_ = rest.substr(0, std::max<size_t>(length, 1));
  }

  // Whether the text begins with decimal digits that are no string of bits.
  static bool is_number(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_not_of("0123456789pu"));
    return is_made_of(word, "0123456789") && (word.size() == 1 || word[0] != '0');
  }

  bool eat(std::string_view word) {
    if (token_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!eat(word)) fail_expected(fmt::format("'{}'", word));
  }

  [[noreturn]] static void fail_at(size_t offset, const std::string& message) {
    throw InputError(static_cast<uint32_t>(offset), message);
  }
  [[noreturn]] void fail_expected(std::string_view what) const {
    fail_at(at_, fmt::format("expected {}", what));
  }

  size_t add(Node node) {
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  void parse_statement() {
    const std::string_view name = token_;
    const std::string_view after =
        text_.substr(std::min(text_.find_first_not_of(" \t", at_ + name.size()), text_.size()));
    const bool is_named = name.starts_with('%') && after.starts_with('=') && !after.starts_with("==");
    if (is_named) {
      if (names_.contains(name)) fail_at(at_, fmt::format("{} is defined twice", name));
      advance();
      expect("=");
    }
    const size_t node = parse_instruction();
    if (is_named) names_[name] = node;
  }

  std::optional<uint32_t> width_of_token() const {
    const std::optional<WideInt> width =
        (token_.starts_with('i') || token_.starts_with('b')) && token_.size() < 10
            ? WideInt::parse_decimal(32, token_.substr(1))
            : std::nullopt;
    return width ? std::optional(static_cast<uint32_t>(width->low_word())) : std::nullopt;
  }

  ScalarType parse_type(Opcode op) {
    const ScalarType type{width_of_token().value_or(0), token_.starts_with('b')};
    if (type.width == 0 || type.width > kMaxWidth) {
      fail_expected(type.is_byte ? fmt::format("a byte type from b1 to b{}", kMaxWidth)
                                 : fmt::format("an integer type from i1 to i{}", kMaxWidth));
    }
    const bool only_moves =
        op == Opcode::kBitCast || op == Opcode::kSelect || op == Opcode::kFreeze || op == Opcode::kRet;
    if (type.is_byte && !only_moves)
      fail_at(at_, fmt::format("{} needs integers; convert bytes with bitcast", opcode_name(op)));
    advance();
    return type;
  }

  Flags parse_flags(Opcode op) {
    for (Flags flags = Flags::kNone;; advance()) {
      const auto* const word =
          std::ranges::find_if(kFlagWords, [&](const auto& entry) { return entry.first == token_; });
      if (word == kFlagWords.end()) return flags;
      if (!has(allowed_flags(op), word->second))
        fail_at(at_, fmt::format("{} cannot be {}", opcode_name(op), token_));
      flags |= word->second;
    }
  }

  bool at_formula() const {
    return width_of_token() || is_made_of(token_, "0123456789pu") || token_ == "poison" ||
           token_ == "undef" || token_ == "true" || token_ == "false" ||
           is_made_of(token_.substr(0, 1), "%(-~");
  }

  // The width is that of the type that the result must have, if one is known.
  size_t parse_instruction(uint32_t expected_width = 0) {
    if (at_formula()) {
      const Term term = parse_formula();
      const size_t node = emit(term, term.width != 0       ? term.width
                                     : expected_width != 0 ? expected_width
                                                           : assumed_width(term));
      // The value of a statement must be the last node, so a bare name counts as a `ret` of it.
      if (node + 1 == nodes_.size()) return node;
      return add({.operation = {.op = Opcode::kRet, .result = nodes_[node].operation.result},
                  .operands = {node},
                  .is_byte = nodes_[node].is_byte});
    }
    const std::optional<Opcode> op = opcode_named(token_);
    if (!op || !is_supported(*op))
      fail_expected(
          "an integer instruction: a binary operation, icmp, trunc, zext, sext, bitcast, select, freeze or "
          "br");
    advance();
    Node node{{.op = *op, .flags = parse_flags(*op)}};
    if (*op == Opcode::kICmp) {
      const std::optional<Predicate> predicate = predicate_named(*op, token_);
      if (!predicate) fail_expected("a predicate such as eq or ult");
      node.operation.predicate = *predicate;
      advance();
    }
    if (*op == Opcode::kSelect || *op == Opcode::kBr) {
      expect("i1");
      node.operands.push_back(parse_value({1}));
      if (*op == Opcode::kBr) return add(std::move(node));
      expect(",");
    }
    const ScalarType type = parse_type(*op);
    node.operands.push_back(parse_value(type));
    const ScalarType result = is_cast(*op)           ? parse_cast_type(*op, type.width)
                              : *op == Opcode::kICmp ? ScalarType{1}
                                                     : type;
    node.operation.operand = LaneType::integer(type.width);
    node.operation.result = LaneType::integer(result.width);
    node.is_byte = result.is_byte;
    if (is_binary(*op) || *op == Opcode::kICmp || *op == Opcode::kSelect) {
      expect(",");
      if (*op == Opcode::kSelect) expect(type.name());
      node.operands.push_back(parse_value(type));
    }
    return add(std::move(node));
  }

  ScalarType parse_cast_type(Opcode op, uint32_t from) {
    expect("to");
    const size_t start = at_;
    const ScalarType type = parse_type(op);
    if (op == Opcode::kBitCast) {
      if (type.width != from) fail_at(start, fmt::format("bitcast needs a type of {} bits", from));
    } else if (op == Opcode::kTrunc ? type.width >= from : type.width <= from) {
      fail_at(start, fmt::format("{} needs a type {} than i{}", opcode_name(op),
                                 op == Opcode::kTrunc ? "narrower" : "wider", from));
    }
    return type;
  }

  size_t parse_value(ScalarType type) {
    const size_t start = at_;
    size_t node = 0;
    if (eat("(")) {
      if (++nesting_ > kMaxNesting) fail_at(start, "the parentheses nest too deeply");
      node = parse_instruction(type.width);
      expect(")");
      --nesting_;
    } else {
      node = token_.starts_with('%') ? named_node() : add(constant(token_, at_, type));
      advance();
    }
    check_type(node, start, type);
    return node;
  }

  size_t named_node() const {
    if (!names_.contains(token_)) fail_at(at_, fmt::format("{} is not defined", token_));
    return names_.at(token_);
  }

  void check_type(size_t node, size_t offset, ScalarType type) const {
    if (const ScalarType actual{nodes_[node].width(), nodes_[node].is_byte}; actual != type)
      fail_at(offset, fmt::format("this is {}, not {}", actual.with_article(), type.with_article()));
  }

  Term parse_formula() {
    Term condition = parse_operators(1);
    if (!eat("?")) return condition;
    count_operator();
    Term chosen = parse_formula();
    expect(":");
    return combine({.op = Opcode::kSelect}, std::move(chosen), parse_formula(), std::move(condition));
  }

  Term parse_operators(unsigned least_precedence) {
    Term left = parse_term();
    for (;;) {
      const auto* const infix = std::ranges::find_if(kInfixOperators, [&](const InfixOperator& row) {
        return text_.substr(at_).starts_with(row.spelling);
      });
      if (infix == kInfixOperators.end() || infix->precedence < least_precedence) return left;
      count_operator();
      token_ = text_.substr(at_, infix->spelling.size());
      advance();
      const Flags flags = parse_flags(infix->op);
      left = combine({.op = infix->op, .flags = flags, .predicate = infix->predicate}, std::move(left),
                     parse_operators(infix->precedence + 1));
    }
  }

  void count_operator() {
    if (++operators_ > kMaxOperators)
      fail_at(at_, fmt::format("there are more than {} operators", kMaxOperators));
  }

  static Term combine(const semantics::Operation& operation, Term left, Term right,
                      std::optional<Term> condition = {}) {
    Term term{.offset = left.offset, .operation = operation};
    term.width = operation.op == Opcode::kICmp ? 1 : left.width != 0 ? left.width : right.width;
    if (condition) term.operands.push_back(std::move(*condition));
    term.operands.push_back(std::move(left));
    term.operands.push_back(std::move(right));
    return term;
  }

  Term parse_term() {
    Term term{.offset = at_};
    if (token_ == "~" || token_ == "-") {
      const bool negates = token_ == "-";
      count_operator();
      advance();
      term.literal = negates ? "0" : "-1";
      return combine({.op = negates ? Opcode::kSub : Opcode::kXor}, std::move(term), parse_term());
    }
    if (eat("(")) {
      if (++nesting_ > kMaxNesting) fail_at(term.offset, "the parentheses nest too deeply");
      at_formula() ? void(term = parse_formula()) : void(term.node = parse_instruction());
      expect(")");
      --nesting_;
    } else if (width_of_token()) {
      term.node = parse_value(parse_type(Opcode::kRet));
    } else {
      if (!at_formula()) fail_expected(kExpectedValue);
      token_.starts_with('%') ? void(term.node = named_node()) : void(term.literal = token_);
      if (is_made_of(token_, "01pu") && !is_number(token_))
        term.width = static_cast<uint32_t>(std::min<size_t>(token_.size(), kMaxWidth));
      if (token_ == "true" || token_ == "false") term.width = 1;
      advance();
    }
    if (term.node) term.width = nodes_[*term.node].width();
    return term;
  }

  // Nobody who writes `200 / 2` means -56.
  static void refuse_hidden_sign(const semantics::Operation& operation, const Term& operand,
                                 const Node& node) {
    const Opcode op = operation.op;
    const bool reads_sign = op == Opcode::kSDiv || op == Opcode::kSRem || op == Opcode::kAShr ||
                            (op == Opcode::kICmp && is_signed(operation.predicate)) ||
                            has(operation.flags, Flags::kNsw);
    const bool is_decimal =
        is_made_of(operand.literal, "0123456789") && operand.literal.size() != node.width();
    if (reads_sign && is_decimal && node.constant.bits.is_negative())
      fail_at(operand.offset, fmt::format("{0} is negative in an i{1}; give it a type, as in `i{2} {0}`",
                                          operand.literal, node.width(), 2 * node.width()));
  }

  size_t emit(const Term& term, uint32_t width) {
    if (term.node) return *term.node;
    if (term.operands.empty()) return add(constant(term.literal, term.offset, {width}));
    const bool is_select = term.operation.op == Opcode::kSelect;
    uint32_t operand_width = width;
    if (term.operation.op == Opcode::kICmp) {
      const Term& sized = term.operands[term.operands[0].width != 0 ? 0 : 1];
      operand_width = sized.width != 0 ? sized.width : assumed_width(term);
    }
    const bool has_type =
        std::ranges::any_of(term.operands, [](const Term& each) { return each.width != 0; });
    Node node{term.operation};
    node.operation.operand = LaneType::integer(operand_width);
    node.operation.result = LaneType::integer(term.operation.op == Opcode::kICmp ? 1 : width);
    for (const Term& operand : term.operands) {
      const ScalarType type{is_select && node.operands.empty() ? 1 : operand_width};
      node.operands.push_back(emit(operand, type.width));
      if (!has_type) refuse_hidden_sign(term.operation, operand, nodes_[node.operands.back()]);
      check_type(node.operands.back(), operand.offset, type);
    }
    return add(std::move(node));
  }

  // As many digits as the type has bits are bits. Any other number is decimal.
  static Node constant(std::string_view word, size_t offset, ScalarType type) {
    const uint32_t width = type.width;
    std::string digits(word);
    if (word == "poison" || word == "undef") digits.assign(width, word[0]);
    if (width == 1 && (word == "true" || word == "false")) digits = word == "true" ? "1" : "0";
    Node node{
        .operation = {.result = LaneType::integer(width)}, .undef = {width, 0}, .is_byte = type.is_byte};
    const bool is_bits = !digits.empty() && digits.find_first_not_of("01pu") == std::string::npos;
    if (is_bits && digits.size() == width) {
      for (uint32_t i = 0; i < width; ++i) {
        if (digits[i] == 'u') node.undef = node.undef | WideInt::one_bit(width, width - 1 - i);
      }
      std::ranges::replace(digits, 'u', '0');
      node.constant = *semantics::parse_bit_string(digits);
      return node;
    }
    const auto number =
        WideInt::parse_decimal(width + 4 * std::min<size_t>(digits.size(), kMaxWidth), digits);
    if (is_bits && (!number || (digits.size() > 1 && digits[0] == '0')))
      fail_at(offset, fmt::format("{} has {} bits, not {}", type.with_article(), width, digits.size()));
    if (!number) fail_at(offset, fmt::format("expected {}", kExpectedValue));
    if (digits.size() > kMaxWidth ||
        (number->active_bits() > width && number->width() - number->sign_bits() >= width))
      fail_at(offset, fmt::format("{} does not fit in {}", digits, type.with_article()));
    node.constant = {number->trunc(width), {width, 0}};
    return node;
  }

  std::string_view text_;
  size_t at_ = 0;
  std::string_view token_;
  unsigned nesting_ = 0;
  unsigned operators_ = 0;
  std::map<std::string_view, size_t> names_;
  Expression nodes_;
};

}  // namespace

Expression parse_expression(std::string_view text) { return Parser(text).run(); }

}  // namespace theriac::calculator
