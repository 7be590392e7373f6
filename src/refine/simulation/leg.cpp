// Running the two sides. What is required of them is in obligations.cpp, and where they meet in stations.cpp.
#include "refine/simulation/leg.h"

#include "ir/views.h"
#include "refine/simulation/contents.h"

namespace theriac::refine {
namespace {

constexpr unsigned kMaxFollowedBlocks = 2000;
constexpr unsigned kMaxSplits = 100;
constexpr unsigned kMaxOpenTests = 1;
// How many laps the solver may keep the source in a loop when it has made all the accesses of the leg.
constexpr unsigned kMaxIdleLaps = 17;
constexpr unsigned kMaxBusyLaps = 64;
// Labels must not wrap, nor meet those of `byval` arguments, which count down from the top.
constexpr uint32_t kMaxLabel = 1U << (kLabelWidth - 1);

// A call that may not come back ends a leg as an event does, since nothing after it may excuse what came
// before.
bool ends_leg(const Function& fn, InstId id, const Effects& effects, std::span<const Cursor> outcomes) {
  const auto may_have_stopped = [](const Cursor& way) {
    return !way.state.is_running.is_true() || way.has_unwound;
  };
  return !effects.events.empty() ||
         (is_call_like(fn[id].op) && (outcomes.empty() || std::ranges::any_of(outcomes, may_have_stopped)));
}

bool may_end_leg(const Inst& inst) {
  return is_call_like(inst.op) ||
         (inst.op >= Opcode::kLoad && inst.op <= Opcode::kFence && !inst.is_simple());
}

Term atom_of(Term condition) { return condition.is(smt::Op::kNot) ? condition[0] : condition; }

void note_selection(Session& session, Term condition) {
  const Term atom = atom_of(condition);
  if (!session.selections.insert(atom).second || !atom.is(smt::Op::kAnd)) return;
  for (const Term part : atom->operands) note_selection(session, part);
}

template <typename T, typename Same>
void add_missing(std::vector<T>& all, const std::vector<T>& more, Same are_same) {
  std::vector<T> missing;
  std::copy_if(std::ranges::mismatch(all, more, are_same).in2, more.end(), std::back_inserter(missing),
               [&](const T& one) {
                 return std::ranges::none_of(all, [&](const T& other) { return are_same(one, other); });
               });
  std::ranges::move(missing, std::back_inserter(all));
}

// Both have a copy of all that came before they parted, which would double at each such meeting.
void add_history(Trace& trace, const Trace& other) {
  add_missing(trace.blocks, other.blocks, std::equal_to());
  add_missing(trace.effects.choices, other.effects.choices, std::equal_to());
  add_missing(trace.effects.accesses, other.effects.accesses, [](const Access& a, const Access& b) {
    return a.site.inst == b.site.inst && a.when == b.when && a.place == b.place && a.length == b.length &&
           a.writes == b.writes;
  });
  add_missing(trace.effects.safeguards, other.effects.safeguards, [](const Safeguard& a, const Safeguard& b) {
    return a.site.inst == b.site.inst && a.key == b.key && a.when == b.when && a.is_kept == b.is_kept &&
           a.subject == b.subject;
  });
}

class Walker {
 public:
  Walker(Session& session, uint32_t label)
      : session_(session), layout_(session.layout(Side::kTarget)), label_(label) {}

