#include "refine/query.h"

#include <algorithm>

#include "ir/call.h"
#include "refine/convergence.h"
#include "refine/encode/aliasing.h"
#include "refine/encode/library/standard_functions.h"
#include "refine/provenance.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

Fault fault_of(const UbCondition& ub) {
  return {.happens = ub.when,
          .what = "the target has undefined behavior: " + ub.what,
          .site = ub.site,
          .is_undefined = true,
          .concerns_poison = ub.concerns_poison};
}

// LLVM gives the calls of library functions attributes that follow from C's rules. The model of `free` has
// all that does.
bool calls_library(const Function& fn, InstId id) {
  if (const std::optional<StandardFunction> callee = describe_standard_call(fn, id))
    return callee->name != "free";
  if (!is_call_like(fn[id].op) || CallRef(fn, id).has(Attribute::kNoBuiltin)) return false;
  const Global& callee = fn.module()[CallRef(fn, id).callee()];
  return !callee.is_definition && library_function_named(callee.name) == nullptr &&
         is_standard_function_name(callee.name);
}

// The same, if no byte that the environment supplies is poison.
Lane without_foreign_poison(Lane byte) {
  std::array parts{byte.poison, byte.mask};
  smt::rewrite(parts, smt::kFunction, [](Term term, std::span<const Term>) {
    if (term->table->role(term) == Role::kMemory) return zext(extract(term, 0, 8), term.width());
    const bool is_mask =
        term->table->role(term) == Role::kPoison && term->table->origin(term).name == "memory";
    return is_mask ? term.number(0) : Term();
  });
  std::tie(byte.poison, byte.mask) = std::tie(parts[0], parts[1]);
  return byte;
}

Term are_equal(std::span<const Term> first, std::span<const Term> second, Term result) {
  if (!std::ranges::equal(first, second, {}, &Term::width, &Term::width)) return result.number(0);
  for (size_t i = 0; i < first.size(); ++i) result = result && equal(first[i], second[i]);
  return result;
}

}  // namespace

Query::Query(const Pair& pair, Inputs& inputs, Strategy strategy, Coverage coverage,
             std::vector<LocalMatch> matches)
    : world(pair, std::move(coverage), std::move(matches)),
      strategy_(std::move(strategy)),
      source_executor_(world, Side::kSource, strategy_, nullptr) {
  arguments[0] = inputs.arguments(world, Side::kSource, nullptr);
  source_ = &source_executor_.run(arguments[0]);
  precondition = inputs.precondition(world, *source_);
  arguments[1] = inputs.arguments(world, Side::kTarget, source_);
  target_ = &target_executor_.emplace(world, Side::kTarget, strategy_, source_).run(arguments[1]);
  is_cut = source_->is_cut || target_->is_cut;
  is_undefined = world.terms.truth(false);
  for (const UbCondition& ub : source_->ub) is_undefined = is_undefined || ub.when;
}

void Query::find_faults() {
  has_sure_fault_ = world.terms.truth(false);
  probe_address_ = world.terms.fresh({Role::kProbedAddress}, world.pointer_width(), smt::kProbe);
  probe_object_ = zext(world.terms.fresh({Role::kProbedObject}, kObjectWidth - 1, smt::kProbe), kObjectWidth);
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Step& step : execution(side).steps) {
      roots[index_of(side)].push_back(step.when);
      for (const Lane& lane : step.value) note(side, lane);
    }
    for (const UbCondition& ub : execution(side).ub) roots[index_of(side)].push_back(ub.when);
  }
  compare_undefined_behavior();
  compare_events();
  compare_exits(source_->returned, target_->returned, true);
  compare_exits(source_->unwound, target_->unwound, false);
  if (const std::optional<Divergence> divergence =
          find_divergence(world, *source_, *target_, !is_undefined && !is_cut))
    add({divergence->happens,
         "two threads that make a convergent call together make different calls in the target",
         divergence->site});
  compare_claims();
  for (const auto& [happens, safeguard] : lost_safeguards(source_->safeguards, target_->safeguards))
    add_doubtful({happens, "the target has lost " + safeguard->what, safeguard->site},
                 "the loss of " + safeguard->what);
  add_doubtful({weakens_atomics(*source_, *target_), "an access is less atomic"},
               "whether another thread races with an access that is less atomic");
  note_stray_accesses();
  account_for_approximations();
  narrow_approximations();
  // This stands for the target's violations until `add_aliasing` spells them out.
  new_promise_fault_ = faults.size();
  faults.push_back({!repeats_promises(*source_, *target_), "the target promises more about aliasing"});
}

