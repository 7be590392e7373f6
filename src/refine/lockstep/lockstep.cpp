#include "refine/lockstep/lockstep.h"

#include "ir/compact.h"
#include "ir/views.h"
#include "refine/counterexample.h"
#include "refine/lockstep/promises.h"
#include "refine/lockstep/walk.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine::lockstep {
namespace {

Verdict prove_as_it_is(const Pair& pair, LemmaStore& lemmas, smt::Solver& solver) try {
  Session session(pair, lemmas, solver);
  check_new_promises(session);
  const bool has_loop = walk_and_prove(session);
  return {.detail = has_loop ? "by induction" : "",
          .assumptions = {session.assumptions.begin(), session.assumptions.end()}};
} catch (const Failure& failure) {
  return {Verdict::Kind::kUndecided, failure.what(),
          failure.site ? std::optional(place_of({&pair.target, failure.site}, Side::kTarget)) : std::nullopt};
} catch (const Unsupported& unsupported) {
  return Verdict::undecided(std::string("unsupported: ") + unsupported.what());
}

size_t count_slots(const Function& fn) {
  size_t count = 0;
  for (const InstId id : fn.insts(fn.entry())) count += fn[id].op == Opcode::kAlloca ? 1 : 0;
  return count;
}

}  // namespace

// Within one run of passes, an inlined instruction keeps its place in the input.
bool seems_inlined(const Pair& pair) {
  if (&pair.source.module() != &pair.target.module() || pair.source.id() != pair.target.id())
    return pair.target.inst_count() > pair.source.inst_count();
  HashMap<uint32_t, bool> origins;
  origins[0] = true;
  for (const Function* fn : {&pair.source, &pair.target}) {
    for (const BlockId block : fn->blocks()) {
      for (const InstId id : fn->insts(block)) {
        if (origins.insert(fn->annotations(id).source_offset, true).second && fn == &pair.target) return true;
      }
    }
  }
  return false;
}

Verdict prove(const Pair& pair, const Options& options, LemmaStore& lemmas, smt::Solver& solver) {
  if (!options.dialect.semantics.is_default() || options.dialect.fresh_memory_is_poison)
    return Verdict::undecided("unsupported: another definition of poison");
  std::optional<Verdict> verdict;
  if (count_slots(pair.source) <= count_slots(pair.target) && !seems_inlined(pair))
    verdict = prove_as_it_is(pair, lemmas, solver);
  if (verdict && (verdict->holds() || solver.is_out_of_time())) return *verdict;

  Function source;
  Function target;
  Compactor compactor;
  compactor.copy(pair.source, source);
  compactor.copy(pair.target, target);
  Editor before(source);
  Editor after(target);
  const uint32_t version = source.versions().body;
  inline_dropped_calls(before, pair);
  if (count_slots(source) > count_slots(target)) {
    promote_slots(before, Side::kSource);
    promote_slots(after, Side::kTarget);
  }
  if (source.versions().body != version) {
    Verdict prepared = prove_as_it_is({source, target, pair.globals}, lemmas, solver);
    if (prepared.holds() || verdict) return prepared;
    verdict = prove_as_it_is(pair, lemmas, solver);
    return verdict->holds() ? *verdict : prepared;
  }
  return verdict ? *verdict : prove_as_it_is(pair, lemmas, solver);
}

}  // namespace theriac::refine::lockstep