  // `view` also has the outcomes of the branches so far, and the stability that is still to be proved.
  void walk(Leg leg, Knowledge view) {
    const Function& fn = layout_.fn;
    while (leg.cursor.next) {
      const InstId id = leg.cursor.next;
      const std::optional<Cursor> before = may_end_leg(fn[id]) ? std::optional(leg.cursor) : std::nullopt;
      if (fn[id].op == Opcode::kSelect && session_.selects_are_branches) settle_condition(leg, view);
      std::vector<Cursor> ways;
      bool goes_on = false;
      Effects effects =
          session_.perform(Side::kTarget, {&view, label_, nullptr, &leg.effects},
                           [&](Executor& executor) { goes_on = executor.step(leg.cursor, ways); });
      for (const SettledUse& use : effects.settled) {
        if (use.when.is_true()) view.add(session_.readings.consequences_of_stability(view, use.bits));
      }

      if (const std::optional<SelectRef> select = as<SelectRef>(fn, id);
          select && select->condition().is_local()) {
        for (const Lane& lane : session_.value(Side::kTarget, leg.cursor.state, select->condition().inst()))
          note_selection(session_, bit(lane.bits, 0));
      }
      leg.site = {&fn, id};
      if (goes_on && before) ways.push_back(leg.cursor);
      const bool is_event = ends_leg(fn, id, effects, ways);
      const bool has_condition = is_terminator(fn[id].op) && !effects.settled.empty();
      leg.effects.append(std::move(effects));
      if (is_event) {
        leg.cursor = *before;
        leg.outcomes = std::move(ways);
        return finish(std::move(leg), Leg::End::kEvent);
      }
      if (!goes_on && is_test_of_lane(id, ways)) {
        run_lane(leg, view, std::move(ways));
      } else if (!goes_on) {
        return fork(std::move(leg), view, std::move(ways), has_condition && fn[id].op == Opcode::kBr);
      }
    }
    finish(std::move(leg), Leg::End::kExit);
  }

  std::vector<Leg> legs;

 private:
  void finish(Leg leg, Leg::End end) {
    leg.end = end;
    legs.push_back(std::move(leg));
  }

  void settle_condition(Leg& leg, Knowledge& view);
  bool is_test_of_lane(InstId branch, std::span<const Cursor> ways) const;
  void run_lane(Leg& leg, const Knowledge& view, std::vector<Cursor> ways);
  void fork(Leg leg, const Knowledge& view, std::vector<Cursor> ways, bool is_on_truth_value);