void Query::compare_undefined_behavior() {
  smt::TermSet shared;
  for (const UbCondition& ub : source_->ub) shared.insert(ub.when);
  for (const UbCondition& ub : target_->ub) {
    if (shared.contains(ub.when) && !ub.when.has(smt::kSourceChoice)) continue;
    add_undefined(ub);
  }
}

void Query::add_undefined(const UbCondition& ub) {
  const Function& fn = *ub.site.fn;
  const bool may_follow = ub.site.inst && calls_library(fn, ub.site.inst);
  add(fault_of(ub),
      may_follow ? "what " + print_constant(fn.module(), fn.operand(ub.site.inst, 0)) + " does" : "");
}

void Query::compare_claims() {
  std::multimap<std::string_view, const Claim*> by_key;
  for (const Claim& claim : source_->claims) by_key.emplace(claim.key, &claim);
  std::vector<std::pair<Fault, const Claim*>> doubtful;
  for (const Claim& claim : target_->claims) {
    Term is_repeated = world.terms.truth(false);
    for (auto [entry, end] = by_key.equal_range(claim.key); entry != end; ++entry) {
      const Term is_same = are_equal(entry->second->operands, claim.operands, entry->second->when);
      is_repeated = is_same == claim.when ? world.terms.truth(true) : is_repeated || is_same;
    }
    const Fault fault{.happens = claim.when && !is_repeated,
                      .what = "the target does not keep its promise: " + claim.what,
                      .site = claim.site,
                      .is_undefined = true};
    if (claim.alone == Claim::Alone::kIsWrong) {
      add(fault);
    } else {
      doubtful.emplace_back(fault, &claim);
    }
  }
  for (const auto& [fault, claim] : doubtful) add_doubtful(fault, claim->what + " in the target");
}

// The environment may point an unknown pointer at any global, even at one whose address it cannot have or
// whose contents it cannot choose.
void Query::note_stray_accesses() {
  const auto is_special = [](const Object& known) { return known.initializer || known.is_private; };
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Access& access : execution(side).accesses) {
      const Term strays =
          access.when && map_arms(access.place.object, [&](Term arm) {
            return arm.is_constant() ? world.terms.truth(false) : world.is_global(arm, is_special);
          });
      if (access.kind != Access::Kind::kByCallee && !strays.is_false()) {
        world.approximations.push_back({Direction::kStricter, strays,
                                        "an unknown pointer to a constant or an internal variable",
                                        access.site, side});
      }
    }
  }
}

// This is the one place where the direction of an approximation takes effect.
void Query::account_for_approximations() {
  for (const Approximation& approximation : std::vector(world.approximations)) {
    if (!approximation.blocks_proof()) continue;
    // Undefined behavior that the source does not really have would excuse any fault, so no fault can stand
    // for it.
    if (approximation.side == Side::kSource) throw Unsupported(approximation.what);
    faults.push_back({approximation.applies, approximation.what, approximation.site});
  }
  // The target may pass anything for poison, and then seems to call another function, unless it passes poison
  // too.
  for (const auto& [is_poison, site] : source_->pure_poison_arguments) {
    if (is_poison.is_false() ||
        std::ranges::count(target_->pure_poison_arguments, is_poison, &std::pair<Term, Site>::first) != 0)
      continue;
    world.approximations.push_back(
        {Direction::kStricter, is_poison, "a poison argument of a call without side effects", site});
  }
}

// Lets a counterexample stand despite an approximation whose topic it does not touch.
void Query::narrow_approximations() {
  using enum Approximation::Topic;
  const auto depends_on_placement = [](const Fault& fault) { return fault.happens.has(smt::kLocalAddress); };
  if (!is_undefined.has(smt::kLocalAddress) && std::ranges::none_of(faults, depends_on_placement))
    std::erase_if(world.approximations, [](const Approximation& one) { return one.topic == kPlacement; });
  narrow_provenance(world.approximations, faults, *source_, *target_);
  if (!have_same_accesses(*source_, *target_)) return;
  // Poison is left out, since an optimizer may know which value an atomic load gives.
  Term breaks_promise = world.terms.truth(false);
  for (const Fault& fault : faults) {
    if (fault.is_undefined && !fault.concerns_poison && !fault.happens.has(smt::kSourceChoice))
      breaks_promise = breaks_promise || fault.happens;
  }
  for (Approximation& one : world.approximations) {
    if (one.topic == kReordering) one.applies = one.applies && !breaks_promise;
  }
}

