#include "refine/rule/cases.h"

#include <algorithm>

#include "refine/rule/integers.h"

namespace theriac::refine {
namespace {

using smt::Op;
using smt::Term;

constexpr unsigned kMaxSplits = 2;
// Starting the solver takes longer than an easy case does.
constexpr size_t kCasesPerQuestion = 16;
// A narrower symbol is better left to the solver.
constexpr uint32_t kMinSplitWidth = 8;
constexpr double kArithmeticShare = 0.05;

// The formula holds somewhere if and only if one of the cases does, or the rest.
struct Split {
  std::vector<Term> cases;
  Term rest;
};

Term with(Term formula, Term old, Term replacement) {
  smt::substitute({&formula, 1}, 0, {{old, replacement}});
  return formula;
}

bool is_variable(Term term) {
  return term.is(Op::kSymbol) && term->operands.empty() && term.width() >= kMinSplitWidth;
}

// On a variable, or its successor, of which the formula asks whether it has at most one bit.
std::optional<Split> split_on_power(Term formula, std::span<const Term> terms) {
  for (const Term variable : terms) {
    if (!is_variable(variable)) continue;
    for (const int64_t offset : {0, 1}) {
      const Term power = variable + variable.number(offset);
      const Term test = is_zero(power & (power - power.number(1)));
      if (std::ranges::count(terms, test) == 0) continue;
      Split split{.cases = {with(formula, variable, variable.number(-offset))},
                  .rest = with(formula, test, test.number(0)) && !test};
      for (uint32_t position = 0; position < variable.width(); ++position) {
        const Term number = variable->table->constant(WideInt::one_bit(variable.width(), position));
        split.cases.push_back(with(formula, variable, number - number.number(offset)));
      }
      return split;
    }
  }
  return std::nullopt;
}

std::optional<Split> split_on_amount(Term formula, std::span<const Term> terms) {
  for (const Term shift : terms) {
    if (!shift.is(Op::kShl) && !shift.is(Op::kLShr) && !shift.is(Op::kAShr)) continue;
    const std::vector<Term> symbols = smt::symbols_in({&shift->operands[1], 1});
    const auto variable = std::ranges::find_if(symbols, is_variable);
    if (variable == symbols.end()) continue;
    const uint32_t count = std::min(shift.width(), variable->width());
    Split split{.rest = formula && !ult(*variable, variable->number(count))};
    for (uint32_t amount = 0; amount < count; ++amount)
      split.cases.push_back(with(formula, *variable, variable->number(amount)));
    return split;
  }
  return std::nullopt;
}

// On the condition of a select or phi, which may choose between the factors of a product.
std::optional<Split> split_on_bit(Term formula, std::span<const Term> terms) {
  const auto bit = std::ranges::find_if(terms, [](Term term) {
    return term.is(Op::kSymbol) && term->operands.empty() && term.width() == 1 &&
           term->table->role(term) == smt::Role::kArgument;
  });
  if (bit == terms.end()) return std::nullopt;
  return Split{.cases = {with(formula, *bit, bit->number(0)), with(formula, *bit, bit->number(1))},
               .rest = formula.number(0)};
}

std::optional<Split> split_of(Term formula) {
  const std::vector<Term> terms = smt::subterms({&formula, 1});
  std::optional<Split> split = split_on_bit(formula, terms);
  if (!split) split = split_on_power(formula, terms);
  return split ? split : split_on_amount(formula, terms);
}

bool multiplies_or_divides(Term formula) {
  return std::ranges::any_of(smt::subterms({&formula, 1}),
                             [](Term term) { return term->op >= Op::kMul && term->op <= Op::kSRem; });
}

bool refutes_all(const Split& split, unsigned depth, smt::Solver& solver) {
  if (!solver.solve(split.rest).is_unsat()) return false;
  std::vector<Term> easy;
  for (const Term one : split.cases) {
    if (one.is_false()) continue;
    if (solver.is_out_of_time()) return false;
    if (const std::optional<Split> inner = depth < kMaxSplits ? split_of(one) : std::nullopt) {
      if (!refutes_all(*inner, depth + 1, solver)) return false;
    } else if (!multiplies_or_divides(one)) {
      easy.push_back(one);
    } else if (!is_refuted_in_integers(one, solver, kArithmeticShare) &&
               !solver.solve(one, kArithmeticShare).is_unsat()) {
      return false;
    }
  }
  for (size_t first = 0; first < easy.size(); first += kCasesPerQuestion) {
    Term any = easy[first];
    for (size_t i = first + 1; i < std::min(first + kCasesPerQuestion, easy.size()); ++i)
      any = any || easy[i];
    if (!solver.solve(any).is_unsat()) return false;
  }
  return true;
}

}  // namespace

bool is_refuted_by_cases(Term formula, smt::Solver& solver) {
  const std::optional<Split> split = split_of(formula);
  return split && refutes_all(*split, 1, solver);
}

}  // namespace theriac::refine
