// In `select (x == y), a, b`, both arms are evaluated with y for x. If they come out the same, the select is
// b. Otherwise a may still have become simpler.
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"
#include "semantics/fold.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxSubstitutionDepth = 3;

struct Substitution {
  // An existing value that is exactly `value`, poison included, when `from` equals `to`.
  Value apply(Value value, unsigned depth = 0) const {
    if (value == from) return to;
    const Opcode op = fn.op_of(value);
    const bool is_resize = op == Opcode::kTrunc || op == Opcode::kZExt || op == Opcode::kSExt;
    if (depth == kMaxSubstitutionDepth || (!is_integer_binary(op) && !is_resize)) return value;
    const InstId id = value.inst();
    SmallVector<Value, 2> in;
    for (const Value operand : fn.operands(id)) in.push_back(apply(operand, depth + 1));
    if (std::ranges::equal(in, fn.operands(id))) return value;
    if (lane_number(fn, in[0]) && lane_number(fn, in.back())) {
      const Value folded = fold(fn.module(), op, fn[id].flags, fn[id].type, 0, in);
      return folded && lane_number(fn, folded) ? folded : value;
    }
    if (is_resize) return value;
    if (is_neutral(op, in[1])) return in[0];
    if (is_commutative(op) && is_neutral(op, in[0])) return in[1];
    // The condition would be poison if `to` were.
    if (in[0] != to || in[1] != to) return value;
    if (op == Opcode::kSub || op == Opcode::kXor) return fn.constants().zero(fn[id].type);
    return is_bitwise(op) && fn[id].flags == Flags::kNone ? to : value;
  }

  bool is_neutral(Opcode op, Value operand) const {
    const std::optional<WideInt> number = lane_number(fn, operand);
    if (!number || is_integer_division(op)) return false;
    if (op == Opcode::kMul) return number->is_one() && number->width() > 1;
    return op == Opcode::kAnd ? number->is_all_ones() : number->is_zero();
  }

  const Function& fn;
  Value from;
  Value to;
};

}  // namespace

Value shorten_by_equality(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const SelectRef select(fn, root);
  const std::optional<CompareRef> test = as_icmp(fn, select.condition());
  // Equal pointers may differ in provenance.
  if (!test || !is_equality(test->predicate()) ||
      !fn.types()[fn.types().scalar(fn.type_of(test->left()))].is_integer())
    return {};
  const bool equal_side = test->predicate() == Predicate::kEq;
  const Substitution substitution{fn, test->left(), test->right()};
  const Value if_equal = substitution.apply(select.arm(equal_side));
  if (if_equal == substitution.apply(select.arm(!equal_side))) return select.arm(!equal_side);
  // A variable might be undef, and then differ between the condition and the arm.
  if (if_equal == select.arm(equal_side) || !lane_number(fn, test->right())) return {};
  edit.set_operand(root, equal_side ? 1 : 2, if_equal);
  return root;
}

}  // namespace theriac::simplify
