// Chooses the strategies for a pair, from the cheapest to the most exact.
#include "refine/prove.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "refine/attempt.h"
#include "refine/bound.h"
#include "refine/call_views.h"
#include "refine/concrete/trials.h"
#include "refine/counterexample.h"
#include "refine/fast_math/fast_math.h"
#include "refine/finished_callees.h"
#include "refine/interface.h"
#include "refine/isolation.h"
#include "refine/lockstep/lockstep.h"
#include "refine/simulation/simulate.h"
#include "refine/trip_counts.h"

namespace theriac::refine {
namespace {

using enum Verdict::Kind;

// The shares of the remaining time that each strategy may take.
constexpr double kLockstepShare = 0.15;
// New loops mostly come of unrolling or vectorizing, which lockstep cannot follow.
constexpr double kNewLoopsShare = 0.03;
// A change among hundreds that lockstep leaves open is seldom decided at all, so it gives up early.
constexpr double kChangeShare = 0.2;
constexpr double kHugeChangeShare = 0.05;
constexpr double kGraceShare = 0.2;
constexpr double kQuickShare = 0.3;
constexpr double kFirstTrialsShare = 0.005;
constexpr double kTrialsShare = 0.1;
constexpr double kSecondOpinionShare = 0.04;
constexpr double kLastTrialsShare = 0.01;  // of the whole time, which may be used up by then
constexpr double kThoroughShare = 0.6;
// A query about whole functions is of little use after a proof, or for a large change among hundreds.
constexpr double kWarningShare = 0.1;
constexpr double kLargeChangeShare = 0.15;
constexpr double kInductionShare = 0.25;
constexpr double kSamplesShare = 0.25;
constexpr double kCallsInOrderShare = 0.8;
constexpr double kShorterCounterexampleShare = 0.1;
constexpr double kCoverageShare = 0.4;
constexpr uint32_t kLargePair = 120;  // instructions
constexpr uint32_t kHugePair = 800;
// So many trials run before the solver, and so many before it gets much time.
constexpr size_t kFirstTrials = 48;
constexpr size_t kTrials = 1000;
// How far the bound is raised, unasked, to reach every block.
constexpr unsigned kMaxRaisedBound = 32;

// How often each function is called directly.
std::map<std::string, std::pair<const Global*, unsigned>> callees_of(const Function& fn) {
  std::map<std::string, std::pair<const Global*, unsigned>> callees;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Value callee = is_call_like(fn[id].op) ? fn.operand(id, 0) : Value{};
      if (!callee.is_global() || fn.module()[callee.global()].intrinsic != Intrinsic::kNone) continue;
      const Global& global = fn.module()[callee.global()];
      auto& entry = callees[std::string(global.name)];
      entry = {&global, entry.second + 1};
    }
  }
  return callees;
}

// Those that the source calls, at any depth, and the target no longer does.
void add_inlined_callees(const Function& fn, const Function& target, std::set<std::string>& inlined) {
  const auto kept = callees_of(target);
  for (const auto& [name, entry] : callees_of(fn)) {
    if (entry.first->body && !kept.contains(name) && inlined.insert(name).second)
      add_inlined_callees(*entry.first->body, target, inlined);
  }
}

bool has_loop(const Function& fn) {
  return std::ranges::any_of(schedule(fn, DominatorTree(fn)), &Region::is_cycle);
}

class PairProof {
 public:
  PairProof(const Pair& pair, const Options& options)
      : options_(options),
        clock_(smt::Seconds(options.timeout)),
        attempt_{.pair = pair,
                 .inputs = arguments_,
                 .strategy = {.unroll = options.unroll},
                 .undef_inputs = options.undef_inputs,
                 .warns = options.warns,
                 .dialect = options.dialect,
                 .replays = true},
        trials_(pair, options) {
    add_inlined_callees(pair.source, pair.target, attempt_.strategy.entered_callees);
  }

