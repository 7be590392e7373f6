// The `captures` attribute, and which parameters the environment may have learned of.
//
// The LangRef does not make a forbidden capture undefined behavior, so each is a claim: the target may
// capture a parameter against its promise only in runs in which the source does.
#include <fmt/format.h>

#include "refine/encode/promises.h"

namespace theriac::refine {

void PromiseChecker::claim_capture(const Contract& contract, Claim claim, Term basis, uint8_t components,
                                   bool is_result) {
  const Term when = claim.when;
  for (const Parameter& parameter : contract.pointers) {
    const Captures captures = contract.attributes.parameters[parameter.position].set.captures;
    const unsigned forbidden = components & ~(is_result ? captures.in_result : captures.elsewhere);
    for (unsigned component = 1; component <= forbidden; component *= 2) {
      if ((forbidden & component) == 0) continue;
      claim.key = key_of(contract, parameter, fmt::format("captures {} {}", component, is_result));
      claim.what = "`captures`";
      claim.when = when && bit(basis, parameter.bit);
      context_.claim(claim);
    }
  }
}

void PromiseChecker::note_capture(const State& state, const Lane& pointer, uint8_t components, Term happens,
                                  Claim::Alone alone) {
  const Term when = state.when() && happens && !pointer.poison;
  for (const Contract& contract : contracts_)
    claim_capture(contract, {.when = when, .alone = alone}, pointer.basis, components, /*is_result=*/false);
}

// If the source keeps the address secret, so does any target whose results refine the source's, whatever it
// computes on the way. Only a promise that the source lacks needs a check.
void PromiseChecker::note_inspection(const State& state, const Lane& pointer, uint8_t components,
                                     Claim::Alone alone) {
  const Claim claim{.when = state.when() && !pointer.poison, .alone = alone};
  for (const Contract& contract : std::span(contracts_).subspan(1))
    claim_capture(contract, {.when = claim.when}, pointer.basis, components, /*is_result=*/false);
  for (const Parameter& parameter : contracts_[0].pointers) {
    Captures before = context_.world.attributes(Side::kSource, parameter_slot(parameter.position)).captures;
    if (Guide* guide = context_.world.guide())
      before.elsewhere &= guide->captured_by_source(parameter.position);
    claim_capture(contracts_[0], claim,
                  pointer.basis & context_.terms.number(kBasisWidth, uint64_t{1} << parameter.bit),
                  components & before.elsewhere, /*is_result=*/false);
  }
}

Term PromiseChecker::held_by(Term object) {
  return map_arms(object, [&](Term arm) {
    const auto found = is_local(arm) ? held_bases_.find(arm->value.low_word()) : held_bases_.end();
    return found == held_bases_.end() ? context_.world.no_bases() : found->second;
  });
}

void PromiseChecker::hold(const State& state, Term holder, Term basis) {
  Term is_shared = context_.always();
  for (const Reachable& local : context_.memory.locals_among(holder)) {
    held_bases_[local.object->value.low_word()] = held_by(local.object) | basis;
    is_shared = is_shared && !local.condition;
  }
  context_.leak(state.when() && is_shared, basis);
}

// A pointer in a local is captured only once the environment can read the local. One in other memory is
// unless it is overwritten in time, which `check_stored_pointers` finds out.
void PromiseChecker::note_stored_pointer(const State& state, const Lane& place, const Lane& pointer) {
  if (pointer.basis.is_zero()) return;
  if (context_.world.guide() != nullptr) {
    context_.leak(state.when(), pointer.basis);
    return note_capture(state, pointer, Captures::kAll, context_.always(), Claim::Alone::kMayBeRight);
  }
  hold(state, place.object, pointer.basis);
  const Term is_shared =
      map_arms(place.object, [&](Term arm) { return context_.terms.truth(!is_local(arm)); });
  const Term when = state.when() && is_shared && !pointer.poison;
  if (!when.is_false()) stored_pointers_.push_back({when, place, pointer, context_.site()});
  for (const Contract& contract : std::span(contracts_).subspan(1)) {
    const Term is_own = context_.world.is_known(context_.side, place.object, [&](const Object& object) {
      return object.is_on_stack() && object.position >= contract.first_local;
    });
    claim_capture(contract, {.when = state.when() && !is_own && !pointer.poison}, pointer.basis,
                  Captures::kAll,
                  /*is_result=*/false);
  }
}

void PromiseChecker::note_copy(const State& state, const Lane& to, const Lane& from) {
  Lane held = context_.world.null();
  held.basis = held_by(from.object);
  if (held.basis.is_zero()) return;
  hold(state, to.object, held.basis);
  const Term is_shared = map_arms(to.object, [&](Term arm) { return context_.terms.truth(!is_local(arm)); });
  note_capture(state, held, Captures::kAll, is_shared, Claim::Alone::kMayBeRight);
}

void PromiseChecker::note_revealed(const State& state, Term object) {
  Lane held = context_.world.null();
  held.basis = held_by(object);
  for (const Reachable& local : context_.memory.escaped(state.memory))
    held.basis = held.basis | ite(local.condition, held_by(local.object), held.basis.number(0));
  if (held.basis.is_zero()) return;
  context_.leaked_bases = context_.leaked_bases | held.basis;
  note_capture(state, held, Captures::kAll, context_.always(), Claim::Alone::kMayBeRight);
}

void PromiseChecker::check_stored_pointers(const CallResult& result) {
  const Contract& contract = contracts_[0];
  if (result.returned) {
    for (const Lane& lane : result.returned->value)
      note_revealed(result.returned->state,
                    lane.has_provenance() ? lane.object : context_.world.object_number(0));
    note_revealed(result.returned->state, context_.world.object_number(0));
  }
  if (result.unwound) note_revealed(result.unwound->state, context_.world.object_number(0));
  const auto promises_something = [](const Attributes& own) { return own.set.captures != Captures(); };
  if (std::ranges::none_of(contract.attributes.parameters, promises_something)) return;
  for (const auto& [when, place, pointer, site] : stored_pointers_) {
    Term remains = context_.never();
    if (result.returned && context_.memory.locals_among(place.object).empty()) {
      const State& end = result.returned->state;
      const Lane last = context_.memory.read(end.memory, place, pointer.bits.width() / 8, {}).lane;
      remains = end.when() && !last.poison && equal(last.basis, pointer.basis);
    }
    claim_capture(contract, {.when = when && remains, .alone = Claim::Alone::kIsWrong, .site = site},
                  pointer.basis, Captures::kAll, /*is_result=*/false);
    claim_capture(contract, {.when = when && !remains, .site = site}, pointer.basis, Captures::kAll,
                  /*is_result=*/false);
  }
}

}  // namespace theriac::refine
