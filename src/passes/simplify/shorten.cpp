// Chooses the searches for an instruction. They are slow beside a rule, so each needs a sign in the opcodes
// of the operands that it may find something.
#include "passes/simplify/shorten.h"

#include "ir/call.h"
#include "passes/simplify/combiner.h"
#include "passes/simplify/floats/floats.h"
#include "passes/simplify/vectors/shorten_lanes.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

bool has_operand_of(const Function& fn, InstId id, Opcode one, Opcode other) {
  return std::ranges::any_of(fn.operands(id), [&](Value operand) {
    const Opcode op = fn.op_of(operand);
    return op == one || op == other;
  });
}

// Whether the value is always one of two others.
bool is_choice(const Function& fn, Value value) {
  const Opcode op = fn.op_of(value);
  if (op == Opcode::kCall) return is_integer_min_max(intrinsic_of(fn, value));
  return op == Opcode::kSelect || is_extended_bit(fn, value);
}

[[gnu::noinline]] Value shorten_condition(Editor& edit, ValueFacts& facts, InstId id) {
  const Function& fn = edit.function();
  Value result = shorten_by_truth_table(edit, id);
  if (!result && has_operand_of(fn, id, Opcode::kICmp, Opcode::kTrunc)) result = shorten_bit_tests(edit, id);
  if (!result && has_operand_of(fn, id, Opcode::kICmp, Opcode::kSelect))
    result = shorten_by_order(edit, facts, id);
  if (!result && has_operand_of(fn, id, Opcode::kFCmp, Opcode::kCall)) result = shorten_float_tests(edit, id);
  return result;
}

[[gnu::noinline]] Value shorten_select(Editor& edit, ValueFacts& facts, InstId id) {
  const Function& fn = edit.function();
  const SelectRef select(fn, id);
  const Opcode test = fn.op_of(select.condition());
  const bool is_nested = is_choice(fn, select.if_true()) || is_choice(fn, select.if_false()) ||
                         is_bitwise(test) || test == Opcode::kSelect;
  Value result = is_nested ? shorten_by_order(edit, facts, id) : Value{};
  if (!result && test == Opcode::kFCmp) result = shorten_float_select(edit, id);
  if (!result) result = shorten_by_equality(edit, id);
  return result ? result : shorten_select_on_bits(edit, id);
}

Value shorten_comparison(Editor& edit, ValueFacts& facts, InstId id) {
  const Function& fn = edit.function();
  const Value left = CompareRef(fn, id).left();
  const Value right = CompareRef(fn, id).right();
  const Opcode inner = fn.op_of(left);
  if (right.is_local())
    return is_choice(fn, left) || is_choice(fn, right) ? shorten_by_order(edit, facts, id) : Value{};
  if (inner == Opcode::kBitCast ||
      (inner == Opcode::kAnd && fn.op_of(BinaryRef(fn, left).left()) == Opcode::kBitCast)) {
    if (const Value result = shorten_test_of_float_bits(edit, id)) return result;
  }
  if (is_shift(inner) || inner == Opcode::kAnd || inner == Opcode::kTrunc) {
    const Value result = shorten_shift_test(edit, id);
    return result || !fn.has_one_use(left) ? result : shorten_bit_tests(edit, id);
  }
  const bool is_range_test =
      inner == Opcode::kAdd && fn.has_one_use(left) && BinaryRef(fn, left).right().is_constant();
  return is_range_test || is_choice(fn, left) ? shorten_by_order(edit, facts, id) : Value{};
}

[[gnu::noinline]] Value shorten_call(Editor& edit, ValueFacts& facts, InstId id) {
  const Function& fn = edit.function();
  const CallRef call(fn, id);
  if (call.has_bundles() || call.tail() == TailKind::kMustTail) return {};
  if (call.intrinsic() >= Intrinsic::kFAbs && call.intrinsic() <= Intrinsic::kIsFPClass) {
    if (const Value result = shorten_float_call(edit, id)) return result;
  }
  if (is_reduction(call.intrinsic())) return shorten_shuffled_operands(edit, id);
  if (call.intrinsic() == Intrinsic::kIsFPClass) return shorten_float_tests(edit, id);
  const bool is_nested = is_integer_min_max(call.intrinsic()) &&
                         (is_choice(fn, call.argument(0)) || is_choice(fn, call.argument(1)));
  return is_nested ? shorten_by_order(edit, facts, id) : Value{};
}