  Verdict run() {
    if (options_.runs_only_trials)
      return trials_.refute(kTrials, clock_.time_left())
          .value_or(Verdict::undecided("no trial shows a fault"));
    Verdict verdict = by_solver();
    if (verdict.kind == kProved || verdict.kind == kWrong) return verdict;
    return trials_.refute(kTrials, smt::Seconds(options_.timeout * kLastTrialsShare)).value_or(verdict);
  }

 private:
  Verdict by_solver() {
    const Pair& pair = attempt_.pair;
    const bool has_loops = has_loop(pair.source) || has_loop(pair.target);
    // A fault of a callee that has a verdict of its own is not looked for here.
    if (has_loops && !(pair.globals.spans_two_modules() && calls_a_body())) {
      if (std::optional<Verdict> refuted =
              trials_.refute(kFirstTrials, clock_.time_left() * kFirstTrialsShare))
        return *refuted;
    }
    // A call can cost the solver all its time. It still has the first word where it is quick, as it knows
    // more of what makes a source undefined.
    if (!has_loops && !callees_of(pair.source).empty() && !calls_a_body()) {
      if (std::optional<Verdict> refuted =
              trials_.refute(kFirstTrials, clock_.time_left() * kFirstTrialsShare)) {
        const Verdict solved = attempt({}, kSecondOpinionShare).verdict;
        return solved.kind == kProved || solved.kind == kWrong ? solved : *refuted;
      }
    }
    Verdict simulated = simulation(Effort::kQuick, kQuickShare);
    // Only the query for the whole function can tell that a source is always undefined.
    const bool is_small = pair.source.inst_count() + pair.target.inst_count() < kLargePair;
    if (simulated.kind == kProved && (has_loops || !is_small || !options_.warns)) return simulated;
    if (std::optional<Verdict> refuted = has_loops || !is_small
                                             ? trials_.refute(kTrials, clock_.time_left() * kTrialsShare)
                                             : std::nullopt)
      return *refuted;
    if (simulated.kind != kProved && (has_loops || !is_small)) {
      simulated = simulation(Effort::kThorough, kThoroughShare);
      if (simulated.kind == kProved) return simulated;
    }
    if (simulated.kind == kProved) shorten_to(kWarningShare);
    if (!is_small && !options_.warns) shorten_to(kLargeChangeShare);
    Verdict verdict = as_a_whole(has_loops);
    if (verdict.kind == kUndecided && verdict.detail == "timeout" && simulated.kind == kUndecided &&
        simulated.detail != verdict.detail)
      verdict.detail += "; a proof path by path stopped at: " + simulated.detail;
    return simulated.kind == kProved && verdict.kind != kProved && verdict.kind != kWrong ? simulated
                                                                                          : verdict;
  }

  struct Method {
    bool by_induction = false;
    bool pairs_calls_in_order = false;
  };

  void shorten_to(double share) { clock_ = solver_for(share); }

  Verdict simulation(Effort effort, double share) const {
    smt::Solver solver = solver_for(share);
    return simulate(attempt_.pair, options_, effort, solver);
  }

  // By one query about all runs of both functions.
  Verdict as_a_whole(bool has_samples) {
    const Pair& pair = attempt_.pair;
    if (has_loop(pair.source) && has_loop(pair.target)) {
      Verdict verdict =
          attempt({.by_induction = true, .pairs_calls_in_order = true}, kInductionShare).verdict;
      if (verdict.kind == kProved) {
        verdict.detail = "by induction";
        return verdict;
      }
    }
    if (std::optional<Verdict> refuted = has_samples ? refute(0, kSampleCount, kSamplesShare) : std::nullopt)
      return *refuted;
    Outcome outcome = unrolled();
    if (outcome.verdict.kind == kUndecided && !outcome.needs_more_iterations && !clock_.is_out_of_time() &&
        calls_a_body()) {
      attempt_.strategy.enters_all_callees = true;
      if (Outcome with_bodies = attempt({}, 1); with_bodies.verdict.kind != kUndecided) outcome = with_bodies;
    }
    if (outcome.is_inexact) outcome = in_other_views().value_or(outcome);
    if (outcome.verdict.kind != kBounded && !outcome.needs_more_iterations) return outcome.verdict;
    // The loop may be in a callee.
    if (std::optional<Verdict> refuted = !has_samples || attempt_.strategy.enters_all_callees
                                             ? refute(0, kSampleCount, kSamplesShare)
                                             : std::nullopt)
      return *refuted;
    Verdict verdict = without_gaps(outcome.verdict);
    if (verdict.kind != kBounded) return verdict;
    if (const std::optional<Site> counter = find_unjustified_counter(pair))
      return {kUndecided, "this counter may overflow in a long run", place_of(*counter, Side::kTarget)};
    return doubt_.value_or(verdict);
  }

