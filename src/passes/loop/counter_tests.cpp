#include "passes/loop/counter_tests.h"

#include "analysis/induction.h"
#include "ir/views.h"

namespace theriac {
namespace {

std::optional<IntRange> reach_of_counter(PassContext& context, LoopId loop, InstId phi) {
  const std::optional<InductionVariable> counter =
      context.analyses.inductions().induction_variable(loop, phi);
  const int64_t step = counter ? counter->step.as_constant().value_or(0) : 0;
  const std::optional<uint64_t> count =
      step != 0 ? context.analyses.inductions().max_back_edge_count(loop) : std::nullopt;
  if (!count || *count > low_mask(counter->step.width()) / magnitude(step)) return std::nullopt;
  const IntRange start = context.analyses.value_facts().range(counter->start);
  const IntRange way(WideInt(start.width(), 0), WideInt(start.width(), *count * magnitude(step)));
  return step > 0 ? start.add(way) : start.sub(way);
}

}  // namespace

void decide_counter_tests(PassContext& context, const LoopInfo& loops, LoopId loop) {
  const Function& fn = context.fn;
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      // The vectorizer comes before the next cleanup, and must see the plain subscript.
      if (const std::optional<SelectRef> select = as<SelectRef>(fn, id);
          select && (select->condition() == kTrue || select->condition() == kFalse))
        context.edit.replace(id, select->arm(select->condition() == kTrue));
      const std::optional<CompareRef> test = fn.is_erased(id) ? std::nullopt : as_icmp(fn, id);
      const InstId phi = test ? fn.as(Opcode::kPhi, test->left()) : InstId{};
      if (!phi || fn[phi].block != loops.header(loop) || is_equality(test->predicate()) ||
          !fn.constants().is_integer(test->right()) || branch_condition(fn, loops.latch(loop)) == id)
        continue;
      const std::optional<IntRange> reach = reach_of_counter(context, loop, phi);
      const std::optional<bool> outcome =
          reach ? IntRange::compare(test->predicate(), *reach,
                                    context.analyses.value_facts().range(test->right()))
                : std::nullopt;
      if (!outcome) continue;
      context.edit.replace(id, Value::boolean(*outcome));
      context.count({"indvars", "tests of counters decided"});
    }
  }
}

}  // namespace theriac
