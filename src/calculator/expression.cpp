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
    const auto is_in_word = [](unsigned char c) {
      return std::isalnum(c) != 0 ||
             std::string_view("%-._").find(static_cast<char>(c)) != std::string_view::npos;
    };
    at_ = std::min(text_.find_first_not_of(" \t\r", at_ + token_.size()), text_.size());
    const std::string_view rest = text_.substr(at_);
    token_ = rest.substr(0, std::max<size_t>(std::ranges::find_if_not(rest, is_in_word) - rest.begin(), 1));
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
    if (name.starts_with('%')) {
      if (names_.contains(name)) fail_at(at_, fmt::format("{} is defined twice", name));
      advance();
      expect("=");
    }
    const size_t node = parse_instruction();
    if (name.starts_with('%')) names_[name] = node;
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

  // A bare value, like `i3 undef`, counts as a `ret` of it.
  size_t parse_instruction() {
    const std::optional<Opcode> op = width_of_token() ? Opcode::kRet : opcode_named(token_);
    if (!op || !is_supported(*op))
      fail_expected(
          "an integer instruction: a binary operation, icmp, trunc, zext, sext, bitcast, select, freeze or "
          "br");
    if (!width_of_token()) advance();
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
      node = parse_instruction();
      expect(")");
      --nesting_;
    } else {
      if (token_.starts_with('%') && !names_.contains(token_))
        fail_at(at_, fmt::format("{} is not defined", token_));
      node = token_.starts_with('%') ? names_.at(token_) : add(constant(type));
      advance();
    }
    if (const ScalarType actual{nodes_[node].width(), nodes_[node].is_byte}; actual != type)
      fail_at(start, fmt::format("this is {}, not {}", actual.with_article(), type.with_article()));
    return node;
  }

  // As many digits as the type has bits are bits. Any other number is decimal.
  Node constant(ScalarType type) const {
    const uint32_t width = type.width;
    std::string digits(token_);
    if (token_ == "poison" || token_ == "undef") digits.assign(width, token_[0]);
    if (width == 1 && (token_ == "true" || token_ == "false")) digits = token_ == "true" ? "1" : "0";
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
      fail_at(at_, fmt::format("{} has {} bits, not {}", type.with_article(), width, digits.size()));
    if (!number) fail_expected("a value: bits like 01p, a number, poison, undef or %name");
    if (digits.size() > kMaxWidth ||
        (number->active_bits() > width && number->width() - number->sign_bits() >= width))
      fail_at(at_, fmt::format("{} does not fit in {}", digits, type.with_article()));
    node.constant = {number->trunc(width), {width, 0}};
    return node;
  }

  std::string_view text_;
  size_t at_ = 0;
  std::string_view token_;
  unsigned nesting_ = 0;
  std::map<std::string_view, size_t> names_;
  Expression nodes_;
};

}  // namespace

Expression parse_expression(std::string_view text) { return Parser(text).run(); }

}  // namespace theriac::calculator
