// Variables with a regular step are replaced by their values in iteration k. A test is then `a + b * k >= 0`
// or `a + b * k != 0`, apart from wraps:
//
// - An inequality is solved as if nothing wrapped. What is wrapped moves in one direction, so that is right
// if
//   its last value is still in range. Unless that can be proved, it is a condition of the count.
// - `!=` is solved modulo the size of the range.
//
// A variable that is multiplied or divided gives a number of digits. For any other, the tested distance is a
// bound if each iteration shrinks it.
#include "explain/symbolic/gate_solver.h"

namespace theriac::symbolic {
namespace {

using MaybeSolved = std::optional<GateSolution>;

// By Newton's iteration, which doubles the number of right bits each time, from three.
uint64_t inverse_of(uint64_t odd) {
  uint64_t inverse = odd;
  for (unsigned right_bits = 3; right_bits < 64; right_bits *= 2) inverse *= 2 - odd * inverse;
  return inverse;
}

class GateSolver {
 public:
  GateSolver(const Recurrence& loop, FormulaPool& pool, Facts& facts)
      : loop_(loop),
        pool_(pool),
        facts_(facts),
        always_(pool.truth(true)),
        k_(pool.symbol(kIterations, true)) {}

  MaybeSolved solve(Formula condition) {
    if (!condition->is_varying) return GateSolution{{closed_at_once(condition)}, always_};
    if (!loop_.determines(condition)) return std::nullopt;
    const Formula in_k = substituted(condition, closed_forms(loop_, k_));
    const bool is_regular = std::ranges::all_of(
        symbols_of(in_k), [&](Formula symbol) { return !symbol->is_varying || symbol == k_; });
    MaybeSolved solution = is_regular ? solve_regular(in_k) : solve_geometric(condition);
    if (!solution) solution = solve_square(condition);
    if (solution && !facts_.rule_out(solution->provided)) return solution;
    solution = solve_single_pass(condition);
    return solution ? solution : find_bound(condition);
  }

 private:
  // A wrapped value, which is `first + step * k` while that is in its window.
  struct Run {
    Formula first;
    Formula step;
    Interval window;
  };

  Closing closed_at_once(Formula open_on_entry) const { return {negation(open_on_entry), pool_.number(0)}; }

  GateSolution closes_in(Formula iteration, Formula provided) {
    return {{{always_, iteration}}, facts_.simplified(provided)};
  }

  MaybeSolved solve_regular(Formula condition) {
    if (!condition->is_varying) return solve(condition);
    if (condition->kind == Kind::kNotZero) return solve_unequal(condition[0]);
    if (condition->kind == Kind::kAny) return solve_either(condition);
    if (condition->kind != Kind::kNotNegative) return std::nullopt;
    // For an unsigned number, `x != 0` has been normalized to `x > 0`.
    if (const Formula value = condition[0]; value->range.low == -1 && !as_line(value, k_)) {
      if (MaybeSolved solution = solve_unequal(value + 1)) return solution;
    }
    return solve_inequality(condition[0]);
  }

  // `i < n || j < m` lasts as long as the longer one, if neither can become true again.
  MaybeSolved solve_either(Formula condition) {
    Formula last = pool_.number(0);
    for (const Formula part : condition->operands) {
      const std::optional<Line> line = part->kind == Kind::kNotNegative ? as_line(part[0], k_) : std::nullopt;
      if (!line || line->step->range.high >= 0) return std::nullopt;
      last = maximum(last, first_negative(*line));
    }
    return closes_in(last, always_);
  }

  static Formula first_negative(const Line& falling) {
    return maximum(quotient(falling.start - falling.step, -falling.step), 0);
  }

