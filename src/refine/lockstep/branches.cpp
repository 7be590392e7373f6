#include "refine/lockstep/branches.h"

#include <algorithm>

#include "refine/lockstep/effects.h"

namespace theriac::refine::lockstep {
namespace {

constexpr size_t kNearCondition = 12;
constexpr const char* kBranchesDiffer = "the branches differ";

Ref tested_value(Session& session, const State& state, Side side) {
  return session.value(state, side, session.program(side).fn.operand(state.next(side), 0));
}

bool is_at_branch(const Session& session, const State& state, Side side) {
  return session.program(side).part(state.next(side)) == Part::kBranch;
}

void require_defined_branch(Session& session, const State& state) {
  const Ref is_defined = session.expressions.is_defined(tested_value(session, state, Side::kTarget));
  if (session.facts.truth(is_defined, state.point) != true)
    session.claims.require(is_defined, state.point,
                           {state.next(Side::kTarget), "it may branch on poison or undef"});
}

// The ways of a fork need points of their own, even if their conditions tell nothing new.
State& fork(Session& session, const State& state, Ref condition, std::vector<State>& after) {
  State& next = after.emplace_back(state);
  session.assume(next, condition);
  if (next.point == state.point) next.point = session.facts.below(state.point);
  return next;
}

void fork_alone(Session& session, const State& state, Side side, std::span<const Exit> exits,
                std::vector<State>& after) {
  if (side == Side::kTarget) require_defined_branch(session, state);
  for (const Exit& exit : exits) {
    State& next = fork(session, state, exit.condition, after);
    ++next.lone_steps;
    next.lone_forks += exits.size() > 1 ? 1 : 0;
    if (!next.is_over()) take_edge(session, next, side, exit.successor);
  }
}

struct JointExit {
  Exit source;
  Exit target;
};

// Two switches on the same value may have different cases.
std::vector<JointExit> pair_cases(Session& session, const State& state, std::span<const Exit> own,
                                  std::span<const Exit> other) {
  const auto label = [&](Side side, const Exit& exit) {
    return exit.successor == 0
               ? nullptr
               : session.value(state, side,
                               session.program(side).fn.operand(state.next(side), exit.successor));
  };
  const auto with_label = [&](Side side, std::span<const Exit> exits, Ref wanted) -> const Exit* {
    const auto found =
        std::ranges::find_if(exits, [&](const Exit& exit) { return label(side, exit) == wanted; });
    return found != exits.end() ? &*found : nullptr;
  };
  std::vector<JointExit> joint;
  for (const Exit& exit : own) {
    if (const Exit* same = with_label(Side::kTarget, other, label(Side::kSource, exit)))
      joint.push_back({exit, *same});
  }
  for (const Side side : {Side::kSource, Side::kTarget}) {
    const std::span<const Exit> others = side == Side::kSource ? other : own;
    const Exit* fallback = with_label(opposite(side), others, nullptr);
    for (const Exit& exit : side == Side::kSource ? own : other) {
      if (with_label(opposite(side), others, label(side, exit)) != nullptr) continue;
      // Only a case can meet the other side's default.
      if (fallback == nullptr || exit.successor == 0) return {};
      if (!session.claims.holds(session.expressions.negation(exit.condition), state.point))
        joint.push_back(side == Side::kSource ? JointExit{exit, *fallback} : JointExit{*fallback, exit});
    }
  }
  return joint;
}

// One exit for each block that the branch may go to.
std::vector<Exit> by_destination(Session& session, const State& state, Side side,
                                 std::span<const Exit> exits) {
  const Function& fn = session.program(side).fn;
  const BlockId block = fn[state.next(side)].block;
  std::vector<Exit> groups;
  for (const Exit& exit : exits) {
    const auto same = std::ranges::find_if(groups, [&](const Exit& group) {
      return fn.successor(block, group.successor) == fn.successor(block, exit.successor);
    });
    if (same == groups.end() || fn[state.next(side)].op == Opcode::kBr) {
      groups.push_back(exit);
    } else {
      same->condition = session.expressions.binary(Opcode::kOr, same->condition, exit.condition);
    }
  }
  return groups;
}

// For two tests that one pass has made of each other, and whose sameness may rest on all laps of a loop: the
// way of the source that seems to be the target's first.
std::optional<size_t> guess_way(Session& session, const State& state) {
  const Function& source = session.source.fn;
  const Function& target = session.target.fn;
  const InstId own = state.next(Side::kSource);
  const InstId other = state.next(Side::kTarget);
  const InstId test = source.as(Opcode::kICmp, source.operand(own, 0));
  const InstId new_test = target.as(Opcode::kICmp, target.operand(other, 0));
  if (source[own].op != Opcode::kBr || target[other].op != Opcode::kBr || !test || !new_test ||
      !session.have_one_origin(own, other))
    return std::nullopt;
  for (const size_t way : {0, 1}) {
    const auto leads_alike = [&](uint32_t k) {
      const InstId a = session.source.next_stop(source.first(source.successor(source[own].block, way ^ k)));
      const InstId b = session.target.next_stop(target.first(target.successor(target[other].block, k)));
      return a && b && session.have_one_origin(a, b);
    };
    if (leads_alike(0) && leads_alike(1)) return way;
  }
  return std::nullopt;
}

// Empty unless the two branches test the same.
std::vector<JointExit> pair_exits(Session& session, const State& state, std::span<const Exit> own,
                                  std::span<const Exit> other) {
  const InstId site = state.next(Side::kTarget);
  const Claims::Reason reason{site, kBranchesDiffer};
  const bool target_switches = session.target.fn[site].op == Opcode::kSwitch;
  if (target_switches && session.source.fn[state.next(Side::kSource)].op == Opcode::kSwitch) {
    const size_t mark = session.claims.mark();
    if (session.claims.relate(tested_value(session, state, Side::kSource),
                              tested_value(session, state, Side::kTarget), state.point, reason)) {
      if (std::vector<JointExit> joint = pair_cases(session, state, own, other); !joint.empty()) return joint;
    }
    session.claims.forget_since(mark);
  }
  const std::vector<Exit> from = by_destination(session, state, Side::kSource, own);
  const std::vector<Exit> to = by_destination(session, state, Side::kTarget, other);
  if (from.size() != 2 || to.size() != 2) return {};
  const auto paired = [&](size_t way) -> std::vector<JointExit> {
    if (target_switches) require_defined_branch(session, state);
    return {{from[way], to[0]}, {from[1 - way], to[1]}};
  };
  const size_t likely = from[0].condition->shape == to[0].condition->shape ||
                                from[0].condition->fingerprint == to[0].condition->fingerprint
                            ? 0
                            : 1;
  for (const size_t way : {likely, 1 - likely}) {
    if (session.claims.relate(from[way].condition, to[0].condition, state.point, reason)) return paired(way);
  }
  const std::optional<size_t> way = guess_way(session, state);
  if (!way) return {};
  session.claims.require(from[*way].condition, to[0].condition, state.point, reason);
  return paired(*way);
}

Ref without_negation(Ref condition) { return condition->is_negation() ? condition->operands[0] : condition; }

// Whether the target, on its way to the next stop, makes use of what the source branches on.
bool uses_condition(Ref condition, std::span<const Ref> values) {
  const Ref atom = without_negation(condition)->shape;
  return std::ranges::any_of(values, [&](Ref value) {
    const std::vector<Ref> near = nodes_under(value->shape, kNearCondition);
    return std::ranges::count(near, atom) != 0;
  });
}

// Whether the second condition is made of the first and others.
bool is_part_of(Ref part, Ref whole) {
  const Ref atom = without_negation(whole);
  const bool is_junction = atom->is(Opcode::kSelect) || atom->is(Opcode::kAnd) || atom->is(Opcode::kOr);
  return is_junction && std::ranges::any_of(atom->operands, [&](Ref operand) {
           return without_negation(operand)->shape == without_negation(part)->shape ||
                  is_part_of(part, operand);
         });
}

// Runs both sides to their stops, on a copy.
bool is_behind(Session& session, State state) {
  const bool was_at_station = state.source_is_at_station;
  std::vector<Ref> values;
  run(session, state, Side::kTarget, Until::kStop, {.values = &values});
  std::vector<Ref> own_values;
  run(session, state, Side::kSource, Until::kStop, {.values = &own_values});
  const auto is_still_to_come = [&](Ref own) {
    return own->fingerprint[0] != own->fingerprint[1] && own->type != kI1 &&
           std::ranges::any_of(values, [&](Ref other) { return other->shape == own->shape; });
  };
  if (state.is_over() || std::ranges::any_of(own_values, is_still_to_come)) return false;
  if (!is_at_branch(session, state, Side::kSource)) {
    return !look_like_one_effect(session, state) && skip_effect(session, state);
  }
  std::vector<Exit> exits = exits_of(session, state, Side::kSource);
  if (state.is_over()) return true;
  if (is_at_branch(session, state, Side::kTarget)) {
    const std::vector<Exit> other = exits_of(session, state, Side::kTarget);
    if (exits.size() < 2) return other.size() > 1 || !was_at_station;
    if (other.size() > 1 && is_part_of(exits[0].condition, other[0].condition)) return false;
    if (other.size() > 1 && !pair_exits(session, state, exits, other).empty()) return false;
    for (const Exit& exit : other) values.push_back(exit.condition);
    const Ref given = tested_value(session, state, Side::kTarget);
    for (const Value label : session.target.fn.operands(state.next(Side::kTarget)).subspan(1)) {
      const Ref tested = given->kind == Kind::kFrozen ? given->operands[0] : given;
      values.push_back(session.expressions.equal(tested, session.value(state, Side::kTarget, label)));
    }
  }
  return exits.size() < 2 || !uses_condition(exits[0].condition, values);
}

}  // namespace

bool may_have_merged_tests(Session& session, const State& state) {
  const InstId stop = session.source.next_stop(state.next(Side::kSource));
  const Ref tested = without_negation(tested_value(session, state, Side::kTarget));
  return stop && session.source.part(stop) == Part::kBranch &&
         (tested->is(Opcode::kSelect) || tested->is(Opcode::kAnd) || tested->is(Opcode::kOr));
}

bool take_decided_branch(Session& session, State& state, bool tries_hard) {
  std::vector<Exit> exits = exits_of(session, state, Side::kTarget);
  if (tries_hard) prune(session, state, exits);
  if (exits.size() != 1) return false;
  require_defined_branch(session, state);
  take_edge(session, state, Side::kTarget, exits[0].successor);
  return true;
}

void pass_branches(Session& session, State state, std::vector<State>& after) {
  const bool target_branches = is_at_branch(session, state, Side::kTarget);
  if (!is_at_branch(session, state, Side::kSource)) {
    std::vector<Exit> other = exits_of(session, state, Side::kTarget);
    prune(session, state, other);
    if (other.size() > 1 && skip_effect(session, state)) return after.push_back(std::move(state));
    return fork_alone(session, state, Side::kTarget, other, after);
  }
  std::vector<Exit> own = exits_of(session, state, Side::kSource);
  if (state.is_over()) return;
  const std::vector<Exit> other =
      target_branches ? exits_of(session, state, Side::kTarget) : std::vector<Exit>();
  if (other.size() == 1) {
    take_decided_branch(session, state, /*tries_hard=*/false);
    if (own.size() == 1) return fork_alone(session, state, Side::kSource, own, after);
    return after.push_back(std::move(state));
  }
  if (own.size() > 1 && other.size() > 1 && is_part_of(own[0].condition, other[0].condition))
    return fork_alone(session, state, Side::kSource, own, after);
  const std::vector<JointExit> joint =
      own.size() > 1 && other.size() > 1 ? pair_exits(session, state, own, other) : std::vector<JointExit>();
  for (const auto& [source, target] : joint) {
    State& next = fork(session, state, source.condition, after);
    session.assume(next, target.condition);
    if (next.is_over()) continue;
    take_edge(session, next, Side::kTarget, target.successor);
    take_edge(session, next, Side::kSource, source.successor);
  }
  if (!joint.empty()) return;
  prune(session, state, own);
  fork_alone(session, state, Side::kSource, own, after);
}

bool catch_up(Session& session, const State& state, std::vector<State>& after) {
  const InstId own = session.source.next_stop(state.next(Side::kSource));
  const InstId other = session.target.next_stop(state.next(Side::kTarget));
  if (!own || !other || session.have_one_origin(own, other) || state.lone_forks >= kMaxLoneForks ||
      state.lone_steps >= kMaxLoneSteps)
    return false;
  const size_t mark = session.claims.mark();
  const size_t facts = session.facts.mark();
  const bool lags = is_behind(session, state);
  session.facts.forget_since(facts);
  session.claims.forget_since(mark);
  if (!lags) return false;
  State next = state;
  run(session, next, Side::kSource, Until::kStop);
  if (next.is_over()) return true;
  if (is_at_branch(session, next, Side::kSource)) {
    std::vector<Exit> exits = exits_of(session, next, Side::kSource);
    if (next.is_over()) return true;
    prune(session, next, exits);
    fork_alone(session, next, Side::kSource, exits, after);
    return true;
  }
  if (!skip_effect(session, next)) return false;
  after.push_back(std::move(next));
  return true;
}

}  // namespace theriac::refine::lockstep