bool Query::add_aliasing() {
  // A proof by induction sees one iteration, and so not every pair.
  if (has_aliasing_ || strategy_.by_induction) return false;
  has_aliasing_ = true;
  const bool had_stand_in = !faults[new_promise_fault_].happens.is_false();
  faults.erase(faults.begin() + static_cast<ptrdiff_t>(new_promise_fault_));
  std::vector<UbCondition> violations = aliasing_violations(*source_);
  std::ranges::move(forbidden_clobbers(world, source_executor_.memory(), *source_),
                    std::back_inserter(violations));
  for (const UbCondition& ub : violations) is_undefined = is_undefined || ub.when;
  if (had_stand_in) {
    for (const UbCondition& ub : aliasing_violations(*target_)) add_undefined(ub);
    add_doubtful({adds_type_promise(*source_, *target_, world.pointer(probe_address_, probe_object_)),
                  "the target gives memory a new type"},
                 "a new `!tbaa` in the target");
  }
  return had_stand_in || !violations.empty();
}

void Query::add(Fault fault, const std::string& imprecision) {
  if (fault.happens.is_false()) return;
  if (!imprecision.empty())
    world.approximations.push_back(
        {Direction::kStricter, fault.happens, imprecision, fault.site, fault.side});
  if (!fault.happens.has(smt::kSourceChoice)) has_sure_fault_ = has_sure_fault_ || fault.happens;
  faults.push_back(std::move(fault));
}

// The doubt does not spoil a counterexample that has an earlier, sure fault to show.
void Query::add_doubtful(Fault fault, const std::string& doubt) {
  if (fault.happens.is_false()) return;
  world.approximations.push_back(
      {Direction::kStricter, fault.happens && !has_sure_fault_, doubt, fault.site, Side::kTarget});
  faults.push_back(std::move(fault));
}

void Query::note(Side side, const Lane& lane) {
  std::vector<Term>& own = roots[index_of(side)];
  own.insert(own.end(), {lane.bits, lane.poison, lane.object, lane.mask, lane.position});
}

Term Query::differs(const Lane& source, const Lane& target) {
  // Each use of undef is a choice of its own, so the source can always imitate the target in this one alone.
  const Term despite_imitation = !refines(world.imitating(source, target), target);
  const Term once =
      source.has(smt::kUndef) ? despite_imitation && !refines(source, target) : despite_imitation;
  if (!target.has(smt::kUndef) || (!world.source_has_choices() && strategy_.varying_callees.empty()))
    return once;
  // The value may be used twice, and a lasting choice of the source must then serve both uses.
  return once || !refines(world.draw(source), world.draw(target));
}

Fault Query::byte_fault(const MemoryState& source, const MemoryState& target, const Lane& place,
                        Term is_observed) {
  const Chunk before = source_executor_.memory().read(source, place, 1, {});
  return byte_fault(before, target_executor_->memory().read(target, place, 1, {}), place, is_observed);
}