  Formula unwrapped(Formula formula, std::vector<Run>& runs) {
    if (!formula->is_varying) return formula;
    if (formula->kind == Kind::kSum || formula->kind == Kind::kProduct)
      return rebuilt(formula, [&](Formula part) { return unwrapped(part, runs); });
    const std::optional<Line> line =
        formula->kind == Kind::kWrap ? as_line(unwrapped(formula[0], runs), k_) : std::nullopt;
    if (!line) return formula;
    const Formula step = line->step->is_constant() ? modulo(line->step, formula->range.size()) : line->step;
    runs.push_back({facts_.simplified(wrap(line->start, formula->range)), step, formula->range});
    return runs.back().first + step * k_;
  }

  // The gate is open while the value is not negative.
  MaybeSolved solve_inequality(Formula value) {
    std::vector<Run> runs;
    const std::optional<Line> line = as_line(unwrapped(value, runs), k_);
    if (!line) return std::nullopt;
    if (facts_.prove(is_not_negative(line->step))) {
      const Closing at_once = closed_at_once(is_not_negative(line->start));
      if (runs.empty()) return GateSolution{{at_once}, always_};
      if (line->step->is_constant())
        return runs.size() == 1 ? solve_by_wrap(value, runs[0], at_once) : std::nullopt;
    }
    Formula provided = facts_.simplified(is_positive(-line->step));
    const Facts::Scope scope(facts_, provided);
    const Formula last = first_negative(*line);
    for (const Run& run : runs) provided = both(provided, stays_in_window(run, *line, last));
    return GateSolution{{{always_, last}}, provided};
  }

  // A condition under which the run has not wrapped by the last iteration.
  Formula stays_in_window(const Run& run, const Line& tested, Formula last) {
    const auto exact = [&] { return facts_.simplified(is_within(run.first + run.step * last, run.window)); };
    const bool rises = facts_.prove(is_not_negative(run.step));
    if ((rises ? -run.step : run.step) != tested.step) return exact();
    // The run itself is tested. It is enough that there is room for one more step beyond the bound.
    const Formula beyond = (rises ? run.first + tested.start : run.first - tested.start) + run.step;
    const Formula has_room =
        facts_.simplified(is_not_negative(rises ? -beyond + run.window.high : beyond - run.window.low));
    if (has_room->is_true() || !run.step->is_constant()) return has_room;
    const Formula needed = exact();
    return has_room->is_false() || needed->size <= has_room->size ? needed : has_room;
  }

  // `for (size_t i = n - 1; i < n; --i)` moves away from its bound, and ends when it wraps.
  MaybeSolved solve_by_wrap(Formula value, const Run& run, const Closing& at_once) {
    const Number step = run.step->constant;
    if (!run.step->is_constant() || step == 0) return std::nullopt;
    const Formula room = step > 0 ? -run.first + run.window.high : run.first - run.window.low;
    const Formula last = quotient(room, absolute(step)) + 1;
    const Formula is_closed = negation(is_not_negative(substituted(value, k_, last)));
    return GateSolution{{{always_, last}, at_once}, facts_.simplified(either(at_once.when, is_closed))};
  }

  // The gate is open while the value is not zero.
  MaybeSolved solve_unequal(Formula value) {
    if (const std::optional<Line> line = as_line(value, k_)) {
      if (!line->step->is_constant()) return std::nullopt;
      const Number stride = absolute(line->step->constant);
      const Formula distance = line->step->constant > 0 ? -line->start : line->start;
      const Formula is_hit = both(is_not_negative(distance), is_zero(wrap(distance, {0, stride - 1})));
      return GateSolution{{{is_hit, quotient(distance, stride)}}, always_};
    }
    const auto [wrapped, sign] =
        *std::ranges::find_if(value->terms, [](const Term& term) { return term.atom->is_varying; });
    if (wrapped->kind != Kind::kWrap || absolute(sign) != 1) return std::nullopt;
    // A difference that is smaller than the modulus is zero if its remainder is.
    const Number modulus = wrapped->range.size();
    const Formula other = wrapped - value * sign;
    const Formula can_be_hit =
        other->is_varying ? is_within(value, {1 - modulus, modulus - 1}) : is_within(other, wrapped->range);
    const std::optional<Line> line = as_line(modulo(value, modulus), k_);
    if (can_be_hit->is_varying || !line || !line->step->is_constant() || line->step->constant == 0)
      return std::nullopt;
    const Formula distance = wrap(line->step->constant > 0 ? -line->start : line->start, {0, modulus - 1});
    return solve_congruence(distance, absolute(line->step->constant), modulus, can_be_hit);
  }

