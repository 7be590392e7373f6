#include "refine/bound.h"

#include <algorithm>

#include "refine/counterexample.h"
#include "refine/search.h"
#include "refine/trip_counts.h"

namespace theriac::refine {
namespace {

// The shares of the remaining time for one question about a block, for that about the target's loops, and for
// one sample.
constexpr double kBlockShare = 0.1;
constexpr double kOutrunShare = 0.5;
constexpr double kSampleShare = 0.3;
// Primes, so that a loop of any usual width and interleaving leaves a remainder, and a power of two that
// leaves none. The last one makes a counter of one byte overflow.
constexpr std::array<uint64_t, kSampleCount> kSampleSizes = {11, 37, 16, 67, 131, 19, 43, 263};
constexpr uint32_t kMinSampledPointerWidth = 32;

IdSet<BlockId> reachable_from(const Function& fn, std::vector<BlockId> open) {
  IdSet<BlockId> seen;
  while (!open.empty()) {
    const BlockId block = open.back();
    open.pop_back();
    if (!seen.insert(block)) continue;
    for (const Edge edge : fn.successors(block)) open.push_back(edge.block);
  }
  return seen;
}

// Whether one of these blocks may lead to a call of the callee whose body is run.
bool may_call(const Function& fn, const IdSet<BlockId>& blocks, const Function& callee) {
  for (const BlockId block : fn.blocks()) {
    if (!blocks.contains(block)) continue;
    for (const InstId id : fn.insts(block)) {
      if (!is_call_like(fn[id].op)) continue;
      const GlobalId direct = CallRef(fn, id).callee();
      if (direct == callee.id() || (&callee != &fn && (!direct || fn.module()[direct].is_definition)))
        return true;
    }
  }
  return false;
}

// The loops and recursions in which runs go beyond the bound.
struct CutLoops {
  size_t count = 0;
  std::vector<Cut> uncounted;  // one for each loop or recursion whose trip count has no known limit
};

CutLoops cut_loops(const Execution& execution) {
  std::vector<Cut> loops;
  for (const Cut& cut : execution.cuts) {
    const auto known = std::ranges::find(loops, cut.block, &Cut::block);
    if (known == loops.end()) {
      loops.push_back(cut);
    } else {
      known->when = known->when || cut.when;
    }
  }
  const size_t count = loops.size();
  std::erase_if(loops, [](const Cut& cut) { return has_limited_trip_count(cut.block); });
  return {count, std::move(loops)};
}

// Runs a function with each loop starting from any state, which enters every block that a real run can.
class AnyIteration {
 public:
  AnyIteration(const Function& fn, semantics::Dialect dialect, bool enters_callees)
      : world_({fn, fn}, {.dialect = dialect}),
        strategy_{.by_induction = true, .enters_all_callees = enters_callees} {
    try {
      execution_ = &executor_.run(Arguments().arguments(world_, Side::kSource, nullptr));
    } catch (const Unsupported&) {
      execution_ = nullptr;
    }
  }

  // Only a block of the source may be left out because the run is undefined.
  bool excludes(BlockSite block, Side side, smt::Solver& solver) {
    if (execution_ == nullptr) return false;
    // A body that was not run could have called the block's function with other arguments.
    if (block.first != &world_.function(Side::kSource) && execution_->has_skipped_a_body) return false;
    Term happens = execution_->enters(block);
    for (const UbCondition& ub : execution_->ub)
      happens = side == Side::kSource ? happens && !ub.when : happens;
    return solver.solve(happens && world_.axioms(happens), kBlockShare).is_unsat();
  }

 private:
  World world_;
  Strategy strategy_;
  Executor executor_{world_, Side::kSource, strategy_, nullptr};
  const Execution* execution_ = nullptr;
};

class BlockCoverage {
 public:
  BlockCoverage(const Attempt& attempt, smt::Solver& solver)
      : attempt_(attempt), solver_(solver), query_(attempt.encode(false)), search_(*query_, solver) {}

  bool is_complete() { return search_.rules_out(!query_->is_undefined && query_->is_cut, kBlockShare); }

  bool can_target_outrun_source() {
    const Term source_ends = !query_->is_undefined && !query_->execution(Side::kSource).is_cut;
    return !search_.rules_out(source_ends && query_->execution(Side::kTarget).is_cut, kOutrunShare);
  }

