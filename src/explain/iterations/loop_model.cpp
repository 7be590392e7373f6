// The symbols of the model: which values get one, and which of them are the loop's variables.
#include "explain/iterations/loop_model.h"

#include "analysis/induction.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::iterations {
namespace {

using symbolic::Interval;

constexpr size_t kMaxVariables = 24;
constexpr size_t kMaxChecks = 24;

bool is_linear(Formula formula) {
  return std::ranges::all_of(
      formula->terms, [](const symbolic::Term& term) { return term.atom->kind == symbolic::Kind::kSymbol; });
}

Interval interval_of(const IntRange& range, bool is_signed) {
  if (is_signed) return {range.smin().signed_value(), range.smax().signed_value()};
  return {range.umin().low_word(), range.umax().low_word()};
}

}  // namespace

LoopModel::LoopModel(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer, Purpose purpose)
    : copy_(copy),
      fn_(copy.function()),
      dominators_(copy.analyses().dominators()),
      loops_(copy.analyses().loops()),
      subject_(subject),
      loop_(subject.loop),
      header_(loops_.header(loop_)),
      purpose_(purpose),
      leaves_(copy, loop_, printer) {
  find_passages();
}

// A value, if there is one, narrows the symbol's range.
LoopModel::Reading LoopModel::add_symbol(Leaf leaf, TypeId type, bool guess_signed, bool is_varying,
                                         Value value) {
  leaf.width = width_of(type);
  leaf.is_pointer = fn_.types().is_pointer(type);
  leaf.is_signed = !leaf.is_pointer && leaf.width > 1 &&
                   is_signed_type(fn_.module().metadata, leaf.source.type).value_or(guess_signed);
  Interval range = Interval::of_type(leaf.width, leaf.is_signed);
  if (value && !fn_.constants().is_undef_or_poison(value)) {
    ValueFacts& facts = copy_.analyses().value_facts();
    if (!leaf.is_pointer) range = interval_of(facts.range(value), leaf.is_signed);
    if (leaf.is_pointer && facts.is_non_zero(value)) range.low = 1;
  }
  if (leaf.is_pointer && leaf.source.is_reference) range.low = 1;
  const Reading reading{pool_.symbol(range, is_varying), leaf.is_signed};
  leaves_.set(reading.formula, std::move(leaf));
  return reading;
}

LoopModel::Reading LoopModel::unknown_value(Value value) {
  const bool is_varying = is_inside(value) && !is_computed_alike(value.inst());
  Leaf leaf;
  if (is_varying) {
    leaf.instruction = leaves_.original_in_loop(value);
    if (!leaf.instruction) leaf.instruction = copy_.original_of(value.inst());
    if (const InstId suspect = suspects_.get(value.inst())) leaf.writer = copy_.original_of(suspect);
  } else {
    leaf = leaves_.name_value(value);
    const SourceObject call =
        is_inside(value) && leaf.instruction ? spell_call(leaf.instruction) : SourceObject();
    if (!call.name.empty()) leaf = {Rank::kMemory, call, leaf.value, leaf.instruction};
  }
  const Reading reading =
      add_symbol(leaf, fn_.type_of(value), copy_.signs().is_signed(value), is_varying, value);
  if (fn_.op_of(value) == Opcode::kPhi && loops_.is_header(fn_.block_of(value)))
    define_counter(value.inst(), reading);
  return reading;
}

// The counter of another loop stays on one side of its start.
void LoopModel::define_counter(InstId phi, const Reading& counter) {
  const LoopId loop = loops_.loop_of(fn_[phi].block);
  const std::optional<InductionVariable> found = copy_.analyses().inductions().induction_variable(loop, phi);
  const int64_t step = found ? found->step.as_constant().value_or(0) : 0;
  if (step == 0 || !has(found->no_wrap, counter.is_signed ? Flags::kNsw : Flags::kNuw)) return;
  const Formula definition = within_budget([&] {
    const Formula start = number(found->start, counter.is_signed);
    // A start that has overflowed would be beyond all values of the counter.
    const Interval range = counter.formula->range;
    if (step > 0) return at_most(minimum(start, pool_.number(range.high)), counter.formula);
    return at_most(counter.formula, maximum(start, range.low));
  });
  if (definition) pool_.define(counter.formula, definition);
  const bool starts_over = is_inside(phi) && leaves_.is_repeated(value_of(found->start));
  leaves_[counter.formula].starts_over = starts_over;
}

