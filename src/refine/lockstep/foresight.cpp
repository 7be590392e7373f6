#include "refine/lockstep/foresight.h"

#include <algorithm>

#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::refine::lockstep {
namespace {

constexpr unsigned kMaxStopsAhead = 300;

enum class Finding : uint8_t { kNothingYet, kBranch, kSuccess, kFailure };

// Runs the source up to and including its next stop, unless that is a branch.
using Look = FunctionRef<Finding(State&)>;

// Whether every way ends in a success, or is not taken by a defined run.
bool explore(Session& session, const State& start, Look look) {
  std::vector<State> open = {start};
  for (unsigned stops = 0; !open.empty(); ++stops) {
    State state = std::move(open.back());
    open.pop_back();
    const Finding finding = state.is_over() ? Finding::kSuccess : look(state);
    if (state.is_over() || finding == Finding::kSuccess) continue;
    if (stops > kMaxStopsAhead) return false;
    if (finding == Finding::kFailure) {
      if (session.claims.holds(session.expressions.truth(false), state.point)) continue;
      return false;
    }
    if (finding == Finding::kNothingYet) {
      open.push_back(std::move(state));
      continue;
    }
    for (const Exit& exit : exits_of(session, state, Side::kSource)) {
      State& next = open.emplace_back(state);
      session.assume(next, exit.condition);
      take_edge(session, next, Side::kSource, exit.successor);
    }
  }
  return true;
}

// The result stays unknown.
void pass_effect(Session& session, State& state, std::span<const Ref> operands) {
  const Function& fn = session.source.fn;
  const InstId id = state.next(Side::kSource);
  apply_effect(session, state, operands);
  state.values[name_of(Side::kSource, id)] = session.expressions.variable(
      session.vocabulary.type(Side::kSource, fn[id].type), Nature::kUnknown, state.point);
  state.next(Side::kSource) = fn.next(id);
}

bool frees_nothing(const Function& fn) {
  if (fn.attributes().has(Attribute::kNoFree) && fn.attributes().has(Attribute::kNoSync)) return true;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (effects(fn, id).writes && !is_plain_store(fn, id) && !is_memory_intrinsic(intrinsic_of(fn, id)) &&
          !is_lifetime_marker(intrinsic_of(fn, id)))
        return false;
    }
  }
  return true;
}

// Whether the bytes are there, and no attribute of the function forbids reading them.
bool is_readable(Session& session, const Location& location) {
  const Function& fn = session.target.fn;
  const Place place(location.address);
  const Ref object = place.base;
  if (object->kind != Kind::kVariable || place.offset < 0 || location.tag != 0 ||
      static_cast<uint64_t>(place.offset) + location.size > object->detail ||
      Align::of(object->limit).at_offset(place.offset) < location.align)
    return false;
  if (object->nature == Nature::kSlot || session.vocabulary.is_fixed(object)) return true;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const AttributeSet& set = fn.attributes(parameter_slot(i));
    if (set.has_any({Attribute::kNoAlias, Attribute::kReadNone, Attribute::kWriteOnly}) || set.text)
      return false;
  }
  if (object->nature == Nature::kGlobal) return may_read(fn.attributes().memory.in(MemoryRegion::kOther));
  return object->nature == Nature::kArgument &&
         may_read(fn.attributes().memory.in(MemoryRegion::kArgument)) && frees_nothing(fn);
}

bool is_safe(Session& session, const State& state, const Debt& debt) {
  if (debt.condition != nullptr) return session.claims.holds(debt.condition, state.point);
  const Ref address = debt.location.address;
  const Ref known = debt.accessed_at != nullptr           ? debt.accessed_at
                    : is_readable(session, debt.location) ? address->shape
                                                          : nullptr;
  return known != nullptr && session.claims.refines(known, address, state.point);
}

// Whether the effect comes back, and makes no memory accessible that was not.
bool is_passable(const Function& fn, InstId id) {
  const Effects what = effects(fn, id);
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  return !is_terminator(fn[id].op) && what.falls_through() &&
         (!what.writes || is_plain_store(fn, id) || is_memory_intrinsic(intrinsic) ||
          is_lifetime_marker(intrinsic));
}

}  // namespace