  // Loops are not paired, so one counts as removed if the target has fewer, and fewer that may be endless.
  std::optional<Place> removed_endless_loop() {
    CutLoops before = cut_loops(query_->execution(Side::kSource));
    const CutLoops after = cut_loops(query_->execution(Side::kTarget));
    if (before.count <= after.count) return std::nullopt;
    std::erase_if(before.uncounted, [&](const Cut& cut) {
      return cut.progress != Progress::kNothing ||
             search_.rules_out(cut.when && !query_->is_undefined, kBlockShare);
    });
    if (before.uncounted.size() <= after.uncounted.size()) return std::nullopt;
    const auto [fn, head] = before.uncounted.front().block;
    return place_of({fn, fn->first(head)}, Side::kSource);
  }

  std::optional<Place> first_unreached() {
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const Function& outermost = query_->world.function(side);
      std::vector<const Function*> functions = {&outermost};
      for (const Step& step : query_->execution(side).steps) {
        if (std::ranges::count(functions, step.site.fn) == 0) functions.push_back(step.site.fn);
      }
      for (const Function* fn : functions) {
        std::optional<AnyIteration> any_iteration;
        const IdSet<BlockId> reachable = reachable_from(*fn, {fn->entry()});
        for (const BlockId block : fn->blocks()) {
          if (!reachable.contains(block) || is_covered({fn, block}, side) || is_dead({fn, block}, side))
            continue;
          if (!any_iteration) any_iteration.emplace(outermost, attempt_.dialect, fn != &outermost);
          if (!any_iteration->excludes({fn, block}, side, solver_))
            return place_of({fn, fn->first(block)}, side);
        }
      }
    }
    return std::nullopt;
  }

 private:
  bool is_covered(BlockSite block, Side side) {
    const auto& [fn, id] = block;
    // No defined run enters such a block, and there is nothing in it to look at.
    if ((*fn)[fn->first_non_phi(id)].op == Opcode::kUnreachable) return true;
    const Term condition = query_->execution(side).enters(block) && !query_->is_cut && !query_->is_undefined;
    const Term instance = search_.as_first_instance(condition);
    if (std::ranges::any_of(runs_, [&](const smt::Model& run) { return run.holds(instance); })) return true;
    smt::Answer answer = search_.find_run(condition, kBlockShare);
    if (answer.is_sat()) runs_.push_back(std::move(answer.model));
    return answer.is_sat();
  }

  // Whether more iterations cannot lead there, and these do not.
  bool is_dead(BlockSite block, Side side) {
    const Function& outermost = query_->world.function(side);
    std::vector<BlockId> cuts;
    for (const Cut& cut : query_->execution(side).cuts) {
      if (cut.block.first != &outermost) return false;
      cuts.push_back(cut.block.second);
    }
    const IdSet<BlockId> later = reachable_from(outermost, cuts);
    // A later call may lead to any block of a callee, or by recursion to any block at all.
    const bool may_come_later = (block.first == &outermost && later.contains(block.second)) ||
                                may_call(outermost, later, *block.first);
    return !may_come_later &&
           search_.rules_out(query_->execution(side).enters(block) && !query_->is_undefined, kBlockShare);
  }

  const Attempt& attempt_;
  smt::Solver& solver_;
  std::unique_ptr<Query> query_;
  Search search_;
  std::vector<smt::Model> runs_;
};

}  // namespace

std::optional<Gap> find_gap(const Attempt& attempt, smt::Solver& solver) {
  BlockCoverage coverage(attempt, solver);
  if (coverage.is_complete()) return std::nullopt;
  if (coverage.can_target_outrun_source()) return Gap();
  if (const std::optional<Place> head = coverage.removed_endless_loop())
    return Gap{.block = head, .may_be_endless = true};
  const std::optional<Place> block = coverage.first_unreached();
  return block ? std::optional(Gap{block}) : std::nullopt;
}

std::optional<Verdict> refute_by_samples(Attempt attempt, size_t first, size_t end, smt::Solver& solver) {
  if (attempt.pair.source.types()[kPtr].bits < kMinSampledPointerWidth) return std::nullopt;
  attempt.warns = false;
  std::optional<Verdict> doubt;
  for (size_t seed = first; seed < end && !solver.is_out_of_time(); ++seed) {
    attempt.sample = Sample(kSampleSizes[seed], seed);
    smt::Solver share(solver.time_left() * kSampleShare);
    const Outcome outcome = attempt.run_without_undef(share);
    if (outcome.verdict.kind == Verdict::Kind::kWrong) return outcome.verdict;
    if (outcome.is_inexact && !doubt) doubt = outcome.verdict;
  }
  return doubt;
}

}  // namespace theriac::refine
