#include "refine/encode/context.h"

#include <algorithm>

#include "text/printer.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxSteps = 30'000;
// Labels from here on are those of byval arguments and of events that match none in the source.
constexpr uint32_t kMaxEvents = 1U << (kLabelWidth - 1);

}  // namespace

State State::branch(Term condition) const {
  State state = *this;
  if (condition.is_true() || std::ranges::find(path, condition) != path.end()) return state;
  const bool is_excluded = std::ranges::find(path, !condition) != path.end();
  state.reached = reached && (is_excluded ? condition.number(0) : condition);
  state.path.push_back(condition);
  return state;
}

std::vector<Term> operands_of(const Lane& place, Term length) { return {place.object, place.bits, length}; }

Context::Context(World& shared, Side own_side, const Strategy& own_strategy,
                 const Execution* source_execution)
    : world(shared),
      side(own_side),
      strategy(own_strategy),
      source(source_execution),
      terms(shared.terms),
      operations(shared, own_side),
      memory(shared, own_side, operations),
      leaked_bases(shared.no_bases()) {
  execution.is_cut = never();
}

uint32_t Context::count_activations(FunctionRef<bool(const Function&)> test) const {
  uint32_t count = 0;
  for (const Activation* one = activation; one != nullptr; one = one->caller) count += test(one->fn) ? 1 : 0;
  return count;
}

ValueIndex Context::remember(Lanes value) {
  values_.push_back(std::move(value));
  return static_cast<ValueIndex>(values_.size() - 1);
}

Lanes Context::peek(const State& state, Value value) {
  if (value.is_local()) {
    Lanes lanes = values_[state.values[value.inst()]];
    if (!world.has_other_spaces()) return lanes;
    // An invariant of a loop makes up lanes without looking at their type.
    const SmallVector<Slot, 1> own = slots(fn().type_of(value));
    for (size_t i = 0; i < lanes.size(); ++i) lanes[i].space = own[i].space;
    return lanes;
  }
  Lanes lanes = operations.constant(value);
  absorb_consequences(state);
  return lanes;
}

Operand Context::use(const State& state, Value value) {
  Operand operand{fn().type_of(value), peek(state, value)};
  world.draw_together(operand.lanes);
  return operand;
}

Lane Context::settled(const State& state, Lane lane, Term matters, const std::string& what) {
  if (world.guide() != nullptr) world.guide()->note_settled(state.when() && matters, lane);
  const Term happens = state.when() && matters && world.settle(lane);
  if (!happens.is_false())
    execution.ub.push_back({happens, site(), what, execution.steps.size(), /*concerns_poison=*/true});
  return lane;
}

// From here on the value is known to be neither poison nor undef, which keeps later terms small.
Lane Context::use_settled(State& state, Value value, const std::string& what) {
  const Lane before = peek(state, value)[0];
  const Lane lane = settled(state, before, always(), what);
  if (value.is_local() && before.has(smt::kUndef) && world.guide() == nullptr)
    state.values[value.inst()] = remember({lane});
  return lane;
}

Lane Context::located(const State& state, const Lane& place, Term length) {
  if (place.space != 0 && !inst().has(Flags::kVolatile))
    undefined_if(state, !is_zero(length) && !world.fits_space(side, place),
                 "the object does not fit its address space");
  const Lane flat = world.flat(side, place);
  return world.guide() != nullptr ? world.guide()->located(side, state.when(), flat, length) : flat;
}

void Context::define(State& state, InstId id, Lanes value) {
  if (execution.steps.size() == kMaxSteps) throw smt::TooLarge();
  absorb_consequences(state);
  if (world.guide() == nullptr) execution.steps.push_back({{&fn(), id}, state.when(), value});
  state.values[id] = remember(std::move(value));
}

void Context::undefined_if(const State& state, Term condition, std::string what) {
  const Term happens = state.when() && condition;
  if (!happens.is_false()) execution.ub.push_back({happens, site(), std::move(what), execution.steps.size()});
}

void Context::approximate(const State& state, Direction direction, Term condition, std::string what) {
  approximate(state, {direction, condition, std::move(what)});
}

void Context::approximate(const State& state, Approximation approximation) {
  approximation.applies = state.when() && approximation.applies;
  approximation.site = site();
  approximation.side = side;
  if (!approximation.applies.is_false()) world.approximations.push_back(std::move(approximation));
}