// The flag of the increment shows which reading does not wrap.
LoopModel::Reading LoopModel::header_variable(InstId phi) {
  Leaf leaf = leaves_.name_variable(phi);
  bool is_signed =
      is_signed_type(fn_.module().metadata, leaf.source.type).value_or(copy_.signs().is_signed(phi));
  for (const Value next : fn_.operands(phi)) {
    if (!is_inside(next) || !is_integer_binary(fn_.op_of(next))) continue;
    const Inst& step = fn_[next.inst()];
    if (step.has(Flags::kNsw) != step.has(Flags::kNuw)) is_signed = step.has(Flags::kNsw);
  }
  leaf.source = {leaf.source.name};
  const Reading reading = add_symbol(leaf, fn_[phi].type, is_signed, true);
  header_phis_.emplace_back(reading.formula, phi);
  return reading;
}

LoopModel::Reading LoopModel::named_if_better(Value value, const Reading& reading) {
  const Formula formula = reading.formula;
  if (purpose_ == Purpose::kAlgebra || formula->is_varying || formula->is_constant()) return reading;
  const Rank worst = leaves_.rank_of(formula);
  if (worst == Rank::kVariable && is_linear(formula)) return reading;
  Leaf leaf = leaves_.name_value(value);
  if (is_inside(value) && leaf.instruction && !reads_own_store_ &&
      !(worst <= Rank::kMemory && is_linear(formula))) {
    const SourceObject call = spell_call(leaf.instruction);
    if (!call.name.empty()) leaf = {Rank::kVariable, call, leaf.value, leaf.instruction};
  }
  // The name of a load that has run is plainer than its address.
  const bool is_plainer =
      (fn_.op_of(value) == Opcode::kPhi && !is_linear(formula)) ||
      (fn_.op_of(value) == Opcode::kLoad && !is_inside(value) && worst == Rank::kInstruction);
  const bool is_better =
      leaf.rank < worst || leaf.rank == Rank::kVariable || (leaf.rank == worst && is_plainer);
  if (!is_better || leaf.rank == Rank::kNameless) return reading;

  leaf.width = width_of(value);
  leaf.is_pointer = fn_.types().is_pointer(fn_.type_of(value));
  leaf.is_signed = is_signed_type(fn_.module().metadata, leaf.source.type).value_or(reading.is_signed);
  const Formula meaning = converted(reading, leaf.width, leaf.is_signed);
  const Interval type = Interval::of_type(leaf.width, leaf.is_signed);
  const Interval range{std::clamp(meaning->range.low, type.low, type.high),
                       std::clamp(meaning->range.high, type.low, type.high)};
  const Reading named{pool_.symbol(range, false), leaf.is_signed};
  // A formula that is beyond the type is that of poison, which says nothing about the symbol.
  pool_.define(named.formula, implies(is_within(meaning, type), equal(named.formula, meaning)));
  leaves_.set(named.formula, std::move(leaf));
  return named;
}

SourceObject LoopModel::spell_call(InstId call) {
  return leaves_.spell_call(call, [&](Value argument) { return value_of(argument); });
}

bool LoopModel::is_invariant(Value value) {
  if (!is_inside(value)) return !fn_.constants().is_undef(value);
  return width_of(value) != 0 ? !read(value).formula->is_varying : is_computed_alike(value.inst());
}