Fault Query::byte_fault(const Chunk& before, Chunk after, const Lane& place, Term is_observed) {
  note(Side::kSource, before.lane);
  note(Side::kTarget, after.lane);
  const bool is_unchanged = before.lane == after.lane && before.uninitialized == after.uninitialized;
  // The source may have loaded and stored undef bits that the target has copied or left alone.
  if (before.lane.has(smt::kUndef) && before.uninitialized != after.uninitialized) {
    after.lane.bits =
        world.with_undef_bits(Side::kTarget, after.lane.bits, after.uninitialized & ~before.uninitialized);
    after.uninitialized = after.uninitialized & before.uninitialized;
  }
  const auto defined_part = [&](const Lane& byte) {
    return Lane{.bits = byte.bits & ~before.uninitialized, .poison = byte.poison, .mask = byte.mask};
  };
  const Term newly_undef = after.uninitialized & ~before.uninitialized;
  const Term loses_more = !is_zero(newly_undef) || !keeps_provenance(before.lane, after.lane);
  Term is_wrong =
      differs(defined_part(before.lane), defined_part(after.lane)) || (!before.lane.poison && loses_more);
  if (before.lane.mask.exists()) is_wrong = is_wrong || !is_zero(newly_undef & ~before.lane.mask);
  if (is_unchanged) is_wrong = world.terms.truth(false);
  // Whoever loads these bytes as a pointer may get back the provenance that `ptrtoint` has exposed.
  if (!is_unchanged && target_executor_->memory().has_exposed()) {
    const Term is_number = is_zero(after.lane.object) && !is_zero(before.lane.object) && !after.lane.poison &&
                           equal(before.lane.bits, after.lane.bits);
    world.approximations.push_back({Direction::kStricter, is_observed && is_wrong && is_number,
                                    "the provenance of a pointer that is stored as an integer"});
  }
  return {.happens = is_observed && is_wrong,
          .what = "memory differs",
          .value = after.lane,
          .expected = before.lane,
          .place = place};
}

// In a sample, the bytes that either side writes are known, and can be compared without a solver.
std::optional<std::vector<Lane>> Query::sampled_writes() const {
  constexpr size_t kMaxComparisons = 1 << 13;
  // Memory is compared at each event, which would take quadratic time for many.
  constexpr size_t kMaxEvents = 4;
  if (!world.is_sample() || source_->events.size() > kMaxEvents) return std::nullopt;
  std::map<std::pair<uint32_t, uint64_t>, Lane> bytes;
  for (const Execution* side : {source_, target_}) {
    for (const Access& access : side->accesses) {
      if (!access.writes || is_local(access.place.object)) continue;
      if (!access.place.object.is_constant() || !access.place.bits.is_constant() ||
          !access.length.is_constant())
        return std::nullopt;
      for (uint64_t i = 0; i < access.length->value.low_word(); ++i) {
        if (bytes.size() * (source_->events.size() + 1) > kMaxComparisons) return std::nullopt;
        bytes.try_emplace({access.place.object->id, access.place.bits->value.low_word() + i},
                          offset_by(access.place, i));
      }
    }
  }
  std::vector<Lane> places;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): the solver's time dwarfs this
  for (const auto& [key, place] : bytes) places.push_back(place);
  return places;
}

// Any one byte stands for all of them.
std::vector<Fault> Query::memory_faults(const MemoryState& source, const MemoryState& target,
                                        const Footprint& observed) {
  std::vector<Fault> found;
  Memory& before = source_executor_.memory();
  Memory& after = target_executor_->memory();
  const auto compare = [&](Term object, Term is_reachable, Term address) {
    const Term is_covered = observed.covers(object, is_reachable);
    if (is_covered.is_false()) return;
    const Term is_unread = world.is_global(object, [](const Object& known) { return known.is_unread; });
    const Term is_observed = is_covered && !is_unread && before.is_alive(source, object);
    const Lane place = world.pointer(address, object);
    const Term is_inside = object.is_constant()
                               ? world.contains(Side::kSource, object, address, address.number(1))
                               : world.terms.truth(true);
    found.push_back(byte_fault(source, target, place, is_observed && is_inside));
    found.push_back(
        {is_observed && !after.is_alive(target, object), "the target has ended the life of an object"});
    if (!is_local(object)) return;
    const Term is_smaller =
        ult(world.find(Side::kTarget, object)->size, world.find(Side::kSource, object)->size);
    found.push_back({is_observed && is_smaller, "an allocation is smaller than in the source"});
  };
  if (const std::optional<std::vector<Lane>> bytes = sampled_writes()) {
    for (const Lane& byte : *bytes) compare(byte.object, world.terms.truth(true), byte.bits);
  } else {
    compare(probe_object_, world.terms.truth(true), probe_address_);
  }
  for (const auto& [number, local] : source.locals) {
    const auto twin = target.locals.find(number);
    if (twin == target.locals.end()) continue;
    compare(world.object_number(number), local.has_escaped, probe_address_);
    const Term escapes_differently = !equal(local.has_escaped, twin->second.has_escaped) ||
                                     !equal(local.is_writable_outside, twin->second.is_writable_outside);
    if (!escapes_differently.is_false())
      world.approximations.push_back(
          {Direction::kStricter, escapes_differently, "whether a local has escaped"});
  }
  return found;
}