  // The least k for which `stride * k` leaves the distance as its remainder.
  MaybeSolved solve_congruence(Formula distance, Number stride, Number modulus, Formula when) {
    if (modulus > Number{1} << 64 || (modulus & (modulus - 1)) != 0) return std::nullopt;
    const Number twos = stride & -stride;
    const Formula is_hit = both(when, is_zero(wrap(distance, {0, twos - 1})));
    if (distance->is_constant()) {
      const uint64_t last =
          static_cast<uint64_t>(distance->constant / twos) * inverse_of(static_cast<uint64_t>(stride / twos));
      return GateSolution{{{is_hit, pool_.number(last % (modulus / twos))}}, always_};
    }
    // With an odd factor, a counter that steps over its bound still hits it after some rounds.
    const Formula is_hit_in_first_round = stride == twos ? always_ : is_zero(wrap(distance, {0, stride - 1}));
    return GateSolution{{{stride == twos ? is_hit : when, quotient(distance, stride)}},
                        facts_.simplified(is_hit_in_first_round)};
  }

  const Variable* only_variable_of(Formula formula) const {
    std::vector<Formula> symbols = symbols_of(formula);
    std::erase_if(symbols, [](Formula symbol) { return !symbol->is_varying; });
    return symbols.size() == 1 ? loop_.find(symbols[0]) : nullptr;
  }

  MaybeSolved solve_geometric(Formula condition) {
    const Variable* variable = only_variable_of(condition);
    if (variable == nullptr) return std::nullopt;
    if (condition->kind == Kind::kNotZero) return solve_until_zero(*variable, condition[0]);
    const std::optional<Line> line =
        condition->kind == Kind::kNotNegative ? as_line(condition[0], variable->symbol) : std::nullopt;
    if (!line || !line->step->is_constant()) return std::nullopt;
    const Number factor = line->step->constant;
    return factor < 0 ? solve_growing(*variable, quotient(line->start, -factor))
                      : solve_shrinking(*variable, -quotient(line->start, factor));
  }

  // while (x <= limit) x *= base
  MaybeSolved solve_growing(const Variable& x, Formula limit) {
    const bool wraps = x.next->kind == Kind::kWrap;
    const Formula product = wraps ? x.next[0] : x.next;
    const Number base = factor_of(product, x.symbol);
    if (base < 2 || product != x.symbol * base || x.start->range.high < 1) return std::nullopt;
    const Formula has_room = wraps ? is_not_negative(-limit * base + x.next->range.high) : always_;
    return closes_in(digits(quotient(limit, x.start), base), both(is_positive(x.start), has_room));
  }

  static std::optional<Number> divisor_of(const Variable& x) {
    const bool divides = x.next->kind == Kind::kQuotient || x.next->kind == Kind::kTruncatedQuotient;
    return divides && x.next[0] == x.symbol && x.next[1]->is_constant() ? std::optional(x.next[1]->constant)
                                                                        : std::nullopt;
  }

  // while (x >= limit) x /= base
  MaybeSolved solve_shrinking(const Variable& x, Formula limit) {
    if (limit == pool_.number(1) && clears_lowest_bit(x))
      return closes_in(population_count(x.start), is_not_negative(x.start));
    const std::optional<Number> base = divisor_of(x);
    if (!base || limit->range.high < 1) return std::nullopt;
    return closes_in(digits(quotient(x.start, limit), *base), is_positive(limit));
  }

  static bool clears_lowest_bit(const Variable& x) {
    const Formula less = x.symbol - 1;
    return x.next == bitwise(Kind::kBitAnd, x.symbol, less) ||
           x.next == bitwise(Kind::kBitAnd, x.symbol, wrap(less, x.symbol->range));
  }

