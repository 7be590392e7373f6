#include "passes/loop/common_bound.h"

#include "ir/builder.h"
#include "ir/views.h"

namespace theriac {
namespace {

struct BoundTest {
  Predicate predicate;
  Value subject;
  Value bound;
};

std::optional<BoundTest> as_bound_test(const Function& fn, const LoopInfo& loops, LoopId loop, Value value) {
  const std::optional<CompareRef> test = as_icmp(fn, value);
  if (!test || !fn.has_one_use(value) || is_equality(test->predicate()) ||
      fn.types().integer_width(fn.type_of(test->left())) == 0)
    return std::nullopt;
  if (loops.is_invariant(loop, test->right()))
    return BoundTest{test->predicate(), test->left(), test->right()};
  if (!loops.is_invariant(loop, test->left())) return std::nullopt;
  return BoundTest{swapped(test->predicate()), test->right(), test->left()};
}

}  // namespace

bool hoist_common_bound(Editor& edit, const LoopInfo& loops, LoopId loop, InstId id) {
  const Function& fn = edit.function();
  const bool needs_both = conjuncts_of(fn, id, true).has_value();
  const std::optional<std::pair<Value, Value>> tests = conjuncts_of(fn, id, needs_both);
  if (!tests) return false;
  const std::optional<BoundTest> first = as_bound_test(fn, loops, loop, tests->first);
  const std::optional<BoundTest> second = as_bound_test(fn, loops, loop, tests->second);
  if (!first || !second || first->predicate != second->predicate || first->subject != second->subject)
    return false;

  using enum Predicate;
  const Predicate predicate = first->predicate;
  const bool is_upper_bound =
      predicate == kUlt || predicate == kUle || predicate == kSlt || predicate == kSle;
  const bool takes_least = is_upper_bound == needs_both;
  const Intrinsic choice = is_signed(predicate) ? (takes_least ? Intrinsic::kSMin : Intrinsic::kSMax)
                                                : (takes_least ? Intrinsic::kUMin : Intrinsic::kUMax);
  Builder before_loop(edit, fn.terminator(loops.preheader(loop)));
  // A select ignores poison in the second test where the first decides.
  const Value other = fn[id].op == Opcode::kSelect ? before_loop.freeze(second->bound) : second->bound;
  const InstId bound = before_loop.intrinsic(choice, fn.type_of(other), {first->bound, other});
  edit.replace(id, Builder(edit, id).compare(predicate, first->subject, bound));
  return true;
}

}  // namespace theriac
