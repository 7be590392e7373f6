#include "refine/question.h"

#include <algorithm>

#include "refine/encode/aliasing.h"

namespace theriac::refine {
namespace {

Fault fault_of(const Hazard& hazard) {
  return {.happens = hazard.when,
          .what = "the target has undefined behavior: " + hazard.what,
          .site = hazard.site,
          .is_undefined = true};
}

}  // namespace

Question::Question(const Function& source, const Function& target, Inputs& inputs, const Strategy& strategy,
                   bool with_undef, std::vector<LocalMatch> matches, semantics::Dialect dialect)
    : world(source, target, std::move(matches), dialect),
      strategy_(strategy),
      source_executor_(world, Side::kSource, strategy_, nullptr) {
  arguments[0] = inputs.arguments(world, Side::kSource, with_undef, nullptr);
  source_ = &source_executor_.run(arguments[0]);
  precondition = inputs.precondition(world, *source_);
  arguments[1] = inputs.arguments(world, Side::kTarget, with_undef, source_);
  target_ = &target_executor_.emplace(world, Side::kTarget, strategy_, source_).run(arguments[1]);
}

void Question::ask() {
  probe_address_ = world.terms.fresh("probe", world.pointer_width(), smt::kProbe);
  probe_object_ = zext(world.terms.fresh("probed object", kObjectWidth - 1, smt::kProbe), kObjectWidth);
  is_undefined = world.terms.truth(false);
  smt::TermSet source_hazards;
  for (const Hazard& hazard : source_->hazards) {
    is_undefined = is_undefined || hazard.when;
    source_hazards.insert(hazard.when);
  }
  is_cut = source_->is_cut || target_->is_cut;
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Step& step : execution(side).steps) {
      roots[static_cast<size_t>(side)].push_back(step.when);
      for (const Lane& lane : step.value) note(side, lane);
    }
    for (const Hazard& hazard : execution(side).hazards)
      roots[static_cast<size_t>(side)].push_back(hazard.when);
  }

  for (const Hazard& hazard : target_->hazards) {
    if (source_hazards.contains(hazard.when) && !hazard.when.has(smt::kSourceChoice)) continue;
    const Function& fn = *hazard.site.fn;
    const Value callee = is_call_like(fn[hazard.site.inst].op) ? fn.operand(hazard.site.inst, 0) : Value{};
    const std::string name(callee.is_global() ? fn.module()[callee.global()].name : "");
    add(fault_of(hazard), is_library_name(name) ? "what @" + name + " does" : "");
  }
  compare_events();
  compare_exits(source_->returned, target_->returned, true);
  compare_exits(source_->unwound, target_->unwound, false);
  new_promise_fault_ = faults.size();
  faults.push_back({!repeats_promises(*source_, *target_), "the target promises more about aliasing"});

  const auto depends_on_placement = [](const Fault& fault) { return fault.happens.has(smt::kLocalAddress); };
  if (!is_undefined.has(smt::kLocalAddress) && std::ranges::none_of(faults, depends_on_placement)) {
    std::erase_if(world.approximations,
                  [](const Approximation& loose) { return loose.what.starts_with("the freedom to place"); });
  }
}

bool Question::add_aliasing() {
  // A proof by induction sees one iteration, and so not every pair.
  if (std::exchange(has_aliasing_, true) || strategy_.by_induction) return false;
  const bool had_stand_in = !faults[*new_promise_fault_].happens.is_false();
  faults.erase(faults.begin() + static_cast<ptrdiff_t>(*new_promise_fault_));
  const std::vector<Hazard> hazards = aliasing_hazards(*source_);
  for (const Hazard& hazard : hazards) is_undefined = is_undefined || hazard.when;
  for (const Hazard& hazard : had_stand_in ? aliasing_hazards(*target_) : std::vector<Hazard>()) {
    add(fault_of(hazard));
  }
  return had_stand_in || !hazards.empty();
}

void Question::add(Fault fault, const std::string& doubt) {
  if (fault.happens.is_false()) return;
  if (!doubt.empty()) world.approximations.push_back({fault.happens, doubt, fault.site, fault.side});
  faults.push_back(std::move(fault));
}

void Question::note(Side side, const Lane& lane) {
  std::vector<Term>& own = roots[static_cast<size_t>(side)];
  own.insert(own.end(), {lane.bits, lane.poison, lane.object, lane.mask});
}

// The value may be used twice. One choice of the source must then serve for both uses.
Term Question::differs(const Lane& source, const Lane& target) {
  const Term once = !refines(source, target);
  if (!target.has(smt::kUndef) || !world.source_has_choices()) return once;
  return once || !refines(world.draw(source), world.draw(target));
}

Fault Question::byte_fault(const MemoryState& source, const MemoryState& target, const Lane& place,
                           Term is_observed) {
  const Chunk before = source_executor_.memory().read(source, place, 1, {});
  const Chunk after = target_executor_->memory().read(target, place, 1, {});
  note(Side::kSource, before.lane);
  note(Side::kTarget, after.lane);
  const auto defined_part = [&](const Lane& byte) {
    return Lane{.bits = byte.bits & ~before.uninitialized, .poison = byte.poison, .mask = byte.mask};
  };
  const Term loses_more = !is_zero(after.uninitialized & ~before.uninitialized) ||
                          !(is_zero(before.lane.object) || equal(before.lane.object, after.lane.object));
  Term is_wrong =
      differs(defined_part(before.lane), defined_part(after.lane)) || (!before.lane.poison && loses_more);
  if (before.lane.mask.exists())
    is_wrong = is_wrong || !is_zero(after.uninitialized & ~before.uninitialized & ~before.lane.mask);
  if (before.lane == after.lane && before.uninitialized == after.uninitialized)
    is_wrong = world.terms.truth(false);
  return {.happens = is_observed && is_wrong,
          .what = "memory differs",
          .value = after.lane,
          .expected = before.lane,
          .place = place};
}

