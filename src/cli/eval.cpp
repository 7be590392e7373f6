#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source.h"
#include "calculator/calculator.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/dialect_options.h"

namespace theriac {
namespace {

using semantics::Semantics;

constexpr int kBadExpressionStatus = 2;
constexpr int kUndecidedExpressionStatus = 3;

constexpr std::string_view kEvalIntroduction = R"(usage: theriac eval [OPTIONS] EXPRESSION...

Computes integer instructions under each definition of poison, or under one. A value is a number,
poison, undef, or one digit for each bit of its type: 0, 1, p for poison or u for undef.
A byte type such as b8 has poison bit by bit under every definition; bitcast converts it.
Instructions are chained with `;` and %names, or nested in parentheses.
C's operators work too. They are signed, but for /u, %u, u>>, u< and the like, and flags follow them.
)";
constexpr std::string_view kEvalEpilogue = R"(Examples:
  theriac eval 'ppp * 000'
  theriac eval 'add i3 00p, 00p' --semantics=flip
  theriac eval '%wide = zext i3 poison to i6; lshr i6 %wide, 3'

Exit status: 0, or 2 for bad input, or 3 if an answer is undecided.
)";

}  // namespace

int run_eval(Arguments arguments) {
  std::vector<Semantics> chosen = Semantics::all();
  OptionParser parser(kEvalIntroduction, kEvalEpilogue);
  add_semantics_option(parser, chosen);
  // A space keeps a formula such as `-1 / 2` from being taken for an option.
  std::vector<std::string> words(arguments.begin(), arguments.end());
  for (std::string& word : words) {
    if (word.starts_with('-') && word.find_first_of("0123456789(%~") == 1) word.insert(0, " ");
  }
  const std::optional<std::vector<std::string>> operands =
      parser.parse(std::vector<std::string_view>(words.begin(), words.end()));
  if (!operands) return 0;
  if (operands->empty()) throw UsageError("give an expression, like 'add i3 00p, 00p'");

  // Each operand is a statement, unless the shell has split a formula that lacks quotes.
  const bool is_split = std::ranges::any_of(*operands, [](const std::string& word) {
    return !word.empty() && word.find_first_not_of("+-*/%^&|<>=!") == std::string::npos;
  });
  const SourceFile source("<expression>", fmt::format("{}", fmt::join(*operands, is_split ? " " : "\n")));
  calculator::Expression expression;
  try {
    expression = calculator::parse_expression(source.text());
  } catch (const InputError& error) {
    print_err(source.render(error));
    return kBadExpressionStatus;
  }
  size_t width = 0;
  for (const Semantics semantics : chosen) width = std::max(width, semantics.name().size());
  int status = 0;
  for (const Semantics semantics : chosen) {
    const calculator::Answer answer = calculator::calculate(expression, semantics);
    print_out(chosen.size() == 1 ? answer.text + "\n"
                                 : fmt::format("{:{}}  {}\n", semantics.name(), width, answer.text));
    if (!answer.is_decided) status = kUndecidedExpressionStatus;
  }
  return status;
}

}  // namespace theriac
