#include "explain/symbolic/count.h"

#include "explain/symbolic/gate_solver.h"

namespace theriac::symbolic {
namespace {

struct SolvedGate {
  Gate gate;
  GateSolution solution;
};

// A bound is of more use without conditions than a little tighter.
void drop_doubtful_bounds(std::vector<SolvedGate>& solved) {
  const auto is_sure = [](const SolvedGate& each) {
    const auto always = [](const Closing& closing) { return closing.when->is_true(); };
    return each.solution.provided->is_true() && std::ranges::any_of(each.solution.closings, always);
  };
  if (std::ranges::any_of(solved, is_sure)) std::erase_if(solved, std::not_fn(is_sure));
}

void combine(std::span<const SolvedGate> solved, Facts& facts, Count& count) {
  std::vector<Closing> conditional;
  for (const auto& [gate, solution] : solved) {
    count.provided = both(count.provided, solution.provided);
    for (const auto& [when, iteration] : solution.closings) {
      const Formula runs = iteration + (gate.follows_body ? 1 : 0);
      if (when->is_true()) {
        count.runs = count.runs ? minimum(count.runs, runs) : runs;
      } else if (!when->is_false()) {
        conditional.push_back({when, runs});
      }
    }
  }
  if (!count.runs) {
    // A gate that is closed at once or never says little, so it comes last, and is no use as a bound.
    const auto is_trivial = [](const Closing& closing) { return closing.iteration->range.high <= 1; };
    std::ranges::stable_sort(conditional, {}, is_trivial);
    if (conditional.empty() || (count.unsolved && is_trivial(conditional[0]))) return;
    count.runs = conditional[0].iteration;
    const bool is_only_way = conditional.size() == 1 && !count.unsolved;
    Formula& needed = is_only_way ? count.ends_if : count.provided;
    needed = both(needed, conditional[0].when);
    conditional.erase(conditional.begin());
  }
  if (count.unsolved) return;
  const Facts::Scope scope(facts, both(count.provided, count.ends_if));
  for (const auto& [when, runs] : conditional) {
    const Formula sooner = minimum(count.runs, runs);
    const Facts::Scope applies(facts, when);
    if (!facts.prove(equal(sooner, count.runs))) count.runs = choice(when, sooner, count.runs);
  }
}

Count count_by_gates(const Recurrence& loop, FormulaPool& pool, Facts& facts) {
  Count count{.provided = pool.truth(true), .ends_if = pool.truth(true)};
  std::vector<SolvedGate> solved;
  for (const Gate& gate : loop.gates) {
    std::optional<GateSolution> solution = solve_gate(loop, gate.condition, facts);
    if ((!solution || !solution->is_exact) && !count.unsolved) count.unsolved = gate;
    if (!solution) continue;
    for (Closing& closing : solution->closings) closing.when = facts.simplified(closing.when);
    solved.push_back({gate, *solution});
  }
  if (count.unsolved) drop_doubtful_bounds(solved);
  combine(solved, facts, count);
  return count;
}

// The loop may become regular after its first iteration, which clears a flag such as `is_first`.
std::optional<Count> count_after_first(const Recurrence& loop, FormulaPool& pool, Facts& facts) {
  const auto settles = [](const Variable& variable) {
    return !variable.next->is_varying && variable.next != variable.start;
  };
  if (std::ranges::none_of(loop.variables, settles)) return std::nullopt;
  std::array<Formula, 2> passes = {pool.truth(true), pool.truth(true)};
  for (const Gate& gate : loop.gates) {
    Formula& part = passes[gate.follows_body ? 1 : 0];
    part = both(part, loop.on_entry(gate.condition));
    if (part->is_varying) return std::nullopt;
  }
  const Facts::Scope scope(facts, both(passes[0], passes[1]));
  Recurrence rest = loop;
  for (Variable& variable : rest.variables) variable.start = facts.simplified(loop.on_entry(variable.next));
  std::erase_if(rest.variables, [](const Variable& variable) { return variable.start->is_varying; });
  normalize(rest, facts);
  Count count = count_by_gates(rest, pool, facts);
  if (!count.runs) return std::nullopt;
  count.runs = choice(passes[0], choice(passes[1], count.runs + 1, pool.number(1)), pool.number(0));
  count.provided = both(count.provided, std::exchange(count.ends_if, pool.truth(true)));
  return count;
}

}  // namespace

Count count_runs(const Recurrence& loop, FormulaPool& pool, Facts& facts) {
  const Facts::Scope scope(facts);
  for (const Formula check : loop.checks) {
    if (const Formula at_first = loop.on_entry(check); !at_first->is_varying) facts.add(at_first);
  }
  const Count count = count_by_gates(loop, pool, facts);
  if (count.is_exact()) return count;
  const std::optional<Count> peeled = count_after_first(loop, pool, facts);
  return peeled && (peeled->is_exact() || !count.runs) ? *peeled : count;
}

}  // namespace theriac::symbolic
