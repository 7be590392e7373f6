// Operations on selects and phis, and selects of operations, where the two sides have something in common.
#include <utility>

#include "ir/effects.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/draft.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

bool is_computation(const Function& fn, Value value) {
  const Opcode op = fn.op_of(value);
  return (op >= Opcode::kAdd && op <= Opcode::kFCmp) || is_plain_arithmetic_call(fn, value);
}

bool operands_commute(const Function& fn, InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  return is_commutative(fn[id].op) || info(intrinsic).first_two_commute ||
         (intrinsic >= Intrinsic::kMinNum && intrinsic <= Intrinsic::kMaximumNum);
}

// The two values of which one is `a` and the other `b`, whichever way the selects or phis choose.
std::optional<std::pair<Value, Value>> unordered_pair(const Function& fn, InstId a, InstId b) {
  const bool is_phi = fn[a].op == Opcode::kPhi;
  if (is_phi ? fn[a].block != fn[b].block : SelectRef(fn, a).condition() != SelectRef(fn, b).condition())
    return std::nullopt;
  const std::span<const Value> left = PhiOrSelectRef(fn, a).alternatives();
  const std::span<const Value> right = PhiOrSelectRef(fn, b).alternatives();
  if (left.size() != 2 || left[0] != right[1] || left[1] != right[0]) return std::nullopt;
  // A value that comes in on both edges dominates the block. One from the block itself would be from the
  // previous iteration of a loop.
  const auto is_from_block = [&](Value value) { return fn.block_of(value) == fn[a].block; };
  return is_phi && std::ranges::any_of(left, is_from_block) ? std::nullopt
                                                            : std::optional(std::pair(left[0], left[1]));
}

bool changes_nothing(const Function& fn, Opcode op, Value operand) {
  const std::optional<WideInt> number = lane_number(fn, operand);
  if (!number || !is_integer_binary(op)) return false;
  return op == Opcode::kAnd   ? number->is_all_ones()
         : op == Opcode::kMul ? number->is_one()
                              : number->is_zero();
}

Value distribute_over_selects(Editor& edit, InstId root, SelectRef a, SelectRef b) {
  const Function& fn = edit.function();
  const Opcode op = fn[root].op;
  if (a.condition() != b.condition() || !is_speculatable(fn, root) || is_integer_division(op)) return {};
  Draft draft(edit, root);
  const auto on_side = [&](bool side) -> Draft::Item {
    if (changes_nothing(fn, op, b.arm(side))) return a.arm(side);
    if (is_commutative(op) && changes_nothing(fn, op, a.arm(side))) return b.arm(side);
    if ((op == Opcode::kSub || op == Opcode::kXor) && a.arm(side) == b.arm(side))
      return fn.constants().zero(fn[root].type);
    return draft.add_like(root, fn[root].flags, {a.arm(side), b.arm(side)});
  };
  return draft.commit(
      draft.add({Opcode::kSelect, fn[root].type}, {a.condition(), on_side(true), on_side(false)}));
}

}  // namespace

Value shorten_pair_of_choices(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const std::span<const Value> inputs = inputs_of(fn, root);
  if (!is_computation(fn, root)) return {};
  const InstId a = inputs[0].inst();
  const InstId b = inputs[1].inst();
  if (const auto pair = operands_commute(fn, root) ? unordered_pair(fn, a, b) : std::nullopt) {
    Draft draft(edit, root);
    SmallVector<Draft::Item, 3> operands(inputs.begin(), inputs.end());
    std::tie(operands[0], operands[1]) = *pair;
    return draft.commit(draft.add_like(root, fn[root].type, fn[root].flags, operands), 0);
  }
  const bool has_two_selects =
      inputs.size() == 2 && fn[a].op == Opcode::kSelect && !is_with_overflow(intrinsic_of(fn, root));
  return has_two_selects ? distribute_over_selects(edit, root, SelectRef(fn, a), SelectRef(fn, b)) : Value{};
}

Value shorten_select_of_twins(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const SelectRef select(fn, root);
  if (!is_computation(fn, select.if_true()) || !is_computation(fn, select.if_false())) return {};
  const InstId a = select.if_true().inst();
  const InstId b = select.if_false().inst();
  const Opcode op = fn[a].op;
  if (op != fn[b].op ||
      (op == Opcode::kCall ? called_value(fn, a) != called_value(fn, b) : fn[a].extra != fn[b].extra))
    return {};
  const std::span<const Value> left = inputs_of(fn, a);
  SmallVector<Value, 3> right(inputs_of(fn, b));
  if (operands_commute(fn, a) && (left[0] == right[1] || left[1] == right[0])) std::swap(right[0], right[1]);

  Draft draft(edit, root);
  SmallVector<Draft::Item, 3> operands(left.begin(), left.end());
  bool has_select = false;
  for (size_t i = 0; i < left.size(); ++i) {
    if (left[i] == right[i]) continue;
    // An undef condition could take one operand from each side.
    if (std::exchange(has_select, true)) return {};
    const TypeId type = fn.type_of(left[i]);
    // An operation with a constant is cheaper than one with a variable, and some constants must stay so. A
    // poison condition would make a divisor undefined behavior, and a signed dividend too.
    if (type != fn.type_of(right[i]) || !left[i].is_local() || !right[i].is_local() ||
        (is_integer_division(op) &&
         (i == 1 || (op != Opcode::kUDiv && op != Opcode::kURem && !is_speculatable(fn, a)))))
      return {};
    if (fn.type_of(select.condition()) != kI1 &&
        fn.types().with_shape_of(type, kI1) != fn.type_of(select.condition()))
      return {};
    operands[i] = draft.add({Opcode::kSelect, type}, {select.condition(), left[i], right[i]});
  }
  const Value result = draft.commit(draft.add_like(a, fn[a].type, fn[a].flags & fn[b].flags, operands));
  if (const MetadataId weights =
          result.is_local() ? fn.attachment(root, AttachmentKind::kProf) : MetadataId{}) {
    for (const Value operand : inputs_of(fn, result.inst())) {
      if (SelectRef::matches(fn, operand) && SelectRef(fn, operand).condition() == fn.operand(root, 0))
        edit.set_attachment(operand.inst(), AttachmentKind::kProf, weights);
    }
  }
  return result;
}

}  // namespace theriac::simplify
