#include "explain/count_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace theriac {
namespace {

// How tightly an operation binds its operands.
enum class Binding : uint8_t { kChoice, kLogic, kComparison, kBits, kSum, kProduct, kPrefix, kAtom };

struct Infix {
  std::string_view op;
  std::string_view sign;
  Binding binding;
  // What the operands must have to go without parentheses. Where languages differ, they get them.
  Binding left;
  Binding right;
};

const Infix* infix_of(std::string_view op) {
  using enum Binding;
  static constexpr auto kInfixes = std::to_array<Infix>({
      {"add", "+", kSum, kSum, kProduct},
      {"sub", "-", kSum, kSum, kProduct},
      {"mul", "*", kProduct, kProduct, kAtom},
      {"div", "/", kProduct, kProduct, kAtom},
      {"mod", "mod", kProduct, kAtom, kAtom},
      {"shl", "<<", kBits, kAtom, kAtom},
      {"bit_and", "&", kBits, kAtom, kAtom},
      {"bit_or", "|", kBits, kAtom, kAtom},
      {"bit_xor", "^", kBits, kAtom, kAtom},
      {"eq", "==", kComparison, kSum, kSum},
      {"ne", "!=", kComparison, kSum, kSum},
      {"lt", "<", kComparison, kSum, kSum},
      {"le", "<=", kComparison, kSum, kSum},
      {"gt", ">", kComparison, kSum, kSum},
      {"ge", ">=", kComparison, kSum, kSum},
      {"and", "and", kLogic, kComparison, kComparison},
      {"or", "or", kLogic, kComparison, kComparison},
  });
  const auto* const found = std::ranges::find(kInfixes, op, &Infix::op);
  return found != kInfixes.end() ? found : nullptr;
}

Binding binding_of(const CountTree& tree) {
  if (const Infix* infix = infix_of(tree.op)) return infix->binding;
  if (tree.op == "if") return Binding::kChoice;
  return tree.op == "neg" || tree.name.starts_with('-') ? Binding::kPrefix : Binding::kAtom;
}

std::string operand_text(const CountTree& operand, Binding needed) {
  return binding_of(operand) < needed ? "(" + operand.text() + ")" : operand.text();
}

}  // namespace

std::string CountTree::text() const {
  if (!name.empty()) return name;
  if (const Infix* infix = infix_of(op)) {
    std::string joined = operand_text(operands[0], infix->left);
    for (size_t i = 1; i < operands.size(); ++i)
      joined += fmt::format(" {} {}", infix->sign, operand_text(operands[i], infix->right));
    return joined;
  }
  if (op == "neg") return "-" + operand_text(operands[0], Binding::kAtom);
  if (op == "if") {
    return fmt::format("{} if {}, else {}", operand_text(operands[1], Binding::kLogic), operands[0].text(),
                       operands[2].text());
  }
  std::vector<std::string> arguments;
  arguments.reserve(operands.size());
  for (const CountTree& operand : operands) arguments.push_back(operand_text(operand, Binding::kLogic));
  const std::string function =
      op == "wrap" ? fmt::format("{}{}", is_signed ? 'i' : 'u', bits) : std::string(op);
  return fmt::format("{}({})", function, fmt::join(arguments, ", "));
}

}  // namespace theriac
