#include "refine/trip_counts.h"

#include <algorithm>

#include "analysis/analyses.h"
#include "analysis/branch_facts.h"
#include "analysis/induction.h"
#include "ir/views.h"

namespace theriac::refine {
namespace {

// Wide enough for a start plus the product of a step and a count, each of 64 bits.
constexpr uint32_t kExactWidth = 192;

// An induction variable with a constant start and step.
struct Counter {
  LoopId loop;
  InductionVariable variable;
  InstId increment;
  WideInt start;
  WideInt step;
};

std::vector<Counter> counters_of(Analyses& analyses) {
  const Function& fn = analyses.function();
  const LoopInfo& loops = analyses.loops();
  Inductions inductions = analyses.inductions();
  std::vector<Counter> counters;
  for (const LoopId loop : loops.outermost_first()) {
    for (const InstId phi : fn.phis(loops.header(loop))) {
      const std::optional<InductionVariable> variable = inductions.induction_variable(loop, phi);
      const std::optional<BinaryRef> add =
          variable ? as_binary(fn, Opcode::kAdd, variable->next) : std::nullopt;
      if (!variable || !add || (add->left() != phi && add->right() != phi)) continue;
      const std::optional<WideInt> start = fn.constants().integer_value(variable->start);
      const std::optional<WideInt> step =
          fn.constants().integer_value(add->left() == phi ? add->right() : add->left());
      if (start && step) counters.push_back({loop, *variable, add->id(), *start, *step});
    }
  }
  return counters;
}

// Whether the branches above the increment keep the counter far enough from the limit.
bool is_guarded(Analyses& analyses, const Counter& counter, Flags flag) {
  const Function& fn = analyses.function();
  const DominatorTree& dominators = analyses.dominators();
  BranchFacts facts;
  facts.start(fn, dominators, analyses.value_facts());
  for (const BlockId block : dominators.preorder()) {
    if (dominators.dominates(block, fn[counter.increment].block)) facts.enter(block);
  }
  const BinaryRef add(fn, counter.increment);
  return IntRange::never_wraps(Opcode::kAdd, flag, facts.range(add.left()), facts.range(add.right()));
}

// Whether the loop goes on only while the sum is below some bound, which leaves room for another step of one.
bool is_tested_after_step(Analyses& analyses, const Counter& counter, Flags flag) {
  const bool is_signed = flag == Flags::kNsw;
  const bool starts_at_limit = is_signed ? counter.start.is_signed_max() : counter.start.is_all_ones();
  if (!counter.step.is_one() || counter.step.is_negative() || starts_at_limit) return false;
  return std::ranges::any_of(analyses.loops().exiting_blocks(counter.loop), [&](BlockId exiting) {
    const std::optional<ExitTest> test = analyses.inductions().exit_test(counter.loop, exiting);
    return test && test->varying == counter.increment &&
           test->predicate == (is_signed ? Predicate::kSlt : Predicate::kUlt);
  });
}

// Whether the trip count is too small for the counter to reach the limit.
bool ends_in_time(Analyses& analyses, const Counter& counter, Flags flag) {
  const std::optional<uint64_t> back_edges = analyses.inductions().max_back_edge_count(counter.loop);
  if (!back_edges) return false;
  const auto exact = [&](const WideInt& number) {
    return flag == Flags::kNsw ? number.sext(kExactWidth) : number.zext(kExactWidth);
  };
  const WideInt last =
      exact(counter.start) + exact(counter.step) * WideInt(kExactWidth, *back_edges) + exact(counter.step);
  return exact(last.trunc(counter.start.width())) == last;
}

bool cannot_wrap(Analyses& analyses, const Counter& counter, Flags flag) {
  const Inst& increment = analyses.function()[counter.increment];
  const bool only_grows = !counter.start.is_negative() && !counter.step.is_negative();
  // What holds of the phi says nothing of the last sum, which never gets there.
  const bool is_like_phi = increment.use_count == 1 && (flag == Flags::kNsw || !counter.step.is_negative());
  return increment.has(flag) || (is_like_phi && has(counter.variable.no_wrap, flag)) ||
         is_tested_after_step(analyses, counter, flag) || ends_in_time(analyses, counter, flag) ||
         is_guarded(analyses, counter, flag) ||
         (flag == Flags::kNuw && only_grows && cannot_wrap(analyses, counter, Flags::kNsw));
}

}  // namespace

bool has_limited_trip_count(BlockSite block) {
  const auto [fn, head] = block;
  Analyses analyses(*fn);
  const LoopInfo& loops = analyses.loops();
  return loops.is_header(head) && analyses.inductions().max_back_edge_count(loops.loop_of(head));
}

std::optional<Site> find_unjustified_counter(const Pair& pair) {
  Analyses before(pair.source);
  Analyses after(pair.target);
  const std::vector<Counter> originals = counters_of(before);
  for (const Counter& counter : counters_of(after)) {
    std::vector<Counter> alike = originals;
    std::erase_if(alike, [&](const Counter& other) {
      return other.start.width() != counter.start.width() || other.start != counter.start ||
             other.step != counter.step;
    });
    for (const Flags flag : {Flags::kNsw, Flags::kNuw}) {
      const auto justifies = [&](const Counter& original) { return cannot_wrap(before, original, flag); };
      if (pair.target[counter.increment].has(flag) && !alike.empty() &&
          std::ranges::none_of(alike, justifies))
        return Site{&pair.target, counter.increment};
    }
  }
  return std::nullopt;
}

}  // namespace theriac::refine
