#include "refine/simulation/simulate.h"

#include "ir/views.h"
#include "refine/assumptions.h"
#include "refine/attempt.h"
#include "refine/counterexample.h"
#include "refine/prepare/prepare.h"
#include "refine/simulation/walk.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxPathsApart = 32;

// The guide sees no more of a run than one leg, so it refuses what is about the order or place of several.
void require_simple(const Function& fn, Side side) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Inst& inst = fn[id];
      if (inst.op == Opcode::kAlloca &&
          (block != fn.entry() || !fn.constants().is_integer(AllocaRef(fn, id).count())))
        throw Unsupported("a dynamic `alloca`");
      if ((inst.op == Opcode::kLoad || inst.op == Opcode::kStore) &&
          inst.access().ordering == Ordering::kUnordered)
        throw Unsupported("an unordered access");
      if (is_call_like(inst.op) && CallRef(fn, id).has(Attribute::kConvergent))
        throw Unsupported("a convergent call");
      if (side == Side::kTarget && fn.attachment(id, AttachmentKind::kAccessGroup))
        throw Unsupported("an access group");
      if (side == Side::kTarget && fn.attachment(id, AttachmentKind::kAliasScope))
        throw Unsupported("an alias scope");
    }
  }
}

void require_no_new_dead_memory(const Pair& pair) {
  for (uint32_t i = 0; i < pair.source.argument_count(); ++i) {
    for (const Attribute dead : {Attribute::kDeadOnReturn, Attribute::kDeadOnUnwind}) {
      if (pair.target.attributes(parameter_slot(i)).has(dead) &&
          !pair.source.attributes(parameter_slot(i)).has(dead))
        throw Unsupported("memory that only the target lets die");
    }
  }
}

struct StackSlot {
  InstId alloca;  // none for a `byval` argument
  uint64_t size;
  Align align;
  bool has_markers = false;
};

// In the order of allocation.
std::vector<StackSlot> stack_slots(const Function& fn) {
  std::vector<StackSlot> slots;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const Attributes own(fn.module(), fn.attributes(parameter_slot(i)));
    if (own.has(Attribute::kByVal)) slots.push_back({{}, own.pointee_size, own.copy_align()});
  }
  for (const InstId id : fn.insts(fn.entry())) {
    if (const std::optional<AllocaRef> slot = as<AllocaRef>(fn, id)) {
      if (!fn.types()[slot->element_type()].has_fixed_size()) throw Unsupported("scalable vectors");
      slots.push_back({id,
                       fn.constants().integer_value(slot->count())->low_word() *
                           fn.types()[slot->element_type()].alloc_size(),
                       slot->align()});
    }
  }
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      for (StackSlot& slot :
           is_lifetime_marker(intrinsic_of(fn, id)) ? std::span(slots) : std::span<StackSlot>())
        slot.has_markers |= slot.alloca && LifetimeRef(fn, id).object() == slot.alloca;
    }
  }
  return slots;
}

// Paired slots have one address. With new lifetime markers the target's could share theirs, which that would
// hide.
std::vector<LocalMatch> match_slots(const Pair& pair) {
  const std::vector<StackSlot> source = stack_slots(pair.source);
  const std::vector<StackSlot> target = stack_slots(pair.target);
  std::vector<LocalMatch> matches;
  const auto match_if = [&](FunctionRef<bool(InstId, InstId)> are_alike) {
    for (uint32_t t = 0; t < target.size(); ++t) {
      for (uint32_t s = 0; s < source.size() && std::ranges::count(matches, t, &LocalMatch::target) == 0;
           ++s) {
        if (std::ranges::count(matches, s, &LocalMatch::source) == 0 && source[s].size == target[t].size &&
            source[s].align <= target[t].align && (source[s].has_markers || !target[t].has_markers) &&
            !source[s].alloca == !target[t].alloca &&
            (!source[s].alloca || are_alike(source[s].alloca, target[t].alloca)))
          matches.push_back({s, t, target[t].align});
      }
    }
  };
  match_if([&](InstId a, InstId b) {
    return pair.source.annotations(a).source_offset == pair.target.annotations(b).source_offset;
  });
  match_if([&](InstId a, InstId b) {
    return !pair.source.name(a).empty() && pair.source.name(a) == pair.target.name(b);
  });
  match_if([](InstId, InstId) { return true; });
  return matches;
}

// Whether the function may have undef in memory without storing it.
bool allocates_or_copies(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kAlloca || is_memory_transfer(intrinsic_of(fn, id))) return true;
    }
  }
  return false;
}

bool has_select(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kSelect) return true;
    }
  }
  return false;
}

// A slot is known by its place in the order of allocation, so each `alloca` must run only once for all paths.
Cursor past_slots(Executor& executor, Cursor cursor) {
  if (executor.context().fn()[cursor.next].op != Opcode::kAlloca) return cursor;
  std::vector<Cursor> ways;
  while (executor.step(cursor, ways)) {
  }
  return std::move(ways[0]);
}