  Session& session_;
  const Layout& layout_;
  uint32_t label_;
};

// A condition that shares readings with an arm would get others, and all later terms would be unlike the
// source's. If the source branches on it, it is stable, so the proof takes on the duty to show that.
void Walker::settle_condition(Leg& leg, Knowledge& view) {
  const Site site{&layout_.fn, leg.cursor.next};
  const std::span<const Value> operands = layout_.fn.operands(site.inst);
  if (!operands[0].is_local()) return;
  const Lanes& conditions = session_.value(Side::kTarget, leg.cursor.state, operands[0].inst());
  for (const Value arm : operands.subspan(1)) {
    if (!arm.is_local()) continue;
    const Lanes& lanes = session_.value(Side::kTarget, leg.cursor.state, arm.inst());
    for (size_t i = 0; i < lanes.size(); ++i) {
      const Lane& condition = conditions[i * conditions.size() / lanes.size()];
      if (session_.readings.are_independent(view,
                                            std::array{Lane{condition.bits, session_.never()}, lanes[i]}))
        continue;
      leg.effects.settled.push_back({!session_.never(), condition.bits, session_.never(), site});
      view.add(session_.readings.consequences_of_stability(view, condition.bits));
    }
  }
}

// Without masks, a vectorizer branches around a short block for each lane. The loads of all lanes come before
// the first of those, so the source must follow them as one leg.
bool Walker::is_test_of_lane(InstId branch, std::span<const Cursor> ways) const {
  const Function& fn = layout_.fn;
  if (ways.size() != 2 || fn[branch].op != Opcode::kBr ||
      fn.op_of(fn.operand(branch, 0)) != Opcode::kExtractElement)
    return false;
  const BlockId arm = fn[ways[0].next].block;
  const BlockId join = fn[ways[1].next].block;
  for (const InstId id : fn.insts(arm)) {
    if (may_end_leg(fn[id])) return false;
  }
  return fn[fn.terminator(arm)].op == Opcode::kBr && fn.successors(arm).size() == 1 &&
         fn.successors(arm)[0].block == join && fn.predecessors(arm).size() == 1 &&
         fn.predecessors(join).size() == 2 && !layout_.is_head(join);
}

void Walker::run_lane(Leg& leg, const Knowledge& view, std::vector<Cursor> ways) {
  note_selection(session_, ways[0].state.reached);
  std::vector<Cursor> after;
  for (bool goes_on = true; goes_on;) {
    leg.effects.append(
        session_.perform(Side::kTarget, {&view, label_, nullptr, &leg.effects},
                         [&](Executor& executor) { goes_on = executor.step(ways[0], after); }));
  }
  std::vector<State> states = {std::move(ways[1].state)};
  for (Cursor& way : after) states.push_back(std::move(way.state));
  leg.cursor = {session_.executor(Side::kTarget).joined(std::move(states), layout_.fn[ways[1].next].block),
                ways[1].next};
}

void Walker::fork(Leg leg, const Knowledge& view, std::vector<Cursor> ways, bool is_on_truth_value) {
  std::erase_if(ways, [&](const Cursor& way) { return view.value(way.state.reached) == false; });
  if (ways.empty()) return finish(std::move(leg), Leg::End::kUndefined);
  const auto may_be_defined = [&](const Cursor& way) {
    return !way.next || layout_.fn[way.next].op != Opcode::kUnreachable;
  };
  const bool is_decision = std::ranges::count_if(ways, may_be_defined) > 1;
  for (Cursor& way : ways) {
    Leg next = leg;
    Knowledge next_view = view;
    const Term condition = way.state.reached;
    if (is_on_truth_value) next.effects.settled.back().outcome = condition;
    if (!view.shows(condition)) {
      next.conditions.push_back(condition);
      next.decisions += is_decision ? 1 : 0;
    }
    next_view.add(condition);
    next_view.add(session_.readings.consequences_of_truth(view, condition));
    forget_path(way.state);
    next.cursor = std::move(way);
    if (next.cursor.next && layout_.is_join(next.block(layout_.fn))) {
      finish(std::move(next), Leg::End::kJoin);
    } else {
      walk(std::move(next), std::move(next_view));
    }
  }
}

}  // namespace

void forget_path(State& state) {
  state.path.clear();
  state.reached = state.is_running = state.reached.number(1);
}

Term is_claimed(const Claim& claim) {
  return claim.when->table->symbol({.name = "is claimed: " + claim.key}, 0, claim.operands);
}

std::vector<Leg> legs_from(Session& session, const Joint& joint, bool is_past_join) {
  const Layout& layout = session.layout(Side::kTarget);
  Leg leg{.end = Leg::End::kJoin,
          .cursor = joint[Side::kTarget],
          .site = {&layout.fn, joint[Side::kTarget].next}};
  if (session.judge.is_out_of_time()) throw Mismatch("timeout", leg.site);
  if (joint.label >= kMaxLabel) throw smt::TooLarge();
  if (const InstId next = leg.cursor.next; next && !is_past_join &&
                                           layout.fn.first(leg.block(layout.fn)) == next &&
                                           layout.is_join(leg.block(layout.fn)))
    return {leg};
  Walker walker(session, joint.label);
  walker.walk(std::move(leg), joint.knowledge);
  return std::move(walker.legs);
}

Follower::Follower(Session& session, const Joint& start, Leg leg, Company company)
    : session_(session),
      layout_(session.layout(Side::kSource)),
      start_(start),
      leg_(std::move(leg)),
      company_(company),
      facts_(start.knowledge),
      assumed_(!session.never()),
      running_{{start[Side::kSource]}},
      first_imbalance_(imbalance(start[Side::kSource].state.memory, start[Side::kTarget].state.memory)) {
  if (company == Company::kTogether) review_target();
  for (const Term fact : leg_.effects.facts) learn(fact);
  for (const Term condition : leg_.conditions) {
    if (session.readings.is_stable(start.knowledge, condition)) {
      facts_.add(condition);
    } else {
      assumed_ = assumed_ && condition;
    }
  }
  way_ = assumed_ && session.readings.witness_for(leg_.conditions, assumed_);
}

void Follower::learn(Term fact) {
  facts_.add(fact);
  if (facts_.lists(fact) && atom_of(fact).is(smt::Op::kAnd)) guarded_.push_back(fact);
}

// A defined run of the source has none of these, whether it is past them yet or not.
void Follower::learn(const Effects& effects) {
  for (const Term fact : effects.facts) learn(fact);
  for (const UbCondition& ub : effects.ub) learn(!ub.when);
  for (const SettledUse& use : effects.settled)
    learn(implies(use.when, session_.readings.consequences_of_stability(facts_, use.bits)));
  for (const Term fact : effects.settled.empty() ? std::span<const Term>() : leg_.effects.facts)
    facts_.add(fact);
  for (const Access& access : effects.accesses) learn(session_.ledger.record(access));
  for (const Claim& claim : effects.claims) learn(implies(claim.when, is_claimed(claim)));
}

// For the only trace: no run has gone another way.
void Follower::absorb_path(State& state) {
  if (state.path.empty()) return;
  for (const Term condition : state.path)
    facts_.add(condition && session_.readings.consequences_of_truth(facts_, condition));
  forget_path(state);
  for (const Term fact : std::exchange(guarded_, {})) learn(fact);
}

bool Follower::may_be_event(InstId id) const {
  const Function& fn = layout_.fn;
  const Function& target = *leg_.site.fn;
  if (!is_call_like(fn[id].op)) return fn[id].op == target[leg_.site.inst].op && may_end_leg(fn[id]);
  return is_call_like(target[leg_.site.inst].op) &&
         fn.module()[CallRef(fn, id).callee()].name ==
             target.module()[CallRef(target, leg_.site.inst).callee()].name;
}

// Runs one block, for all the traces that have come to it. Returns whether there was one.
bool Follower::advance(Pruning pruning) {
  if (running_.empty() || ++blocks_run_ > kMaxFollowedBlocks || splits_ > kMaxSplits) return false;
  if (session_.judge.is_out_of_time()) throw Mismatch("timeout", leg_.site);
  Trace trace = std::move(running_.back());
  running_.pop_back();
  if (trace.cursor.next) {
    const BlockId block = layout_.fn[trace.cursor.next].block;
    if (skips_laps_ && !trace.last_laps && layout_.is_head(block) && layout_.height(block) == 0 &&
        layout_.fn.first(block) == trace.cursor.next)
      skip_to_last_laps(trace);
    run_block(std::move(trace), pruning);
  } else {
    ended_.push_back(std::move(trace));
  }
  merge_next();
  return true;
}

// Puts the trace that is furthest behind last, merged with those that stand where it does.
void Follower::merge_next() {
  const auto time_of = [&](const Trace& trace) {
    return std::tuple(trace.laps,
                      trace.cursor.next ? layout_.rank(layout_.fn[trace.cursor.next].block) : UINT32_MAX,
                      trace.last_laps ? trace.last_laps->number : 0);
  };
  std::ranges::stable_sort(running_, std::greater(), time_of);
  if (running_.empty()) return;
  const auto first = std::ranges::find(running_, time_of(running_.back()), time_of);
  if (first + 1 != running_.end() && first->cursor.next) {
    std::vector<State> states;
    for (Trace& other : std::span(first, running_.end())) {
      states.push_back(std::move(other.cursor.state));
      if (&other == &*first) continue;
      add_history(*first, other);
      first->decisions = std::max(first->decisions, other.decisions);
    }
    first->cursor.state =
        session_.executor(Side::kSource).joined(std::move(states), layout_.fn[first->cursor.next].block);
    running_.erase(first + 1, running_.end());
  }
  if (running_.size() == 1 && ended_.empty()) absorb_path(running_[0].cursor.state);
}

void Follower::run_block(Trace trace, Pruning pruning) {
  const Function& fn = layout_.fn;
  const bool wants_event = leg_.end == Leg::End::kEvent;
  const Company company = trace.last_laps ? Company::kAlone : company_;
  for (;;) {
    const InstId id = trace.cursor.next;
    if (wants_event && may_be_event(id) && trace.cursor.state.reached.is_true())
      adopt_logs(session_, facts_, trace.cursor.state.memory, leg_.cursor.state.memory);
    std::vector<Cursor> ways;
    bool goes_on = false;
    const Term reached = trace.cursor.state.reached;
    Effects effects = session_.perform(
        Side::kSource, {&facts_, start_.label, &leg_.effects, &trace.effects, company, start_.held_cells},
        [&](Executor& executor) { goes_on = executor.step(trace.cursor, ways); });
    if (goes_on && may_end_leg(fn[id])) ways.push_back(trace.cursor);
    const bool is_event = ends_leg(fn, id, effects, ways);
    // The label of an event that is not the target's will be given to something else.
    if (!is_event || wants_event || leg_.end == Leg::End::kUndefined) learn(effects);
    if (is_event) {
      if (!effects.events.empty()) trace.event = effects.events[0];
      trace.effects.append(std::move(effects));
      // No later leg sees this block if the event is an `invoke`.
      trace.blocks.push_back(fn[id].block);
      trace.cursor = {{.reached = reached}, id};
      trace.outcomes = std::move(ways);
      return ended_.push_back(std::move(trace));
    }
    trace.effects.append({.safeguards = std::move(effects.safeguards),
                          .accesses = std::move(effects.accesses),
                          .choices = std::move(effects.choices)});
    if (goes_on) continue;
    trace.blocks.push_back(fn[id].block);
    return branch(std::move(trace), std::move(ways), pruning);
  }
}

// Drops the ways that no run takes. Returns whether following the others may lead anywhere.
bool Follower::prune_by_solver(const Trace& trace, std::vector<Cursor>& ways) {
  const BlockId from = trace.blocks.back();
  const auto leaves = [&](const Cursor& way) {
    return !layout_.contains(layout_.loop_of(from), layout_.fn[way.next].block);
  };
  const auto is_selected = [&](const Cursor& way) {
    return !way.state.path.empty() && session_.selections.contains(atom_of(way.state.path.back()));
  };
  // Where a leg decides the test of a loop, the loop mostly goes on.
  const bool is_test_of_loop =
      std::ranges::stable_partition(ways, leaves).begin() != ways.begin() && !trace.last_laps;
  for (size_t i = std::ranges::any_of(ways, is_selected) ? ways.size() : 0;
       i < ways.size() && ways.size() > 1;) {
    if (session_.judge.rules_out(facts_, way_ && ways[i].state.reached)) {
      ways.erase(ways.begin() + static_cast<ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
  if (!is_test_of_loop) return true;
  // A loop whose test stays open lap after lap has no bound that following it would find.
  if (ways.size() > 1 && std::ranges::any_of(ways, leaves))
    return ++open_tests_[from.index()] <= kMaxOpenTests;
  return ways.size() > 1 || leaves(ways[0]) || (missed_loads(trace) > 0 && trace.laps < kMaxBusyLaps) ||
         ++idle_laps_ <= kMaxIdleLaps;
}

void Follower::branch(Trace trace, std::vector<Cursor> ways, Pruning pruning) {
  const Function& fn = layout_.fn;
  const BlockId from = trace.blocks.back();
  const auto is_old_news = [&](const Cursor& way) { return start_.knowledge.shows(way.state.reached); };
  const bool is_open = ways.size() > 1 && std::ranges::none_of(ways, is_old_news);
  if (ways.size() > 1) {
    const auto is_refuted = [&](const Cursor& way) { return facts_.refutes(way_ && way.state.reached); };
    std::erase_if(ways, is_refuted);
  }
  if (ways.size() > 1 && pruning == Pruning::kBySolver && !prune_by_solver(trace, ways))
    splits_ = kMaxSplits + 1;
  splits_ += ways.size() > 1 ? 1 : 0;
  trace.decisions += is_open && ways.size() == 1 ? 1 : 0;
  for (Cursor& way : ways) {
    Trace& next = running_.emplace_back(trace);
    next.laps += way.next && layout_.rank(fn[way.next].block) <= layout_.rank(from) ? 1 : 0;
    next.cursor = std::move(way);
    if (!stays_in_last_laps(next)) running_.pop_back();
  }
}

}  // namespace theriac::refine