  smt::Solver solver_for(double share) const {
    return smt::Solver(clock_.time_left() * share, options_.smt_prefix);
  }

  Outcome attempt(Method method, double share) const {
    Attempt own = attempt_;
    own.strategy.by_induction = method.by_induction;
    own.strategy.pairs_calls_in_order = method.pairs_calls_in_order;
    smt::Solver solver = solver_for(share);
    return own.run(solver);
  }

  Outcome unrolled() const {
    const bool loops = has_loop(attempt_.pair.source);
    const auto is_repeated = [&](const auto& entry) { return loops || entry.second.second > 1; };
    if (std::ranges::any_of(callees_of(attempt_.pair.source), is_repeated)) {
      if (Outcome outcome = attempt({.pairs_calls_in_order = true}, kCallsInOrderShare);
          outcome.verdict.holds())
        return outcome;
    }
    return attempt({}, 1);
  }

  // Keeps the view that decides the pair, if one does.
  std::optional<Outcome> in_other_views() {
    const Strategy plain = attempt_.strategy;
    attempt_.strategy.enters_all_callees = false;
    for (const CallView& view : other_call_views(attempt_.pair)) {
      if (clock_.is_out_of_time()) break;
      attempt_.strategy.view = view;
      if (Outcome outcome = unrolled(); outcome.verdict.kind != kUndecided) return outcome;
    }
    attempt_.strategy = plain;
    return std::nullopt;
  }

  bool calls_a_body() const {
    const auto has_body = [](const auto& entry) { return entry.second.first->body != nullptr; };
    return std::ranges::any_of(callees_of(attempt_.pair.source), has_body) ||
           std::ranges::any_of(callees_of(attempt_.pair.target), has_body);
  }

  // A sample's counterexample is long, so a short one is preferred.
  std::optional<Verdict> refute(size_t first, size_t end, double share) {
    smt::Solver solver = solver_for(share);
    const std::optional<Verdict> sampled = refute_by_samples(attempt_, first, end, solver);
    if (!sampled || sampled->kind != kWrong) {
      if (sampled) doubt_ = sampled;
      return std::nullopt;
    }
    const Verdict shorter = attempt({}, kShorterCounterexampleShare).verdict;
    return shorter.kind == kWrong ? shorter : sampled;
  }

  // Doubles the bounds until they leave nothing out.
  Verdict without_gaps(const Verdict& at_first_bound) {
    Strategy& strategy = attempt_.strategy;
    smt::Solver solver = solver_for(kCoverageShare);
    while (const std::optional<Gap> gap = find_gap(attempt_, solver)) {
      unsigned& bound = gap->block ? strategy.unroll : strategy.extra_in_target;
      if (bound >= kMaxRaisedBound || solver.is_out_of_time()) {
        if (gap->may_be_endless)
          return {kUndecided, "the target has removed a loop that may never end", gap->block};
        return {kUndecided,
                gap->block
                    ? fmt::format("no run of up to {} iterations was found that enters this block", bound)
                    : "a loop of the target may go on where the source has ended",
                gap->block};
      }
      bound = std::max(2 * bound, 1U);
    }
    return strategy.unroll == options_.unroll && strategy.extra_in_target == 0 ? at_first_bound
                                                                               : unrolled().verdict;
  }