void Context::claim(const State& state, Claim claim) {
  claim.when = state.when() && claim.when;
  this->claim(std::move(claim));
}

void Context::claim(Claim claim) {
  if (claim.when.is_false()) return;
  for (Term& operand : claim.operands) operand = world.without_undef(operand);
  if (claim.site.fn == nullptr) claim.site = site();
  if (is_source())
    world.approximations.push_back({Direction::kUnder, claim.when, claim.what, claim.site, side});
  execution.claims.push_back(std::move(claim));
}

void Context::claim_without_gain(const State& state, Claim claim) {
  claim.when = state.when() && claim.when;
  claim.site = site();
  if (!claim.when.is_false()) execution.claims.push_back(std::move(claim));
}

void Context::note_safeguard(const State& state, Safeguard safeguard) {
  if (is_source() && safeguard.is_kept.is_false()) return;
  safeguard.when = state.when();
  safeguard.site = site();
  execution.safeguards.push_back(std::move(safeguard));
}

void Context::cut(const State& state, Term condition, BlockId block, Progress progress) {
  const Term happens = state.when() && condition;
  if (happens.is_false()) return;
  execution.is_cut = execution.is_cut || happens;
  execution.cuts.push_back({happens, {&fn(), block}, progress});
}

void Context::absorb_consequences(const State& state) {
  Consequences consequences = operations.take_consequences();
  if (const Term happens = state.when() && consequences.ub; !happens.is_false()) {
    execution.ub.push_back({happens, site(), "it divides by zero or poison, or the quotient overflows",
                            execution.steps.size(), /*concerns_poison=*/true});
  }
  for (Approximation& approximation : consequences.approximations)
    approximate(state, std::move(approximation));
  for (Approximation& approximation : memory.take_approximations())
    approximate(state, std::move(approximation));
  for (const Value address : consequences.ranged_addresses)
    claim(state, {print_constant(fn().module(), address), "`inrange`", always()});
}

void Context::leak(Term when, Term basis) {
  if (world.guide() != nullptr) return world.guide()->note_leak(basis);
  leaked_bases = leaked_bases | ite(when, basis, basis.number(0));
}

Term Context::may_halt(State& state, const std::string& name, std::span<const Term> key) {
  const Term halts = world.input({Role::kHalts, name}, 0, key);
  state.is_running = state.is_running && !halts;
  return halts;
}

Term Context::emit(State& state, Event event) {
  if (execution.events.size() + 1 == kMaxEvents) throw smt::TooLarge();
  // The callee may look at the exceptions, and never return.
  if (activation->attributes.function.has(Attribute::kStrictFp) ||
      world.attributes(Side::kSource).has(Attribute::kStrictFp))
    note_safeguard(state, {kFloatExceptions, kFloatExceptions, never()});
  event.site = site();
  event.when = state.when();
  event.previous = state.last_event;
  event.memory = state.memory;
  event.label = world.guide() != nullptr ? world.guide()->label()
                : is_source()            ? world.label(execution.events.size() + 1)
                                         : label_in_target(event);
  execution.events.push_back(std::move(event));
  return state.last_event = execution.events.back().label;
}

Term Context::label_in_target(Event& event) {
  const std::vector<Event>& events = source->events;
  const auto is_alike = [&](const Event& other) {
    return other.shape == event.shape && other.callee == event.callee;
  };
  auto earlier = strategy.pairs_calls_in_order ? std::ranges::count_if(execution.events, is_alike) : -1;
  for (size_t i = 0; i < events.size(); ++i) {
    const Event& other = events[i];
    if (is_alike(other) &&
        (earlier-- == 0 || (other.when == event.when && other.previous == event.previous))) {
      event.candidates = {i};
      break;
    }
    const bool may_be_same = other.callee == event.callee || other.callee.empty() || event.callee.empty();
    if (may_be_same && other.shape == event.shape && !equal(other.previous, event.previous).is_false())
      event.candidates.push_back(i);
  }
  if (event.candidates.empty()) return world.label(kMaxEvents);
  Term label = events[event.candidates[0]].label;
  for (const size_t i : std::span(event.candidates).subspan(1))
    label = ite(events[i].when && equal(events[i].previous, event.previous), events[i].label, label);
  return label;
}

}  // namespace theriac::refine
