// Takes formulas apart, and puts them together again.
#include "explain/symbolic/formula.h"

namespace theriac::symbolic {
namespace {

Formula substitute(Formula formula, std::span<const Binding> bindings, uint64_t signature) {
  if ((formula->signature & signature) == 0) return formula;
  if (formula->kind != Kind::kSymbol)
    return rebuilt(formula, [&](Formula part) { return substitute(part, bindings, signature); });
  const auto found = std::ranges::find(bindings, formula, &Binding::symbol);
  return found != bindings.end() ? found->value : formula;
}

Formula combined(Formula original, const SmallVector<Formula, 3>& parts) {
  const auto fold = [&](Formula (*combine)(Formula, Formula)) {
    Formula result = parts[0];
    for (size_t i = 1; i < parts.size(); ++i) result = combine(result, parts[i]);
    return result;
  };
  using enum Kind;
  switch (original->kind) {
    case kProduct: return fold([](Formula a, Formula b) { return a * b; });
    case kQuotient: return quotient(parts[0], parts[1]);
    case kTruncatedQuotient: return truncated_quotient(parts[0], parts[1]);
    case kWrap: return wrap(parts[0], original->range);
    case kMin: return minimum(parts[0], parts[1]);
    case kMax: return maximum(parts[0], parts[1]);
    case kChoice: return choice(parts[0], parts[1], parts[2]);
    case kPowerOfTwo: return power_of_two(parts[0], original->range.high);
    case kDigits: return digits(parts[0], parts[1]->constant);
    case kSquareRoot: return square_root(parts[0]);
    case kPopCount: return population_count(parts[0]);
    case kNotNegative: return is_not_negative(parts[0]);
    case kZero: return is_zero(parts[0]);
    case kNotZero: return is_not_zero(parts[0]);
    case kAll: return fold(both);
    case kAny: return fold(either);
    default: return bitwise(original->kind, parts[0], parts[1]);
  }
}

}  // namespace

Formula rebuilt(Formula formula, FunctionRef<Formula(Formula)> map) {
  if (formula->kind == Kind::kSum) {
    Formula sum = formula;
    for (const auto& [atom, factor] : formula->terms) {
      if (const Formula mapped = map(atom); mapped != atom) sum = sum + (mapped - atom) * factor;
    }
    return sum;
  }
  SmallVector<Formula, 3> parts;
  for (const Formula operand : formula->operands) parts.push_back(map(operand));
  return parts == formula->operands ? formula : combined(formula, parts);
}

Formula substituted(Formula formula, std::span<const Binding> bindings) {
  uint64_t signature = 0;
  for (const Binding& binding : bindings) signature |= binding.symbol->signature;
  return substitute(formula, bindings, signature);
}

Formula substituted(Formula formula, Formula symbol, Formula value) {
  const Binding binding{symbol, value};
  return substituted(formula, {&binding, 1});
}

void collect_symbols(Formula formula, std::vector<Formula>& symbols) {
  if (formula->kind == Kind::kSymbol && std::ranges::count(symbols, formula) == 0) symbols.push_back(formula);
  for (const Formula operand : formula->operands) collect_symbols(operand, symbols);
  if (formula->kind != Kind::kSum) return;
  for (const Term& term : formula->terms) collect_symbols(term.atom, symbols);
}

std::vector<Formula> symbols_of(Formula formula) {
  std::vector<Formula> symbols;
  collect_symbols(formula, symbols);
  return symbols;
}

bool mentions(Formula formula, Formula symbol) {
  return (formula->signature & symbol->signature) != 0 &&
         std::ranges::count(symbols_of(formula), symbol) != 0;
}

Number factor_of(Formula sum, Formula atom) {
  const auto found = std::ranges::find(sum->terms, atom, &Term::atom);
  return found != sum->terms.end() ? found->factor : 0;
}

std::optional<Line> as_line(Formula formula, Formula x) {
  Line line{formula, x->pool->number(0)};
  for (const auto& [atom, factor] : formula->terms) {
    if (!mentions(atom, x)) continue;
    const bool is_product = atom->kind == Kind::kProduct;
    const Formula rest = atom == x || is_product ? substituted(atom, x, x->pool->number(1)) : Formula();
    if (!rest || rest * x != atom) return std::nullopt;
    line = {line.start - atom * factor, line.step + rest * factor};
  }
  return line;
}

}  // namespace theriac::symbolic