void settle_debts(Session& session, State& state) {
  if (state.debts.empty() || state.is_over()) return;
  const Function& fn = session.source.fn;
  const auto drop_safe = [&](State& own) {
    std::erase_if(own.debts, [&](const Debt& debt) { return is_safe(session, own, debt); });
  };
  drop_safe(state);
  const size_t mark = session.claims.mark();
  const bool is_paid =
      state.debts.empty() || explore(session, state, [&](State& ahead) {
        run(session, ahead, Side::kSource, Until::kStop);
        if (ahead.is_over()) return Finding::kSuccess;
        const InstId id = ahead.next(Side::kSource);
        if (fn[id].op == Opcode::kUnreachable) return Finding::kSuccess;
        const bool is_effect = session.source.part(id) == Part::kEffect;
        if (is_effect) pass_effect(session, ahead, session.operands(ahead, Side::kSource, id));
        if (!ahead.is_over()) drop_safe(ahead);
        if (ahead.debts.empty()) return Finding::kSuccess;
        return !is_effect ? Finding::kBranch : is_passable(fn, id) ? Finding::kNothingYet : Finding::kFailure;
      });
  if (!is_paid) {
    session.claims.forget_since(mark);
    for (const Debt& debt : state.debts) {
      const Ref condition = debt.condition != nullptr ? debt.condition : session.expressions.truth(false);
      session.claims.require(condition, state.point, {debt.site, "only the target may be undefined here"});
    }
  }
  state.debts.clear();
}

bool is_dead_store(Session& session, const State& state) {
  const Program& source = session.source;
  const Function& fn = source.fn;
  const Location stored = location_of(session, state, Side::kSource, state.next(Side::kSource));
  const Place place(stored.address);
  const Ref root = root_of(stored.address);
  const auto covers = [&](const Location& later) {
    const Place other(later.address);
    return other.base == place.base && other.offset <= place.offset &&
           static_cast<uint64_t>(place.offset - other.offset) + stored.size <= later.size;
  };
  State start = state;
  start.debts.clear();
  // The walk may later give the source other choices than these, so the store must be dead under all.
  start.choices.clear();
  pass_effect(session, start, session.operands(start, Side::kSource, start.next(Side::kSource)));
  const size_t mark = session.claims.mark();
  bool takes_globals_as_distinct = false;
  const bool is_dead = explore(session, start, [&](State& ahead) {
    std::vector<Location> loads;
    run(session, ahead, Side::kSource, Until::kStop, {.loads = &loads});
    for (const Location& load : loads) {
      const Memory::Distance distance = session.memory.distance(stored, load);
      if (distance == Memory::Distance::kMayOverlap) return Finding::kFailure;
      takes_globals_as_distinct |= distance == Memory::Distance::kApartUnlessAliases;
    }
    const InstId id = ahead.next(Side::kSource);
    if (ahead.is_over() || fn[id].op == Opcode::kUnreachable) return Finding::kSuccess;
    if (source.part(id) == Part::kBranch) return Finding::kBranch;
    if (is_terminator(fn[id].op))
      return fn[id].op == Opcode::kRet && root->nature == Nature::kSlot ? Finding::kSuccess
                                                                        : Finding::kFailure;
    const std::vector<Ref> operands = session.operands(ahead, Side::kSource, id);
    if (is_plain_store(fn, id)) {
      if (covers(location_of(session, ahead, Side::kSource, id))) return Finding::kSuccess;
    } else if (is_lifetime_marker(intrinsic_of(fn, id))) {
      if (operands.back() == root) return Finding::kSuccess;
    } else if (session.memory.may_touch(stored, id, operands, ModRef::kRead) ||
               (root->nature != Nature::kSlot && !is_passable(fn, id))) {
      return Finding::kFailure;
    }
    pass_effect(session, ahead, operands);
    return Finding::kNothingYet;
  });
  session.claims.forget_since(mark);
  if (is_dead && takes_globals_as_distinct) session.assume_distinct_globals();
  return is_dead;
}

}  // namespace theriac::refine::lockstep
