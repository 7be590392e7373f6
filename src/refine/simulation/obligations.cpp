// What must hold for the target's leg to refine the source's way of following it.
#include "refine/simulation/contents.h"
#include "refine/simulation/leg.h"

namespace theriac::refine {
namespace {

constexpr unsigned kMaxBlocksAhead = 10;

std::shared_ptr<const Knowledge> snapshot(const Knowledge& knowledge) {
  return std::make_shared<const Knowledge>(knowledge);
}

bool promises_initialization(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.module().attributes.find(fn.attributes(parameter_slot(i)), "initializes")) return true;
  }
  return false;
}

// A write through such a parameter leaves poison behind, even if it changes nothing.
bool has_dead_parameter(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).has_any({Attribute::kDeadOnReturn, Attribute::kDeadOnUnwind}))
      return true;
  }
  return false;
}

}  // namespace

// The duties of stability come first, because only then do the target's branches tell anything of all
// readings.
std::vector<Obligation> Follower::duties(bool of_stability) {
  std::vector<Obligation> all;
  const Effects& effects = leg_.effects;
  if (of_stability) {
    for (const SettledUse& use : effects.settled) {
      if (!session_.readings.is_stable(facts_, use.bits))
        all.push_back({nullptr, use.when && !session_.readings.stability(use.bits) && !use.outcome,
                       "an operand may be undef", use.site});
    }
    return all;
  }
  for (const UbCondition& ub : effects.ub) all.push_back({nullptr, ub.when, ub.what, ub.site});
  for (const Claim& claim : effects.claims)
    all.push_back({nullptr, claim.when && !is_claimed(claim), claim.what, claim.site});
  for (const Access& access : effects.accesses) {
    all.push_back(
        {nullptr, session_.ledger.adds_promise(access), "a new promise about aliasing", access.site});
    if (has_dead_parameter(*access.site.fn))
      all.push_back(
          {nullptr, session_.ledger.adds_write(access), "a new write to memory that dies", access.site});
  }
  return all;
}

// What the source is sure to do before its next event excuses the target's doing it earlier.
void Follower::look_ahead() {
  const auto is_open = [&](const Obligation& duty) { return !facts_.refutes(duty.violation); };
  for (unsigned count = 0; count < kMaxBlocksAhead; ++count) {
    if (std::ranges::none_of(duties(true), is_open) && std::ranges::none_of(duties(false), is_open)) return;
    // Each further lap would repeat the last.
    if (!running_.empty() && running_.back().laps > laps_at_stop_ + 1) return;
    if (!advance(Pruning::kByTerms)) return;
  }
}

// The joint state has the facts of the leg, but its cursors are still those of the start.
Joint Follower::settle_leg(const Trace& trace) {
  Joint joint = start_;
  Knowledge& knowledge = joint.knowledge = facts_;
  for (const Term fact : leg_.effects.facts) knowledge.add(fact);
  if (!trace.cursor.state.reached.is_true()) {
    knowledge.add(trace.cursor.state.reached);
    for (const Term fact : guarded_) knowledge.add(fact);
  }
  for (const bool of_stability : {true, false}) {
    const std::vector<Obligation> all = duties(of_stability);
    const std::shared_ptr<const Knowledge> before = snapshot(knowledge);
    for (const Obligation& duty : all) {
      session_.require(before, duty.violation, duty.what, duty.site);
      knowledge.add(!duty.violation);
    }
    if (!of_stability) break;
    knowledge.add(assumed_ && session_.readings.consequences_of_truth(knowledge, assumed_));
    for (const SettledUse& use : leg_.effects.settled)
      knowledge.add(implies(use.when, session_.readings.consequences_of_stability(knowledge, use.bits)));
  }
  compare_safeguards(snapshot(knowledge), trace);
  session_.has_defined_end |= leg_.end != Leg::End::kUndefined && !knowledge.is_absurd();
  for (const Access& access : leg_.effects.accesses) {
    if (!knowledge.refutes(session_.ledger.adds_write(access)))
      session_.world.assumptions.emplace("no other thread uses the memory that only the target writes");
    if (access.writes && promises_initialization(*access.site.fn)) joint.initializers.push_back(access);
  }
  session_.note_history(trace.effects, leg_.effects);

  for (const BlockId block : trace.blocks) {
    for (Joint::Lap& lap : joint.laps) lap = {layout_.enclosing(lap.source_loop, block), true};
  }
  return joint;
}

void Follower::compare_safeguards(const std::shared_ptr<const Knowledge>& knowledge, const Trace& trace) {
  const std::vector<Safeguard>& own = leg_.effects.safeguards;
  for (const auto& [happens, safeguard] : lost_safeguards(trace.effects.safeguards, own))
    session_.require(knowledge, happens, "the loss of " + safeguard->what, safeguard->site);
  for (const Safeguard& safeguard : own) {
    if (!safeguard.is_kept.is_true()) session_.waived_safeguards.insert(safeguard.key);
  }
  for (const Safeguard& safeguard : trace.effects.safeguards) {
    if (std::ranges::count(own, safeguard.key, &Safeguard::key) == 0)
      session_.lone_safeguards.insert(safeguard.key);
  }
}

void Follower::review_target() {
  if (leg_.end != Leg::End::kExit && !promises_initialization(*leg_.site.fn)) return;
  std::vector<Access> accesses = start_.initializers;
  accesses.insert(accesses.end(), leg_.effects.accesses.begin(), leg_.effects.accesses.end());
  leg_.effects.append(session_.perform(Side::kTarget, {&facts_},
                                       [&](Executor& executor) { executor.review(leg_.cursor, accesses); }));
}