// Whether an instruction of the loop gives the same result each time.
bool LoopModel::is_computed_alike(InstId id) {
  if (const bool* known = is_alike_.find(id)) return *known;
  const Opcode op = fn_[id].op;
  const bool is_alike = within_budget([&] {
    const bool only_computes = is_pure(op) && op != Opcode::kFreeze;
    if (!only_computes && op != Opcode::kLoad && op != Opcode::kCall && op != Opcode::kInvoke) return false;
    return !effects(fn_, id).writes &&
           std::ranges::all_of(fn_.operands(id), [&](Value operand) { return is_invariant(operand); }) &&
           (only_computes || reads_alike(id));
  });
  return is_alike_[id] = is_alike;
}

std::optional<symbolic::Variable> LoopModel::variable_of(Formula symbol) {
  const bool is_signed = leaves_[symbol].is_signed;
  const BlockId latch = loops_.latch(loop_);
  const auto phi = std::ranges::find(header_phis_, symbol, &std::pair<Formula, InstId>::first);
  if (phi != header_phis_.end()) {
    const InstId id = phi->second;
    const uint32_t back_edge = fn_.predecessors(header_)[0].block == latch ? 0 : 1;
    return symbolic::Variable{symbol, number(fn_.operand(id, 1 - back_edge), is_signed),
                              number(fn_.operand(id, back_edge), is_signed)};
  }
  const auto found = std::ranges::find(cells_, symbol, &Cell::variable);
  if (found == cells_.end()) return std::nullopt;
  Cell& cell = *found;
  const Formula start = converted(value_on_entry(cell), width_of(cell.load), is_signed);
  const Formula next = held_in(cell, copy_.analyses().memory_ssa().state_at_end(latch));
  return next ? std::optional(symbolic::Variable{symbol, start, next}) : std::nullopt;
}

std::vector<symbolic::Variable> LoopModel::variables_in(std::span<const Formula> formulas) {
  std::vector<Formula> symbols;
  for (const Formula formula : formulas) collect_symbols(formula, symbols);
  std::vector<symbolic::Variable> variables;
  for (size_t i = 0; i < symbols.size() && variables.size() < kMaxVariables; ++i) {
    const std::optional<symbolic::Variable> variable =
        symbols[i]->is_varying ? variable_of(symbols[i]) : std::nullopt;
    if (!variable) continue;
    variables.push_back(*variable);
    collect_symbols(variable->next, symbols);
  }
  return variables;
}

symbolic::Recurrence LoopModel::recurrence(std::span<const Formula> wanted) {
  symbolic::Recurrence loop;
  std::vector<Formula> roots;
  for (uint32_t i = 0; i < passages_.size(); ++i) {
    roots.push_back(condition_of(passages_[i]));
    loop.gates.push_back({roots.back(), follows_body(passages_[i]), i});
  }
  roots.insert(roots.end(), wanted.begin(), wanted.end());
  loop.variables = variables_in(roots);
  for (const BlockId block : loops_.blocks(loop_)) {
    if (loop.checks.size() == kMaxChecks) break;
    const Formula check = loops_.loop_of(block) == loop_ ? check_in(block) : Formula();
    if (check && !check->is_true()) loop.checks.push_back(check);
  }
  return loop;
}

std::optional<symbolic::Progression> LoopModel::progression_of(InstId phi, const symbolic::Recurrence& loop,
                                                               symbolic::Facts& facts) {
  const Formula symbol = value_of(phi);
  std::optional<symbolic::Variable> variable = symbol ? variable_of(symbol) : std::nullopt;
  if (!variable) return std::nullopt;
  if (const symbolic::Variable* normalized = loop.find(symbol)) return symbolic::progression_of(*normalized);
  if (variable->next->kind == symbolic::Kind::kChoice && loop.determines(variable->next[0])) {
    const symbolic::Facts::Scope scope(facts);
    loop.assume_going_on(facts);
    variable->next = facts.simplified(variable->next);
  }
  return symbolic::progression_of(*variable);
}

}  // namespace theriac::iterations