Joint entry_of(Session& session) {
  Joint start;
  std::array<Effects, 2> effects;
  for (const Side side : {Side::kSource, Side::kTarget}) {
    effects[index_of(side)] = session.perform(side, {&start.knowledge}, [&](Executor& executor) {
      start[side] = past_slots(executor, executor.begin(Arguments().arguments(session.world, side, nullptr)));
    });
    session.ledger.restrict(side, session.executor(side).context().execution.restrictions);
  }
  if ((session.ledger.restricted_bases(Side::kTarget) & ~session.ledger.restricted_bases(Side::kSource)) != 0)
    throw Unsupported("a new `noalias`");
  for (const UbCondition& ub : effects[0].ub) start.knowledge.add(!ub.when);
  for (const SettledUse& use : effects[0].settled)
    start.knowledge.add(implies(use.when, session.readings.mark(use.bits)));
  for (const Claim& claim : effects[0].claims) start.knowledge.add(implies(claim.when, is_claimed(claim)));
  const auto knowledge = std::make_shared<const Knowledge>(start.knowledge);
  for (const UbCondition& ub : effects[1].ub) session.require(knowledge, ub.when, ub.what, ub.site);
  for (const SettledUse& use : effects[1].settled)
    session.require(knowledge, use.when && !session.readings.stability(use.bits), "an argument may be undef",
                    use.site);
  for (const Claim& claim : effects[1].claims)
    session.require(knowledge, claim.when && !is_claimed(claim), claim.what, claim.site);
  return start;
}

void discharge(Session& session) {
  for (const std::string& key : session.lone_safeguards) {
    if (session.waived_safeguards.contains(key)) throw Mismatch("a safeguard may be lost", {});
  }
  for (const Obligation& duty : session.obligations) {
    if (!session.judge.rules_out(*duty.knowledge, duty.violation, Stake::kProof))
      throw Mismatch(duty.what, duty.site);
  }
}

// Whether the function has a loop, and a few paths from its entry that take no back edge.
bool is_worth_taking_apart(const Function& fn) {
  const Layout layout(fn);
  std::vector<BlockId> order;
  std::ranges::copy(layout.dominators.preorder(), std::back_inserter(order));
  std::ranges::sort(order, {}, [&](BlockId block) { return layout.rank(block); });
  IdVector<BlockId, uint32_t> paths(fn.block_id_limit());
  paths[fn.entry()] = 1;
  uint32_t most = 0;
  for (const BlockId block : order) {
    if (layout.is_join(block)) most = std::max(most, paths[block]);
    for (const Edge edge : fn.successors(block))
      paths[edge.block] = std::min(paths[edge.block] + paths[block], kMaxPathsApart + 1);
  }
  return most > 1 && most <= kMaxPathsApart && std::ranges::any_of(layout.regions, &Region::is_cycle);
}

Verdict prove_prepared(const Pair& pair, std::span<const BlockId> finite_loops, bool undef_inputs,
                       Effort effort, Paths paths, smt::Solver& solver) {
  require_simple(pair.source, Side::kSource);
  require_simple(pair.target, Side::kTarget);
  require_no_new_dead_memory(pair);
  Session session(pair, match_slots(pair), undef_inputs, solver);
  if (session.world.has_poison_bits()) throw Unsupported("single bits in memory");
  session.judge.is_thorough = effort == Effort::kThorough;
  session.selects_are_branches = effort == Effort::kThorough && !has_select(pair.source);
  const Joint start = entry_of(session);
  const size_t at_entry = session.obligations.size();
  for (bool is_done = false; !is_done;) {
    try {
      session.obligations.resize(at_entry);
      Walk(session, finite_loops, paths).run(start);
      is_done = true;
    } catch (const NewLeak&) {
      continue;
    }
  }
  // An unknown word is an input, though it may be one that the target has written.
  if (!undef_inputs && session.executor(Side::kTarget).context().has_stored_undef)
    return prove_prepared(pair, finite_loops, true, effort, paths, solver);
  discharge(session);
  note_assumptions(session.world, session.history[0], session.history[1]);
  Verdict verdict{.assumptions = {session.world.assumptions.begin(), session.world.assumptions.end()}};
  if (std::ranges::any_of(session.layout(Side::kTarget).regions, &Region::is_cycle))
    verdict.detail = "by induction";
  if (!session.has_defined_end) verdict.warnings.emplace_back("the source always has undefined behavior");
  return verdict;
}

}  // namespace

Verdict simulate(const Pair& pair, const Options& options, Effort effort, smt::Solver& solver) {
  if (!options.dialect.semantics.is_default() || options.dialect.fresh_memory_is_poison)
    return Verdict::undecided("unsupported: another definition of poison");
  // The places of failures refer to these copies.
  const PreparedPair prepared(pair);
  try {
    const auto prove = [&](Paths paths) {
      return prove_prepared(
          {prepared.source, prepared.target, pair.globals, pair.vscale}, prepared.finite_loops,
          options.undef_inputs || allocates_or_copies(prepared.target), effort, paths, solver);
    };
    try {
      return prove(Paths::kMerged);
    } catch (const Mismatch&) {
      if (effort == Effort::kQuick || solver.is_out_of_time() || !is_worth_taking_apart(prepared.target))
        throw;
    }
    return prove(Paths::kApart);
  } catch (const Mismatch& mismatch) {
    return {Verdict::Kind::kUndecided, solver.is_out_of_time() ? "timeout" : mismatch.what(),
            place_of(mismatch.site, Side::kTarget)};
  } catch (const Unsupported& unsupported) {
    return verdict_for(unsupported);
  } catch (const smt::TooLarge& error) {
    return Verdict::undecided(error.what());
  }
}

}  // namespace theriac::refine
