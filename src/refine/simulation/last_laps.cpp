// Following a loop that only the source has: the target has replaced it by a formula, or has dropped it, or
// is undefined in runs in which the source becomes so only many laps later.
//
// If the loop has no events and must end, a defined run comes to its head a last time. The trace jumps to the
// visit before that one, or stays where it is if there is only one. An invariant of the source alone
// describes that state, and two facts come with it: the run does not come back twice, and if it leaves at
// once it has made no lap. Two laps, and not one, show the test that lets the run go on and the accesses that
// follow it.
#include "refine/simulation/invariant.h"
#include "refine/simulation/leg.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxForeseenReadings = 4;

}  // namespace

// The state when the source is next at this head, if it ever is. Throws Mismatch.
std::vector<Joint> Follower::lap_alone(Session& session, const Joint& head) {
  Follower lap(session, head, {.end = Leg::End::kJoin, .cursor = head[Side::kTarget]}, Company::kAlone);
  const Function& fn = lap.layout_.fn;
  const BlockId loop = fn[head[Side::kSource].next].block;
  const auto has_left = [&](const Trace& trace) {
    return !trace.cursor.next || !lap.layout_.contains(loop, fn[trace.cursor.next].block);
  };
  const auto has_safeguards = [](const Trace& trace) { return !trace.effects.safeguards.empty(); };
  while (!lap.running_.empty() && lap.running_.back().laps == 0) {
    if (!lap.advance(Pruning::kByTerms) || !lap.ended_.empty() ||
        std::ranges::any_of(lap.running_, has_safeguards))
      throw Mismatch("the source has a loop with side effects that the target lacks",
                     {&session.layout(Side::kTarget).fn, head[Side::kTarget].next});
    std::erase_if(lap.running_, has_left);
    lap.merge_next();
  }
  if (lap.running_.empty()) return {};
  Joint arrival = head;
  arrival[Side::kSource] = lap.running_[0].cursor;
  arrival.knowledge = lap.facts_;
  return {arrival};
}

void Follower::skip_to_last_laps(Trace& trace) {
  const BlockId loop = layout_.fn[trace.cursor.next].block;
  State& state = trace.cursor.state;
  Joint entry{{trace.cursor, start_[Side::kTarget]}, facts_, start_.label};
  entry.knowledge.add(state.reached);
  for (const Term fact : guarded_) entry.knowledge.add(fact);
  forget_path(entry[Side::kSource].state);
  Invariant invariant(session_, entry, Company::kAlone);
  for (unsigned round = 0; round < Invariant::kMaxRounds; ++round) {
    Joint head = invariant.at_head();
    std::vector<Joint> arrivals = lap_alone(session_, head);
    if (invariant.weaken(arrivals)) continue;
    if (session_.demand(Side::kSource, loop) == Progress::kNothing && !invariant.has_few_laps(arrivals))
      break;
    invariant.require(arrivals);
    learn(implies(state.reached, invariant.ranges()));
    State& later = head[Side::kSource].state;
    state.values = std::move(later.values);
    state.memory = std::move(later.memory);
    trace.last_laps = {loop, is_zero(invariant.laps()), ++skipped_loops_};
    return;
  }
  throw Mismatch("the source has a loop that the target lacks", leg_.site);
}

// For a trace that has just taken an edge. Returns whether any run does.
bool Follower::stays_in_last_laps(Trace& trace) {
  if (!trace.last_laps) return true;
  Trace::LastLaps& laps = *trace.last_laps;
  const Term reached = trace.cursor.state.reached;
  const BlockId block = trace.cursor.next ? layout_.fn[trace.cursor.next].block : BlockId();
  if (block == laps.head && std::exchange(laps.has_come_back, true)) {
    learn(!reached);
    return false;
  }
  if (block && layout_.contains(laps.head, block)) return true;
  if (!laps.has_come_back) learn(implies(reached, laps.is_first));
  trace.last_laps.reset();
  return true;
}

// A bound that a counter is compared with until it gets there cannot be undef, as one that is loaded might
// otherwise be. The facts of the source's run hold for all readings, so a reading is stable if no second one
// satisfies them. The leg is taken for some reading, which is the first.
void Follower::foresee_stability() {
  Judge& judge = session_.judge;
  smt::TermSet readings;
  for (const SettledUse& use : leg_.effects.settled) {
    if (session_.readings.is_stable(facts_, use.bits) ||
        judge.rules_out(facts_, use.when && !session_.readings.stability(use.bits) && !use.outcome,
                        Stake::kGlance))
      continue;
    readings.merge(session_.readings.unstable_readings(facts_, {use.bits, session_.never()}));
  }
  if (readings.empty() || readings.size() > kMaxForeseenReadings) return;
  Joint start = start_;
  start.knowledge = facts_;
  Follower ahead(session_, start, {.cursor = start[Side::kTarget], .site = leg_.site}, Company::kAlone);
  ahead.skips_laps_ = true;
  const ptrdiff_t obligations = std::ssize(session_.obligations);
  try {
    while (ahead.skipped_loops_ == 0 || std::ranges::any_of(ahead.running_, [](const Trace& trace) {
             return trace.last_laps.has_value();
           })) {
      if (!ahead.advance(Pruning::kBySolver)) break;
    }
  } catch (const Mismatch&) {
    readings.clear();
  }
  const std::vector<Obligation> premises(session_.obligations.begin() + obligations,
                                         session_.obligations.end());
  session_.obligations.resize(obligations);
  // The invariants are proved at once, since the facts of this leg outlive a round that is taken back.
  const auto is_met = [&](const Obligation& duty) {
    return judge.rules_out(*duty.knowledge, duty.violation, Stake::kProof);
  };
  for (const Term reading : readings) {
    const Term second = session_.world.terms.fresh("second reading", reading.width());
    std::vector<Term> facts = ahead.facts_.facts(session_.world.terms);
    smt::substitute(facts, smt::kUndef, {{reading, second}});
    Knowledge both = ahead.facts_;
    for (const Term fact : facts) both.add(fact);
    both.add(session_.readings.stable_terms_agree(reading, second));
    if (!judge.rules_out(both, assumed_ && !equal(reading, second), Stake::kGlance)) continue;
    if (!std::ranges::all_of(premises, is_met)) return;
    facts_.add(session_.readings.mark(reading));
  }
}

}  // namespace theriac::refine
