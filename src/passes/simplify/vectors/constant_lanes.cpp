// Joins the constants of two operations in a row. The rules do that only for splats.
#include "ir/views.h"
#include "passes/simplify/vectors/shorten_lanes.h"
#include "passes/util/draft.h"

namespace theriac::simplify {

Value shorten_constant_lanes(Editor& edit, InstId root) {
  using enum Opcode;
  const Function& fn = edit.function();
  const std::optional<BinaryRef> outer = as<BinaryRef>(fn, root);
  const bool is_reversed = outer && outer->op() == kSub && outer->left().is_constant();
  const std::optional<BinaryRef> inner =
      outer ? as<BinaryRef>(fn, is_reversed ? outer->right() : outer->left()) : std::nullopt;
  if (!inner || !is_integer_binary(inner->op())) return {};
  const Value second = is_reversed ? outer->left() : outer->right();
  const bool negates = inner->op() == kSub && inner->left().is_constant();
  const Value x = negates ? inner->right() : inner->left();
  const Value first = negates ? inner->left() : inner->right();
  if (!first.is_constant() || !second.is_constant()) return {};

  Draft draft(edit, root);
  const auto apply = [&](Opcode op, Draft::Item a, Draft::Item b) {
    return draft.add({op, fn[root].type}, {a, b});
  };
  const auto is_sum = [](Opcode op) { return op == kAdd || op == kSub; };
  if (is_sum(outer->op()) && is_sum(inner->op())) {
    const Draft::Item offset =
        inner->op() == kSub && !negates ? apply(kSub, fn.constants().zero(fn[root].type), first) : first;
    const Draft::Item total = is_reversed ? apply(kSub, second, offset) : apply(outer->op(), offset, second);
    return draft.commit(negates != is_reversed ? apply(kSub, total, x) : apply(kAdd, x, total));
  }
  const bool joins = (is_commutative(outer->op()) && inner->op() == outer->op()) ||
                     (inner->op() == kMul && outer->op() == kShl);
  return joins ? draft.commit(apply(inner->op(), x, apply(outer->op(), first, second))) : Value{};
}

}  // namespace theriac::simplify