// Any one byte stands for all of them.
std::vector<Fault> Question::memory_faults(const MemoryState& source, const MemoryState& target,
                                           const Footprint& observed) {
  std::vector<Fault> found;
  Memory& before = source_executor_.memory();
  Memory& after = target_executor_->memory();
  const auto compare = [&](Term object, Term is_reachable) {
    const Term is_covered = observed.covers(object, is_reachable);
    if (is_covered.is_false()) return;
    const Term is_observed = is_covered && before.is_alive(source, object);
    const Lane place = world.pointer(probe_address_, object);
    const Term is_inside =
        object.is_constant() ? world.contains(Side::kSource, object, probe_address_, probe_address_.number(1))
                             : world.terms.truth(true);
    found.push_back(byte_fault(source, target, place, is_observed && is_inside));
    found.push_back(
        {is_observed && !after.is_alive(target, object), "the target has ended the life of an object"});
  };
  compare(probe_object_, world.terms.truth(true));
  for (const auto& [number, local] : source.locals) {
    const auto twin = target.locals.find(number);
    if (twin == target.locals.end()) continue;
    compare(world.object_number(number), local.has_escaped);
    const Term escapes_differently = !equal(local.has_escaped, twin->second.has_escaped);
    if (!escapes_differently.is_false())
      world.approximations.push_back({escapes_differently, "whether a local has escaped"});
  }
  return found;
}

void Question::compare_event(const Event& source, const Event& target, Term both) {
  const std::string& doubt = target.doubt.empty() ? source.doubt : target.doubt;
  const bool is_call = is_call_like((*target.site.fn)[target.site.inst].op);
  for (size_t i = 0; i < source.inputs.size(); ++i) {
    add({both && differs(source.inputs[i], target.inputs[i]),
         is_call ? "a call gets a different argument" : "a volatile or atomic access differs", target.site,
         Side::kTarget, target.inputs[i], source.inputs[i]},
        doubt);
  }
  const bool promises_more = (source.effects & target.effects) != source.effects ||
                             !std::ranges::includes(source.promises, target.promises);
  add({both && world.terms.truth(promises_more), "a call promises more than in the source", target.site},
      doubt);
  if (source.callee != target.callee)
    world.approximations.push_back({both && world.terms.truth(target.has_attributes),
                                    "the attributes of a function that is called indirectly"});
  for (Fault& fault : memory_faults(source.memory, target.memory, source.observed)) {
    fault.happens = both && fault.happens;
    fault.what += is_call ? " at a call" : " at an atomic access";
    fault.site = target.site;
    add(std::move(fault), doubt);
  }
}

// The sequences are equal if each event of one side has its like on the other, after the same event.
void Question::compare_events() {
  std::vector<Term> is_repeated(source_->events.size(), world.terms.truth(false));
  for (const Event& event : target_->events) {
    Term is_expected = world.terms.truth(false);
    for (const size_t index : event.candidates) {
      const Event& original = source_->events[index];
      const Term is_taken = equal(event.label, original.label);
      is_expected = is_expected || (is_taken && original.when && equal(original.previous, event.previous));
      is_repeated[index] = is_repeated[index] || (event.when && is_taken);
    }
    add({event.when && !is_expected, "the target has a side effect that the source does not have there",
         event.site},
        event.doubt);
    for (const size_t index : event.candidates) {
      const Event& original = source_->events[index];
      compare_event(original, event, event.when && original.when && equal(event.label, original.label));
    }
  }
  for (size_t i = 0; i < is_repeated.size(); ++i) {
    const Event& event = source_->events[i];
    add({event.when && !is_repeated[i] && !target_->is_cut, "the target lacks a side effect of the source",
         event.site, Side::kSource},
        event.doubt);
  }
}

void Question::compare_exits(const std::optional<Exit>& source, const std::optional<Exit>& target,
                             bool is_return) {
  const std::string verb = is_return ? "return" : "unwind";
  const Term in_source = source ? source->when : world.terms.truth(false);
  const Term in_target = target ? target->when : world.terms.truth(false);
  add({in_source && !in_target && !target_->is_cut, "the source can " + verb + " where the target does not"});
  add({in_target && !in_source, "the target can " + verb + " where the source does not"});
  if (!source || !target) return;
  for (size_t i = 0; i < source->value.size(); ++i) {
    add({.happens = in_source && in_target && differs(source->value[i], target->value[i]),
         .what = is_return ? "the result differs" : "the exception differs",
         .value = target->value[i],
         .expected = source->value[i]});
  }
  for (Fault& fault : memory_faults(source->memory, target->memory, {true})) {
    fault.happens = in_source && in_target && fault.happens;
    fault.what += " when the function " + verb + "s";
    add(std::move(fault));
  }
}

}  // namespace theriac::refine
