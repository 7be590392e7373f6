#include "explain/symbolic/recurrence.h"

namespace theriac::symbolic {
namespace {

constexpr unsigned kMaxNormalizingRounds = 4;
constexpr uint32_t kMaxVagueSize = 12;

Formula with_variables_as(const Recurrence& loop, Formula formula, Formula Variable::* value) {
  std::vector<Binding> bindings;
  bindings.reserve(loop.variables.size());
  for (const Variable& variable : loop.variables) bindings.push_back({variable.symbol, variable.*value});
  return substituted(formula, bindings);
}

void simplify_in_order(Recurrence& loop, Facts& facts) {
  // Proofs are wasted on a large formula that depends on the data anyway.
  const auto simplified = [&](Formula formula) {
    const Formula rough = facts.roughly_simplified(formula);
    return rough->size <= kMaxVagueSize || loop.determines(rough) ? facts.simplified(rough) : rough;
  };
  const Facts::Scope scope(facts);
  for (const Formula check : loop.checks) facts.add(check);
  for (const Gate& gate : std::exchange(loop.gates, {})) {
    for (const Formula written : parts_of(gate.condition, Kind::kAll)) {
      const Formula condition = simplified(written);
      for (const Formula part : parts_of(condition, Kind::kAll))
        loop.gates.push_back({part, gate.follows_body, gate.origin});
      facts.add(condition);
    }
  }
  for (Variable& variable : loop.variables) variable.next = simplified(variable.next);
}

bool replace_steady_variables(Recurrence& loop) {
  std::vector<Binding> steady;
  for (const Variable& variable : loop.variables) {
    if (variable.next == variable.symbol || variable.next == variable.start)
      steady.push_back({variable.symbol, variable.start});
  }
  bool has_changed = false;
  const auto replace = [&](Formula& formula) {
    const Formula before = std::exchange(formula, substituted(formula, steady));
    has_changed |= formula != before;
  };
  for (Gate& gate : loop.gates) replace(gate.condition);
  for (Formula& check : loop.checks) replace(check);
  for (Variable& variable : loop.variables) replace(variable.next);
  return has_changed;
}

// A loop may only note that it is done, and leave at the next test:
//
//   while (!done) { work(i); if (i < last) ++i; else done = true; }
//
// Its body runs as often if it leaves at once, and then `i` has a regular step.
bool leave_when_done(Recurrence& loop, Facts& facts) {
  Formula starts_body;
  uint32_t origin = 0;
  for (const Gate& gate : loop.gates) {
    if (gate.follows_body || !loop.determines(gate.condition)) continue;
    starts_body = starts_body ? both(starts_body, gate.condition) : gate.condition;
    origin = gate.origin;
  }
  if (!starts_body) return false;
  const Facts::Scope scope(facts);
  loop.assume_going_on(facts);
  for (const Variable& variable : loop.variables) {
    if (variable.next->kind != Kind::kChoice || !mentions(starts_body, variable.symbol)) continue;
    for (const Formula goes_on : {variable.next[0], negation(variable.next[0])}) {
      const Facts::Scope done(facts, negation(goes_on));
      if (!facts.rule_out(loop.in_next_iteration(starts_body))) continue;
      loop.gates.push_back({goes_on, true, origin});
      return true;
    }
  }
  return false;
}

}  // namespace

const Variable* Recurrence::find(Formula symbol) const {
  const auto found = std::ranges::find(variables, symbol, &Variable::symbol);
  return found != variables.end() ? &*found : nullptr;
}

bool Recurrence::determines(Formula formula) const {
  return std::ranges::all_of(symbols_of(formula),
                             [&](Formula symbol) { return !symbol->is_varying || find(symbol) != nullptr; });
}

Formula Recurrence::on_entry(Formula formula) const {
  return with_variables_as(*this, formula, &Variable::start);
}

Formula Recurrence::in_next_iteration(Formula formula) const {
  return with_variables_as(*this, formula, &Variable::next);
}

void Recurrence::assume_going_on(Facts& facts) const {
  for (const Formula check : checks) facts.add(check);
  for (const Gate& gate : gates) facts.add(gate.condition);
}

void normalize(Recurrence& loop, Facts& facts) {
  simplify_in_order(loop, facts);
  for (unsigned round = 0; round < kMaxNormalizingRounds; ++round) {
    if (!replace_steady_variables(loop) && !leave_when_done(loop, facts)) break;
    simplify_in_order(loop, facts);
  }
}

std::optional<Progression> progression_of(const Variable& variable) {
  const auto [symbol, start, next] = variable;
  if (next == start) return Progression{start * 0};
  if (const Formula step = next - symbol; !step->is_varying) return Progression{step};
  // The result of a wrap into the variable's own range is decided by its remainder.
  if (!symbol->range.contains(next->range)) return std::nullopt;
  const Formula step = modulo(next - symbol, symbol->range.size());
  return step->is_varying ? std::nullopt : std::optional(Progression{step, true});
}

std::vector<Binding> closed_forms(const Recurrence& loop, Formula k) {
  std::vector<Binding> bindings;
  for (const Variable& variable : loop.variables) {
    const std::optional<Progression> progression = progression_of(variable);
    if (!progression) continue;
    const Formula value = variable.start + progression->step * k;
    bindings.push_back({variable.symbol, progression->wraps ? wrap(value, variable.symbol->range) : value});
  }
  return bindings;
}

}  // namespace theriac::symbolic