  // A signed variable is tested against zero, before or after its step.
  MaybeSolved solve_until_zero(const Variable& x, Formula tested) {
    if (tested != x.symbol && tested != x.next) return std::nullopt;
    if (tested == x.symbol && clears_lowest_bit(x))
      return closes_in(population_count(wrap(x.start, {0, x.symbol->range.size() - 1})), always_);
    const std::optional<Number> base = divisor_of(x);
    if (!base) return std::nullopt;
    const bool is_symmetric = x.next->kind == Kind::kTruncatedQuotient;
    const Formula size = is_symmetric ? maximum(x.start, -x.start) : x.start;
    return closes_in(digits(tested == x.symbol ? size : quotient(size, *base), *base),
                     is_symmetric ? always_ : is_not_negative(x.start));
  }

  // while (x * x <= limit) x += step
  MaybeSolved solve_square(Formula condition) {
    const Variable* x = condition->kind == Kind::kNotNegative ? only_variable_of(condition) : nullptr;
    const std::optional<Progression> progression = x != nullptr ? progression_of(*x) : std::nullopt;
    if (!progression || progression->wraps || progression->step->range.low < 1) return std::nullopt;
    const Formula limit = condition[0] + x->symbol * x->symbol;
    if (limit->is_varying) return std::nullopt;
    const Formula last = first_negative({square_root(maximum(limit, 0)) - x->start, -progression->step});
    return GateSolution{
        {{always_, last}, closed_at_once(either(is_positive(x->start), is_not_negative(limit)))},
        facts_.simplified(is_not_negative(x->start))};
  }

  MaybeSolved solve_single_pass(Formula condition) {
    const Facts::Scope scope(facts_);
    loop_.assume_going_on(facts_);
    if (!facts_.rule_out(loop_.in_next_iteration(condition))) return std::nullopt;
    return GateSolution{{{always_, pool_.number(1)}, closed_at_once(loop_.on_entry(condition))}, always_};
  }

  MaybeSolved find_bound(Formula condition) {
    const auto at_most_until = [&](Formula iteration) {
      return GateSolution{{{always_, iteration}}, always_, false};
    };
    if (const std::optional<Number> shifts = shifts_until_zero(condition))
      return at_most_until(pool_.number(*shifts));
    if (condition->kind != Kind::kNotNegative) return std::nullopt;
    const Formula distance = condition[0] + 1;
    const Formula next = loop_.in_next_iteration(distance);
    const Facts::Scope scope(facts_);
    loop_.assume_going_on(facts_);
    if (!facts_.prove(is_positive(distance - next))) return std::nullopt;
    const Formula first = loop_.on_entry(distance);
    return at_most_until(facts_.prove(at_most(next * 2, distance)) ? digits(first, 2) : maximum(first, 0));
  }

  // A variable that is shifted to the left is zero once all its bits have gone.
  std::optional<Number> shifts_until_zero(Formula condition) {
    const Variable* x = only_variable_of(condition);
    if (x == nullptr || x->next->kind != Kind::kWrap || x->next->range != x->symbol->range)
      return std::nullopt;
    const Number factor = factor_of(x->next[0], x->symbol);
    if (factor == 0 || factor % 2 != 0 || x->next[0] != x->symbol * factor ||
        !substituted(condition, x->symbol, pool_.number(0))->is_false())
      return std::nullopt;
    const Number shift = bit_length(factor & -factor) - 1;
    return (bit_length(x->symbol->range.size() - 1) + shift - 1) / shift;
  }

  const Recurrence& loop_;
  FormulaPool& pool_;
  Facts& facts_;
  Formula always_;
  Formula k_;
};

}  // namespace

std::optional<GateSolution> solve_gate(const Recurrence& loop, Formula condition, Facts& facts) {
  return GateSolver(loop, *condition->pool, facts).solve(condition);
}

}  // namespace theriac::symbolic