Joint Follower::stop_at(const Station& station) {
  const Trace trace = station.trace;
  laps_at_stop_ = trace.laps;
  look_ahead();
  if (session_.judge.is_thorough) foresee_stability();
  Joint joint = settle_leg(trace);
  joint.cursors = {trace.cursor, leg_.cursor};
  return joint;
}

void Follower::give_up(const std::string& why) {
  Knowledge knowledge = facts_;
  knowledge.add(way_);
  session_.require_no_runs(knowledge, why, leg_.site);
}

void Follower::compare_events(const Joint& joint, const Trace& trace) {
  if (!trace.event) return;
  const Event& source = *trace.event;
  const Event& target = leg_.effects.events[0];
  const std::shared_ptr<const Knowledge> knowledge = snapshot(joint.knowledge);
  for (const auto lanes : {&Event::inputs, &Event::contents}) {
    for (size_t i = 0; i < (source.*lanes).size(); ++i) {
      session_.require(knowledge, !session_.judge.refines(*knowledge, (source.*lanes)[i], (target.*lanes)[i]),
                       "an operand of a side effect differs", leg_.site);
    }
  }
  session_.require(knowledge,
                   memory_differs(session_, *knowledge, source.memory, target.memory, source.observed),
                   "memory differs at a side effect", leg_.site);
}

void Follower::continue_after_event(const Joint& joint, const Trace& trace, std::vector<Joint>& joints) {
  const auto comes_back = [&](std::span<const Cursor> outcomes) {
    Term any = session_.never();
    for (const Cursor& way : outcomes) any = any || way.state.when();
    return any;
  };
  session_.require(snapshot(joint.knowledge), !equal(comes_back(trace.outcomes), comes_back(leg_.outcomes)),
                   "only one side comes back from a call", leg_.site);
  for (const Cursor& target : leg_.outcomes) {
    for (const Cursor& source : trace.outcomes) {
      if (joint.knowledge.refutes(source.state.when() && target.state.when())) continue;
      Joint& next = joints.emplace_back(joint);
      next.cursors = {source, target};
      ++next.label;
      for (Cursor& cursor : next.cursors) {
        next.knowledge.add(cursor.state.when());
        forget_path(cursor.state);
      }
      for (const Term fact : guarded_) next.knowledge.add(fact);
      for (Joint::Lap& lap : next.laps) lap.has_moved = true;
    }
  }
}

void Follower::compare_exits(const Joint& joint, const Trace& trace) {
  const std::shared_ptr<const Knowledge> knowledge = snapshot(joint.knowledge);
  const Cursor& source = trace.cursor;
  for (size_t i = 0; i < source.value.size(); ++i)
    session_.require(knowledge, !session_.judge.refines(*knowledge, source.value[i], leg_.cursor.value[i]),
                     "the result differs", leg_.site);
  // All locals are stack slots, which die here.
  session_.require(
      knowledge,
      log_differs(session_, *knowledge, source.state.memory.shared, leg_.cursor.state.memory.shared),
      "memory differs at the end", leg_.site);
}

bool Follower::ends_alike(const Trace& trace) const {
  if (leg_.end == Leg::End::kExit)
    return !trace.cursor.next && trace.cursor.has_unwound == leg_.cursor.has_unwound;
  const std::vector<Event>& events = leg_.effects.events;
  if (leg_.end != Leg::End::kEvent || !trace.cursor.next || trace.event.has_value() == events.empty())
    return false;
  return events.empty() ||
         (trace.event->shape == events[0].shape && trace.event->callee == events[0].callee &&
          trace.event->inputs.size() == events[0].inputs.size() &&
          trace.event->contents.size() <= events[0].contents.size());
}

std::vector<Joint> Follower::follow_to_end() {
  // An undefined leg is no guide to how far the source must run.
  skips_laps_ = leg_.end == Leg::End::kUndefined && session_.judge.is_thorough;
  while (advance(Pruning::kBySolver)) {
  }
  if (!running_.empty() && session_.judge.is_thorough) {
    skips_laps_ = true;
    blocks_run_ = splits_ = idle_laps_ = 0;
    open_tests_.clear();
    while (advance(Pruning::kBySolver)) {
    }
  }
  if (!running_.empty()) throw Mismatch("the source has a loop that the target lacks", leg_.site);
  for (Trace& trace : ended_) {
    if (!trace.cursor.next)
      learn(session_.perform(Side::kSource, {&facts_},
                             [&](Executor& executor) { executor.review(trace.cursor, {}); }));
  }
  std::vector<Joint> joints;
  for (const Trace& trace : ended_) {
    if (!ends_alike(trace)) {
      const Term happens = way_ && trace.cursor.state.reached;
      if (session_.judge.rules_out(facts_, happens, Stake::kProof)) continue;
      throw Mismatch(
          leg_.end == Leg::End::kUndefined ? "the target may be undefined" : "the side effects differ",
          leg_.site);
    }
    const Joint joint = settle_leg(trace);
    if (leg_.end == Leg::End::kExit) {
      compare_exits(joint, trace);
    } else {
      compare_events(joint, trace);
      continue_after_event(joint, trace, joints);
    }
  }
  return joints;
}

}  // namespace theriac::refine