Value search_shorter(Editor& edit, ValueFacts& facts, InstId id) {
  const Function& fn = edit.function();
  switch (fn[id].op) {
    case Opcode::kAnd:
    case Opcode::kOr:
    case Opcode::kXor:
      if (has_bit_lanes(fn, fn[id].type)) return shorten_condition(edit, facts, id);
      if (is_bitwise(fn.op_of(BinaryRef(fn, id).left())) || is_bitwise(fn.op_of(BinaryRef(fn, id).right()))) {
        if (const Value result = shorten_by_truth_table(edit, id)) return result;
      }
      if (fn[id].op != Opcode::kAnd) return {};
      [[fallthrough]];
    case Opcode::kShl:
    case Opcode::kLShr:
    case Opcode::kAShr:
      if (BinaryRef(fn, id).right().is_local()) return {};
      [[fallthrough]];
    case Opcode::kTrunc:
      return is_integer_binary(fn.op_of(fn.operand(id, 0))) ? shorten_by_demanded_bits(edit, facts, id)
                                                            : Value{};
    case Opcode::kSelect:
      return has_bit_lanes(fn, fn[id].type) ? shorten_condition(edit, facts, id)
                                            : shorten_select(edit, facts, id);
    case Opcode::kICmp: return shorten_comparison(edit, facts, id);
    case Opcode::kFCmp: {
      const Value result = shorten_float_comparison(edit, id);
      return result ? result : shorten_float_tests(edit, id);
    }
    case Opcode::kFAdd:
    case Opcode::kFSub:
    case Opcode::kFMul:
    case Opcode::kFDiv:
    case Opcode::kFRem:
    case Opcode::kFNeg: return shorten_float_arithmetic(edit, facts, id);
    case Opcode::kFPTrunc:
    case Opcode::kFPExt: return shorten_float_conversion(edit, facts, id);
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: return shorten_lane_moves(edit, id);
    case Opcode::kCall: return shorten_call(edit, facts, id);
    default: return {};
  }
}

// The searches that need two operands of one kind, or a constant that is no small integer.
Value search_by_operands(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  const Opcode op = fn[id].op;
  const std::span<const Value> operands = fn.operands(id);
  if (operands[0].is_pooled() || operands.back().is_pooled()) {
    if (op == Opcode::kSelect) return operands[0].is_pooled() ? shorten_lane_moves(edit, id) : Value{};
    if (is_integer_binary(op)) return shorten_constant_lanes(edit, id);
    return op == Opcode::kCall || op == Opcode::kBitCast ? Value{} : fold_in_function_mode(fn, id);
  }
  const size_t first = op == Opcode::kCall || op == Opcode::kSelect ? 1 : 0;
  if (operands.size() < first + 2 || !operands[first].is_local()) return {};
  const Opcode kind = fn.op_of(operands[first]);
  if (kind != fn.op_of(operands[first + 1])) return {};
  if (op == Opcode::kSelect) return shorten_select_of_twins(edit, id);
  if (kind == Opcode::kShuffleVector) return shorten_shuffled_operands(edit, id);
  return kind == Opcode::kSelect || kind == Opcode::kPhi ? shorten_pair_of_choices(edit, id) : Value{};
}

}  // namespace

Value Combiner::shorten(InstId id) {
  const Opcode op = fn[id].op;
  if (fn[id].type.index() > kMaxDirectWidth && (is_binary(op) || is_compare(op) || op == Opcode::kSelect)) {
    if (const Value completed = complete_splats(id)) return completed;
    if (const Value nan = is_float_binary(op) ? propagate_nan(id) : Value{}) return nan;
  }
  Value result = search_shorter(edit, facts, id);
  if (!result) result = search_by_operands(edit, id);
  if (result) context.count({"instcombine", "expressions shortened by a search"});
  return result;
}

}  // namespace theriac::simplify
