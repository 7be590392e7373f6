// Simplifies induction variables, so that the vectorizer and the code generator find one wide counter and one
// plain test.
//
//   int i = 0;                           long i = 0;
//   do a[i] = 0;                   =>    do a[i] = 0;
//   while (++i < n);                     while (++i != (long)n);
//
// - Values that a loop leaves behind are computed before it: see exit_values.h.
// - An exit goes if another is always taken first, by their exit counts.
// - A comparison goes if the counter cannot get far enough to change it: see counter_tests.h.
// - Induction variables with the same start and step are merged, and keep only their common flags.
// - Narrow ones that the loop extends are widened: see widening.h.
// - The final test becomes one of equality, if the variable is known to reach the bound exactly. LLVM calls
//   that linear function test replacement. If the test now looks at an increment that nothing looked at
//   before, the increment loses the flags that could make it poison.
//
// Strength reduction is left to the code generator.
#include "ir/views.h"
#include "passes/loop/counter_tests.h"
#include "passes/loop/exit_values.h"
#include "passes/loop/widening.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// The counters and exits of one loop that are looked at.
constexpr size_t kMaxCounters = 16;
constexpr size_t kMaxExits = 8;
constexpr size_t kMaxBlocks = 200;

class InductionSimplifier {
 public:
  explicit InductionSimplifier(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), widening_(context) {}

  void run() {
    loops_ = &prepare_loops(context_);
    if (loops_->empty()) return;
    replace_exit_values(context_, *loops_);
    for (const LoopId loop : loops_->innermost_first()) {
      if (!is_prepared(*loops_, loop) || loops_->blocks(loop).size() > kMaxBlocks) continue;
      remove_late_exits(loop);
      if (loops_->is_innermost(loop)) decide_counter_tests(context_, *loops_, loop);
      // The guard of the loop speaks of the narrow values, so try before widening too.
      rewrite_final_test(loop);
      for (const InductionVariable& counter : distinct_counters(loop)) {
        if (fn_.is_erased(counter.phi) ||
            !widening_.run(*loops_, loop, counter, context_.analyses.value_facts()))
          continue;
        context_.count({"indvars", "counters widened"});
      }
      edit_.erase_dead();
      merge_final_tests(loop);
      rewrite_final_test(loop);
    }
    // Last, because changing an edge has the analyses rebuilt.
    for (const BlockId latch : std::exchange(inverted_latches_, {})) {
      edit_.set_extra(branch_condition(fn_, latch).inst(), static_cast<uint32_t>(Predicate::kEq));
      swap_branch_targets(edit_, latch);
    }
  }

 private:
  Inductions inductions() { return context_.analyses.inductions(); }

  SmallVector<InductionVariable, 4> distinct_counters(LoopId loop) {
    SmallVector<InductionVariable, 4> counters;
    for (const InstId phi : fn_.phis(loops_->header(loop))) {
      const std::optional<InductionVariable> counter =
          counters.size() < kMaxCounters ? inductions().induction_variable(loop, phi) : std::nullopt;
      if (!counter) continue;
      const auto twin = std::ranges::find_if(counters, [&](const InductionVariable& other) {
        return other.start == counter->start && other.step == counter->step && is_plain_increment(other) &&
               is_plain_increment(*counter);
      });
      if (twin == counters.end()) {
        counters.push_back(*counter);
        continue;
      }
      const InstId kept = twin->next.inst();
      edit_.set_flags(kept, fn_[kept].flags & fn_[counter->next.inst()].flags);
      twin->no_wrap &= counter->no_wrap;
      edit_.replace(phi, twin->phi);
      context_.count({"indvars", "counters merged"});
    }
    return counters;
  }

  bool is_plain_increment(const InductionVariable& counter) const {
    if (const std::optional<GepRef> gep = as<GepRef>(fn_, counter.next))
      return gep->base() == counter.phi && gep->only_index().is_small();
    const std::optional<BinaryRef> add = as_binary(fn_, Opcode::kAdd, counter.next);
    return add && add->left() == counter.phi && add->right().is_small();
  }

  // Compares the exits that have counts. An exit is never taken if another one has a smaller count, or has
  // the same count and comes earlier in the iteration.
  void remove_late_exits(LoopId loop) {
    SmallVector<std::pair<BlockId, ExitCount>, 4> exits;
    const SmallVector<BlockId> exiting = loops_->exiting_blocks(loop);
    if (exiting.size() < 2 || exiting.size() > kMaxExits) return;
    for (const BlockId block : exiting) {
      if (const std::optional<ExitCount> count = inductions().exit_count(loop, block))
        exits.emplace_back(block, *count);
    }
    for (size_t i = 0; i < exits.size(); ++i) {
      const auto& [block, count] = exits[i];
      for (size_t j = 0; j < exits.size(); ++j) {
        const ExitCount& other = exits[j].second;
        const std::optional<uint64_t> mine = count.as_constant();
        const std::optional<uint64_t> theirs = other.as_constant();
        const bool is_same = !count.condition && !other.condition && count.distance == other.distance &&
                             count.divisor == other.divisor && count.addend == other.addend;
        if (!(j < i && (is_same || (mine && mine == theirs))) && !(mine && theirs && *theirs < *mine))
          continue;
        edit_.set_operand(fn_.terminator(block), BranchRef::kCondition,
                          Value::boolean(loops_->contains(loop, fn_.successor(block, 0))));
        context_.count({"indvars", "exits removed"});
        break;
      }
    }
  }

