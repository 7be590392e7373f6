#include "refine/attempt.h"

#include <algorithm>

#include "refine/assumptions.h"
#include "refine/counterexample.h"
#include "refine/encode/aliasing.h"
#include "refine/search.h"

namespace theriac::refine {
namespace {

// The share of the remaining time for a question about the runs that go beyond the bound.
constexpr double kCutShare = 0.3;

struct Pairing {
  std::vector<LocalMatch> matches;
  bool is_certain = true;
};

// The environment can tell locals apart only by how it meets them, so those that it sees must be paired. A
// bad pairing costs the proof and nothing more.
Pairing pair_locals(const std::vector<Object>& source, const std::vector<Object>& target) {
  Pairing pairing;
  std::vector<bool> source_is_done(source.size());
  std::vector<bool> target_is_done(target.size());
  const auto pair_if = [&](auto is_alike) {
    for (uint32_t t = 0; t < target.size(); ++t) {
      for (uint32_t s = 0; s < source.size() && !target_is_done[t]; ++s) {
        const Object& a = source[s];
        const Object& b = target[t];
        if (source_is_done[s] || a.is_heap() != b.is_heap() || b.align < a.align || !is_alike(a, b)) continue;
        pairing.matches.push_back({s, t, b.align});
        source_is_done[s] = target_is_done[t] = true;
      }
    }
  };
  const auto are_visible = [](const Object& a, const Object& b) { return a.is_visible && b.is_visible; };
  const auto are_namesakes = [](const Object& a, const Object& b) {
    return !a.name.empty() && a.name == b.name;
  };
  pair_if([&](const Object& a, const Object& b) { return are_visible(a, b) && are_namesakes(a, b); });
  const size_t by_name = pairing.matches.size();
  pair_if([&](const Object& a, const Object& b) { return are_visible(a, b) && a.size == b.size; });
  pair_if(are_visible);
  pair_if([&](const Object& a, const Object& b) {
    return (a.is_visible || b.is_visible) && are_namesakes(a, b);
  });
  // One that is left over may have been merged with any local of the other side.
  pairing.is_certain = pairing.matches.size() <= by_name + 1;
  for (size_t i = 0; i < source.size(); ++i)
    pairing.is_certain &= source_is_done[i] || !source[i].is_visible || target.empty();
  for (size_t i = 0; i < target.size(); ++i)
    pairing.is_certain &= target_is_done[i] || !target[i].is_visible || source.empty();
  return pairing;
}

// The runs that go beyond the bound in a loop whose demand for progress passes the test.
Term is_cut_where(const Execution& execution, FunctionRef<bool(Progress)> test) {
  Term any = execution.is_cut.number(0);
  for (const Cut& cut : execution.cuts) {
    if (test(cut.progress)) any = any || cut.when;
  }
  return any;
}

// Whether the target demands more of a loop that goes beyond the bound than the source does.
bool adds_progress(const Query& query, Search& search) {
  const Execution& source = query.execution(Side::kSource);
  const Execution& target = query.execution(Side::kTarget);
  return std::ranges::any_of(std::array{Progress::kEndOrInteract, Progress::kEnd}, [&](Progress demand) {
    const Term is_spared = is_cut_where(source, [&](Progress own) { return own < demand; });
    const Term is_demanded = is_cut_where(target, [&](Progress own) { return own >= demand; });
    if (is_spared.is_false() || is_demanded.is_false()) return false;
    return is_spared == source.is_cut ||
           !search.rules_out(query.precondition && !query.is_undefined && is_spared && is_demanded,
                             kCutShare);
  });
}

// No counterexample exists within the bound. Says how much that is worth.
Outcome qualify(const Attempt& attempt, Query& query, Search& search) {
  const Execution& source = query.execution(Side::kSource);
  const Execution& target = query.execution(Side::kTarget);
  const Term is_defined = query.precondition && !query.is_undefined;
  if (search.is_vacuous()) return {Verdict::undecided("the objects cannot all be laid out in memory")};
  Verdict verdict;
  if (!query.is_cut.is_false() && search.is_possible(is_defined && query.is_cut).value_or(true)) {
    const unsigned unroll = attempt.strategy.unroll;
    const std::string bound =
        "up to " + std::to_string(unroll) + (unroll == 1 ? " iteration" : " iterations");
    if (adds_progress(query, search))
      return {Verdict::undecided("the target promises that a loop ends, which no bound can show")};
    if (!search.is_possible(is_defined && !query.is_cut).value_or(true))
      return {.verdict = Verdict::undecided("no run ends with " + bound + "; raise --unroll"),
              .needs_more_iterations = true};
    verdict = {Verdict::Kind::kBounded, bound};
  } else if (attempt.warns && !search.is_possible(is_defined).value_or(true)) {
    verdict.warnings.emplace_back("the source always has undefined behavior");
  }
  if (search.is_possible(is_defined && !query.is_cut && adds_writes(source, target)).value_or(true))
    query.world.assumptions.emplace("no other thread uses the memory that only the target writes");
  note_assumptions(query.world, source, target);
  verdict.assumptions.assign(query.world.assumptions.begin(), query.world.assumptions.end());
  return {verdict};
}

// The round without undef says what a proof is worth. That with undef only has to be worth as much.
enum class Round : uint8_t { kWithoutUndef, kWithUndefUpToBound, kWithUndefInAllRuns };

Outcome worth_of_proof(const Attempt& attempt, Round round, Query& query, Search& search) {
  if (attempt.sample) return {};
  if (search.rests_on_a_cut())
    return {Verdict::undecided("the source matches the target only by choosing to go beyond the bound")};
  if (round == Round::kWithoutUndef) return qualify(attempt, query, search);
  if (round == Round::kWithUndefInAllRuns &&
      !search.rules_out(query.precondition && !query.is_undefined && query.is_cut, kCutShare))
    return {Verdict::undecided("a loop may go beyond the bound")};
  return {};
}

Outcome try_to_decide(const Attempt& attempt, Round round, smt::Solver& solver);

// A proof has taken it that equal calls without side effects give equal answers, which matters only if the
// target repeats one. Optimizers count on that too, so a rewrite that needs it is undecided and not wrong.
bool holds_if_calls_vary(Attempt attempt, Round round, const Execution& target, Verdict::Kind wanted,
                         smt::Solver& solver) {
  std::set<std::string>& varying = attempt.strategy.varying_callees;
  if (attempt.sample || std::ranges::includes(varying, target.repeated_callees)) return true;
  varying.insert(target.repeated_callees.begin(), target.repeated_callees.end());
  attempt.warns = false;
  return try_to_decide(attempt, round, solver).verdict.kind <= wanted;
}

Outcome decide(const Attempt& attempt, Round round, smt::Solver& solver) {
  const std::unique_ptr<Query> query = attempt.encode(round != Round::kWithoutUndef);
  const bool may_meet_undef = attempt.inputs.may_be_undef(query->world);
  query->find_faults();
  Search search(*query, solver);
  const Finding finding = search.run(attempt.strategy.by_induction || attempt.strategy.pairs_calls_in_order);
  switch (finding.kind) {
    case Finding::Kind::kHolds: {
      Outcome outcome = worth_of_proof(attempt, round, *query, search);
      if (outcome.verdict.holds() &&
          !holds_if_calls_vary(attempt, round, query->execution(Side::kTarget), outcome.verdict.kind, solver))
        return {Verdict::undecided("a call without side effects may give another result each time")};
      outcome.may_meet_undef = may_meet_undef;
      return outcome;
    }
    case Finding::Kind::kCounterexample: return {explain(*query, finding.model, attempt.replays)};
    case Finding::Kind::kTimeout: return {.verdict = Verdict::undecided("timeout"), .has_timed_out = true};
    case Finding::Kind::kApproximate: break;
  }
  return {
      .verdict = {Verdict::Kind::kUndecided,
                  "the answer depends on " + finding.approximation.what + ", which is not modelled exactly",
                  place_of(finding.approximation.site, finding.approximation.side)},
      .is_inexact = true};
}

Outcome try_to_decide(const Attempt& attempt, Round round, smt::Solver& solver) {
  try {
    return decide(attempt, round, solver);
  } catch (const Unsupported& unsupported) {
    return {verdict_for(unsupported)};
  } catch (const smt::TooLarge& error) {
    return {Verdict::undecided(error.what())};
  }
}

}  // namespace

Verdict verdict_for(const Unsupported& unsupported) {
  return {Verdict::Kind::kUndecided, std::string("unsupported: ") + unsupported.what(),
          place_of(unsupported.site, unsupported.side)};
}

std::unique_ptr<Query> Attempt::encode(bool with_undef) const {
  const auto with_matches = [&](const std::vector<LocalMatch>& matches) {
    return std::make_unique<Query>(pair, inputs, strategy, Coverage{dialect, with_undef, sample}, matches);
  };
  std::unique_ptr<Query> query = with_matches({});
  const Pairing pairing = pair_locals(query->world.locals(Side::kSource), query->world.locals(Side::kTarget));
  if (!pairing.matches.empty()) query = with_matches(pairing.matches);
  // Paired locals have the same address, which hides that only the target's may share theirs with each other.
  const auto is_newly_short_lived = [&](const LocalMatch& match) {
    return query->world.locals(Side::kTarget)[match.target].is_short_lived &&
           !query->world.locals(Side::kSource)[match.source].is_short_lived;
  };
  if (pairing.matches.size() > 1 && std::ranges::any_of(pairing.matches, is_newly_short_lived)) {
    query->world.approximations.push_back({Direction::kUnder,
                                           query->world.terms.truth(true),
                                           "whether slots with new lifetime markers share an address",
                                           {},
                                           Side::kTarget});
  }
  if (!pairing.is_certain) {
    query->world.approximations.push_back({Direction::kStricter, query->world.terms.truth(true),
                                           "which local of the target stands for which of the source"});
  }
  return query;
}

Outcome Attempt::run_without_undef(smt::Solver& solver) const {
  return try_to_decide(*this, Round::kWithoutUndef, solver);
}

Outcome Attempt::run_with_undef(Outcome plain, smt::Solver& solver) const {
  if (!plain.verdict.holds() || !undef_inputs || !plain.may_meet_undef) return plain;
  // Each use of undef copies its term, so iterations that the verdict does not speak of are too dear here.
  Attempt own = *this;
  const bool is_proved = plain.verdict.kind == Verdict::Kind::kProved;
  own.strategy.follows_certain_loops = is_proved;
  Outcome full =
      try_to_decide(own, is_proved ? Round::kWithUndefInAllRuns : Round::kWithUndefUpToBound, solver);
  if (full.verdict.kind == Verdict::Kind::kUndecided)
    full.verdict.detail += ", though it holds unless an input is undef";
  if (full.verdict.kind == Verdict::Kind::kWrong)
    full.verdict.warnings.emplace_back("only an undef input shows this; --no-undef-input rules those out");
  return full.verdict.holds() ? plain : full;
}

std::vector<Lanes> Arguments::arguments(World& world, Side side, const Execution* /*source*/) {
  const Function& source = world.function(Side::kSource);
  std::vector<Lanes> all;
  for (uint32_t i = 0; i < source.argument_count(); ++i) {
    const InstId argument = Function::argument(i);
    const AttributeSet& set = world.attributes(Side::kSource, parameter_slot(i));
    const bool is_defined =
        set.has(Attribute::kNoUndef) || set.dereferenceable != 0 || set.dereferenceable_or_null != 0;
    const std::string name = "%" + std::to_string(i);
    Lanes& lanes = all.emplace_back(
        world.unknown(name, world.slots(source.types(), source[argument].type), {}, {}, Role::kArgument));
    for (size_t k = 0; k < lanes.size(); ++k) {
      if (is_defined) {
        lanes[k].clear_poison();
      } else if (source[argument].use_count != 0) {
        // The source cannot tell an argument that it never uses from poison, which is worse than undef.
        lanes[k] = world.as_any_set(side, name + "." + std::to_string(k), lanes[k]);
      }
    }
  }
  return all;
}

}  // namespace theriac::refine