  const Options& options_;
  smt::Solver clock_;
  Arguments arguments_;
  Attempt attempt_;
  concrete::Trials trials_;
  std::optional<Verdict> doubt_;  // a difference on a sample that may not be real
};

// For one value of `vscale`, and with the arithmetic as it stands.
Verdict prove_instance(const Pair& pair, const Options& options) {
  try {
    return PairProof(pair, options).run();
  } catch (const Unsupported& unsupported) {
    return verdict_for(unsupported);
  } catch (const smt::TooLarge& error) {
    return Verdict::undecided(error.what());
  }
}

Verdict by_general_methods(const Pair& pair, const Options& options) try {
  return prove_for_each_vscale(pair, options, [](const Pair& fixed, const Options& own) {
    return prove_with_rewrites(
        fixed, own, [](const Pair& last, const Options& rest) { return prove_instance(last, rest); });
  });
} catch (const Unsupported& unsupported) {
  return verdict_for(unsupported);
}

size_t count_cycles(std::span<const Region> regions) {
  size_t count = 0;
  for (const Region& region : regions) count += (region.is_cycle ? 1 : 0) + count_cycles(region.body);
  return count;
}

size_t count_loops(const Function& fn) { return count_cycles(schedule(fn, DominatorTree(fn))); }

// A walk in lockstep costs what the change does, and the general methods what the functions do. Only they can
// warn of a source that is always undefined, though, so a small pair that asks for that goes to them at once.
Verdict by_any_method(const Pair& pair, const Options& options, lockstep::LemmaStore& lemmas) {
  const uint32_t size = pair.source.inst_count() + pair.target.inst_count();
  if (options.runs_only_trials || (size < kLargePair && options.warns))
    return by_general_methods(pair, options);
  const smt::Solver clock{smt::Seconds(options.timeout)};
  const bool has_new_loops =
      count_loops(pair.target) > count_loops(pair.source) && !lockstep::seems_inlined(pair);
  smt::Solver solver(clock.time_left() * (has_new_loops ? kNewLoopsShare : kLockstepShare),
                     options.smt_prefix);
  Verdict walked = lockstep::prove(pair, options, lemmas, solver);
  if (walked.holds()) return walked;
  Options rest = options;
  rest.timeout = std::max(clock.time_left().count(), 0.0);
  if (options.warns) return by_general_methods(pair, rest);
  rest.timeout *= size >= kHugePair ? kHugeChangeShare : kChangeShare;
  // Merely encoding the pair and its callees can take longer than that, so it gets a process that can be
  // ended.
  Verdict verdict;
  run_isolated({.grace = rest.timeout * kGraceShare,
                .seconds = [&](size_t) { return rest.timeout; },
                .prove = [&](size_t) { return by_general_methods(pair, rest); },
                .report = [&](size_t, const Verdict& own) { verdict = own; }});
  // The summary of a run shows no places, and without one the verdict can be kept.
  if (verdict.kind == kUndecided) verdict.place.reset();
  if (verdict.kind == kUndecided && verdict.detail.starts_with("timeout") && size >= kHugePair &&
      walked.detail != "timeout")
    return Verdict::undecided("timeout; a proof in lockstep stopped at: " + walked.detail);
  return verdict;
}

}  // namespace

Verdict prove_pair(const Pair& pair, const Options& options, ProofCache* cache) {
  const FinishedCallees finished(pair.target);
  if (std::optional<Verdict> difference = compare_module_headers(pair.source.module(), pair.target.module()))
    return *difference;
  const std::optional<Verdict> difference = compare_signatures(pair);
  const bool is_comparable = are_same_types(pair.source.types(), pair.source.global().value_type,
                                            pair.target.types(), pair.target.global().value_type);
  if (difference && (difference->kind == kWrong || !is_comparable)) return *difference;
  std::optional<ProofCache> own;
  if (cache == nullptr) cache = &own.emplace();
  const Verdict verdict =
      cache->verdict(pair, options, [&] { return by_any_method(pair, options, cache->lemmas()); });
  return difference && verdict.kind != kWrong ? *difference : verdict;
}

}  // namespace theriac::refine