// Why the callee may be unable to tell the target's pointer from the source's.
std::string Query::imprecision_of_input(const Event& source, const Event& target, size_t input) {
  if (std::ranges::count(source.call.blind_inputs, input) != 0)
    return "which object a callee gets that cannot see its address";
  const Lane& before = source.inputs[input];
  const Lane& after = target.inputs[input];
  if (!before.is_pointer() || !is_local(before.object) || !is_local(after.object)) return "";
  const Term is_larger =
      ult(world.find(Side::kSource, before.object)->size, world.find(Side::kTarget, after.object)->size);
  return is_larger.is_true() ? "whether a slot of the source is a part of one of the target" : "";
}

void Query::compare_loans(const Event& source, const Event& target, Term both) {
  for (size_t i = 0; i < source.call.loans.size(); ++i) {
    const Loan& loan = source.call.loans[i];
    const auto probed = [&](Lane start) {
      start.bits = start.bits + probe_address_;
      return start;
    };
    const Chunk before = source_executor_.memory().read(source.memory, probed(loan.start), 1, {});
    Chunk after = target_executor_->memory().read(target.memory, probed(target.call.loans[i].start), 1, {});
    // Poison does not refine undef, so strictly no memory may stand for a slot that holds nothing yet.
    const Lane assumed = without_foreign_poison(after.lane);
    if (loan.is_fresh && loan.is_written && before.lane.poison.is_false() && assumed != after.lane) {
      world.assumptions.emplace("the memory that a callee gets in place of a fresh slot holds no poison");
      after.lane = assumed;
    }
    Fault fault =
        byte_fault(before, after, probed(loan.start), both && ult(probe_address_, world.bytes(loan.size)));
    fault.what += " at a call";
    fault.site = target.site;
    add(std::move(fault));
  }
}

void Query::compare_event(const Event& source, const Event& target, Term both) {
  const std::string& imprecision = target.imprecision.empty() ? source.imprecision : target.imprecision;
  const bool is_call = is_call_like((*target.site.fn)[target.site.inst].op);
  for (size_t i = 0; i < source.inputs.size(); ++i) {
    add({both && differs(source.inputs[i], target.inputs[i]),
         is_call ? "a call gets a different argument" : "a volatile or atomic access differs", target.site,
         Side::kTarget, target.inputs[i], source.inputs[i]},
        imprecision.empty() ? imprecision_of_input(source, target, i) : imprecision);
  }
  for (size_t i = 0; i < std::min(source.contents.size(), target.contents.size()); ++i) {
    add({both && differs(source.contents[i], target.contents[i]),
         is_call ? "`errno` differs at a call" : "a volatile load reads other contents", target.site,
         Side::kTarget, target.contents[i], source.contents[i]});
  }
  add({both && world.terms.truth(source.contents.size() > target.contents.size()),
       "a call reads less than in the source", target.site},
      "the attributes that a call has on only one side");
  if (source.callee != target.callee) {
    world.approximations.push_back({Direction::kStricter, both && world.terms.truth(target.has_attributes),
                                    "the attributes of a function that is called indirectly"});
  }
  for (Fault& fault : memory_faults(source.memory, target.memory, source.observed)) {
    fault.happens = both && fault.happens;
    fault.what += is_call ? " at a call" : " at an atomic access";
    fault.site = target.site;
    add(std::move(fault), imprecision.empty() ? source.call.memory_imprecision : imprecision);
  }
  compare_loans(source, target, both);
}

// The sequences are equal if each event of one side has its like on the other, after the same event.
void Query::compare_events() {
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
        event.imprecision);
    for (const size_t index : event.candidates) {
      const Event& original = source_->events[index];
      compare_event(original, event, event.when && original.when && equal(event.label, original.label));
    }
  }
  for (size_t i = 0; i < is_repeated.size(); ++i) {
    const Event& event = source_->events[i];
    add({event.when && !is_repeated[i] && !target_->is_cut, "the target lacks a side effect of the source",
         event.site, Side::kSource},
        event.imprecision);
  }
}

void Query::compare_exits(const std::optional<Exit>& source, const std::optional<Exit>& target,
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