  // `++i < n && i < m` becomes one test against the lesser count.
  void merge_final_tests(LoopId loop) {
    const BlockId latch = loops_->latch(loop);
    const Value both = branch_condition(fn_, latch);
    const std::optional<std::pair<Value, Value>> tests = conjuncts_of(fn_, both, true);
    if (!tests || fn_.successor(latch, 0) != loops_->header(loop) || !loops_->is_exiting(loop, latch)) return;
    std::optional<InductionVariable> counter;
    SmallVector<ExitCount, 2> counts;
    for (const Value test : {tests->first, tests->second}) {
      const InstId compare = fn_.as(Opcode::kICmp, test);
      if (!compare ||
          (fn_[compare].predicate() != Predicate::kSlt && fn_[compare].predicate() != Predicate::kUlt))
        return;
      const Value varying = CompareRef(fn_, compare).left();
      const InstId add = fn_.as(Opcode::kAdd, varying);
      const InstId phi = fn_.as(Opcode::kPhi, add ? BinaryRef(fn_, add).left() : varying);
      if (!phi || (counter && counter->phi != phi)) return;
      // The analysis asks the branch, so each test gets its turn there.
      edit_.set_operand(fn_.terminator(latch), BranchRef::kCondition, compare);
      const std::optional<ExitCount> count = inductions().exit_count(loop, latch);
      edit_.set_operand(fn_.terminator(latch), BranchRef::kCondition, both);
      counter = inductions().induction_variable(loop, phi);
      if (!count || !counter || counter->step.as_constant() != 1 || !is_plain_increment(*counter) ||
          (add && counter->next != add))
        return;
      counts.push_back(*count);
    }
    const InstId next = counter->next.inst();
    if (CompareRef(fn_, tests->first).left() != next) edit_.set_flags(next, Flags::kNone);
    Builder before(edit_, fn_.terminator(loops_->preheader(loop)));
    const Value first = counts[0].expand(fn_, before);
    const Value least = before.intrinsic(Intrinsic::kUMin, fn_[next].type,
                                         {first, before.freeze(counts[1].expand(fn_, before))});
    const Value last = before.binary(Opcode::kAdd, counter->start, least);
    const Value end = before.binary(Opcode::kAdd, last, fn_.constants().integer(fn_[next].type, 1));
    edit_.set_operand(fn_.terminator(latch), BranchRef::kCondition,
                      Builder(edit_, fn_.terminator(latch)).compare(Predicate::kNe, next, end));
    context_.count({"indvars", "exit tests merged"});
  }

  // `++i < n` becomes `++i != n` if the counter is known to reach n exactly.
  void rewrite_final_test(LoopId loop) {
    const BlockId latch = loops_->latch(loop);
    const std::optional<ExitTest> test = inductions().exit_test(loop, latch);
    if (!test || (test->predicate != Predicate::kSlt && test->predicate != Predicate::kUlt) ||
        !fn_.has_one_use(test->compare))
      return;
    const InstId add = fn_.as(Opcode::kAdd, test->varying);
    const InstId phi = fn_.as(Opcode::kPhi, add ? BinaryRef(fn_, add).left() : test->varying);
    const std::optional<InductionVariable> counter =
        phi ? inductions().induction_variable(loop, phi) : std::nullopt;
    const std::optional<ExitCount> count = inductions().exit_count(loop, latch);
    if (!counter || counter->step.as_constant() != 1 || fn_.op_of(counter->next) != Opcode::kAdd || !count ||
        count->condition || count->as_constant() == 0U ||
        (add ? counter->next != add : !test->bound.is_small()))
      return;
    const InstId next = counter->next.inst();
    const InstId branch = fn_.terminator(latch);
    Value bound = test->bound;
    if (!add) {
      // The last increment was not looked at before, and so was free to overflow.
      const WideInt last = fn_.constants().integer_value(bound).value_or(WideInt());
      if (last.is_negative() || last.is_signed_max() || !is_plain_increment(*counter)) return;
      bound = fn_.constants().integer(last + WideInt(last.width(), 1));
      // Below an unsigned bound without the sign bit, the counter wraps in neither sense.
      edit_.set_flags(next, test->predicate == Predicate::kSlt ? fn_[next].flags & Flags::kNsw
                                                               : Flags::kNsw | Flags::kNuw);
    }
    Builder builder(edit_, branch);
    const bool stays_if_true = loops_->contains(loop, fn_.successor(latch, 0));
    edit_.set_operand(branch, BranchRef::kCondition,
                      builder.compare(stays_if_true ? Predicate::kNe : Predicate::kEq, next, bound));
    if (stays_if_true) inverted_latches_.push_back(latch);
    // The first increment comes before any test, so it needs a reason of its own not to wrap.
    const IntRange start = context_.analyses.value_facts().range(counter->start);
    if (test->predicate == Predicate::kSlt && start.is_non_negative() &&
        (fn_[next].has(Flags::kNsw) || !start.smax().is_signed_max()))
      edit_.set_flags(next, fn_[next].flags | Flags::kNsw | Flags::kNuw);
    context_.count({"indvars", "exit tests rewritten"});
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  const LoopInfo* loops_ = nullptr;
  Widening widening_;
  std::vector<BlockId> inverted_latches_;
};

}  // namespace

void run_indvars(PassContext& context) { context.reuse<InductionSimplifier>().run(); }

}  // namespace theriac
