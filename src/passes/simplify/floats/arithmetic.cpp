// Signs, neutral operands, minima and maxima. Arithmetic gives a NaN either sign, and may leave a signaling
// NaN as it is or treat it as quiet, so no rewrite here needs to care about those.
#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "analysis/float_range.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/util/draft.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxNegationDepth = 3;

// A mode that flushes subnormals may make a positive zero of either sign. `float` has a mode of its own.
bool moves_signs_freely(const Function& fn) {
  return keeps_subnormals(fn, kFloat) && keeps_subnormals(fn, kDouble);
}

// The negation of the value, if that takes no instruction more than the value does.
Draft::Item negated_float(Draft& draft, const Function& fn, Value value, unsigned depth,
                          bool ignores_zero_sign = false) {
  using enum Opcode;
  if (!value.is_local()) return draft.add({kFNeg, fn.type_of(value)}, {value}).value();
  const InstId id = value.inst();
  const Opcode op = fn[id].op;
  if (op == kFNeg) return fn.operand(id, 0);
  if (depth == kMaxNegationDepth || !fn.has_one_use(id) || !is_pure(op)) return {};
  if (!moves_signs_freely(fn)) return {};
  const auto of = [&](Value operand) { return negated_float(draft, fn, operand, depth + 1); };
  const Flags flags = fn[id].flags;
  const Value a = fn.operand(id, 0);
  const Value b = fn.operands(id).back();
  if (op == kFPExt || op == kFPTrunc) return draft.add_like(id, flags, {of(a)});
  if (op == kSelect) return draft.add_like(id, flags, {a, of(fn.operand(id, 1)), of(b)});
  if (op == kFMul || op == kFDiv) {
    const Draft::Item first = of(a);
    return first && fn.op_of(b) != kFNeg ? draft.add_like(id, flags, {first, b})
                                         : draft.add_like(id, flags, {a, of(b)});
  }
  // A sum that cancels is a positive zero, whichever way round it is computed.
  if (!ignores_zero_sign && !has(flags, Flags::kNoSignedZeros)) return {};
  if (op == kFSub) return draft.add_like(id, flags, {b, a});
  return op == kFAdd ? draft.add({kFSub, fn[id].type, flags}, {of(b), a}) : Draft::Item();
}

bool has_negation_inside(const Function& fn, Value value, unsigned depth) {
  const Opcode op = fn.op_of(value);
  if (op == Opcode::kFNeg) return true;
  const bool passes_sign =
      op == Opcode::kFMul || op == Opcode::kFDiv || op == Opcode::kFPExt || op == Opcode::kFPTrunc;
  return passes_sign && depth < kMaxNegationDepth &&
         std::ranges::any_of(
             fn.operands(value.inst()),
             [&](Value operand) { return has_negation_inside(fn, operand, depth + 1); });
}

Value cancel_negation(Editor& edit, BinaryRef binary) {
  using enum Opcode;
  const Function& fn = edit.function();
  const Opcode op = binary.op();
  for (const bool is_right : {true, false}) {
    const Value operand = is_right ? binary.right() : binary.left();
    const Value other = is_right ? binary.left() : binary.right();
    if (op == kFRem || (op == kFSub && !is_right) || !has_negation_inside(fn, operand, 0)) continue;
    if (!moves_signs_freely(fn)) return {};
    Draft draft(edit, binary.id());
    const Draft::Item flipped = negated_float(draft, fn, operand, 0);
    const Operation operation = {op == kFAdd   ? kFSub
                                 : op == kFSub ? kFAdd
                                               : op,
                                 fn.type_of(operand), binary.flags()};
    const Draft::Item partner = operation.op == op ? negated_float(draft, fn, other, 0) : other;
    const bool keeps_order = is_right || op == kFAdd;
    if (const Value result = draft.commit(keeps_order ? draft.add(operation, {partner, flipped})
                                                      : draft.add(operation, {flipped, partner})))
      return result;
  }
  return {};
}

// What a zero or an infinity among the operands makes of the result.
Value fold_special_operand(const Function& fn, BinaryRef binary) {
  using enum Opcode;
  const Opcode op = binary.op();
  const TypeId type = fn[binary.id()].type;
  const bool has_no_nans = binary.has(Flags::kNoNans);
  const bool ignores_sign = binary.has(Flags::kNoSignedZeros);
  if (const std::optional<Float> left = float_constant(fn, binary.left()); left && left->is_zero()) {
    if (has_no_nans && (op == kFRem || (op == kFDiv && ignores_sign))) return binary.left();
  }
  const std::optional<Float> right = float_constant(fn, binary.right());
  if (right && right->is_infinite() && has_no_nans && op <= kFSub)
    return fn.constants().floating(type, (op == kFAdd ? *right : -*right).bits());
  if (!right || !right->is_zero() || op > kFMul) return {};
  const FloatClasses classes = possible_classes(fn, binary.left());
  if (op != kFMul)
    return (classes & kNegativeZero) == 0 && keeps_subnormals(fn, type) ? binary.left() : Value{};
  const FloatClasses infinities = kPositiveInfinity | mirrored(kPositiveInfinity);
  const bool is_zero = has_no_nans || (classes & (kNans | infinities)) == 0;
  return is_zero && (ignores_sign || (classes & ~(kPositives | kNans)) == 0) ? binary.right() : Value{};
}

// The operands are opposite, so that a sum cancels, and a quotient is minus one.
Value fold_opposites(const Function& fn, BinaryRef binary) {
  if (!binary.has(Flags::kNoNans)) return {};
  const TypeId type = fn[binary.id()].type;
  const bool are_opposite = source_of(fn, Opcode::kFNeg, binary.left()) == binary.right() ||
                            source_of(fn, Opcode::kFNeg, binary.right()) == binary.left();
  if (binary.op() == Opcode::kFAdd && are_opposite) return fn.constants().zero(type);
  if (binary.op() != Opcode::kFDiv || (!are_opposite && binary.left() != binary.right())) return {};
  return whole_float(fn, type, are_opposite ? -1 : 1);
}

bool is_maximum(Intrinsic id) {
  return id == Intrinsic::kMaxNum || id == Intrinsic::kMaximum || id == Intrinsic::kMaximumNum;
}

// The enumeration has each minimum just before its maximum.
Intrinsic opposite_extreme(Intrinsic id) {
  return Intrinsic(static_cast<int>(id) + (is_maximum(id) ? -1 : 1));
}

// The operand that the ranges show to be the result.
Value decide_float_extreme(const Function& fn, IntrinsicRef call) {
  const Intrinsic id = call.intrinsic();
  const bool spreads_nan = id == Intrinsic::kMinimum || id == Intrinsic::kMaximum;
  const auto range_of = [&](uint32_t i) {
    return FloatRange::despite_undef(fn, call.argument(i)).promised(call.flags(), lane_format(fn, call.id()));
  };
  const std::array<FloatRange, 2> ranges = {range_of(0), range_of(1)};
  for (uint32_t i = 0; i < 2; ++i) {
    const FloatRange& winner = ranges[i];
    const FloatRange& loser = ranges[1 - i];
    if (!spreads_nan && loser.low > loser.high) return call.argument(i);
    const double below = is_maximum(id) ? loser.high : winner.high;
    const double above = is_maximum(id) ? winner.low : loser.low;
    // The ranges do not tell the two zeros apart.
    if ((below < above || (below == above && above != 0)) && !(spreads_nan ? loser : winner).may_be_nan)
      return call.argument(i);
  }
  return {};
}

Value shorten_float_extreme(Editor& edit, IntrinsicRef call) {
  const Function& fn = edit.function();
  const Intrinsic id = call.intrinsic();
  const TypeId type = fn[call.id()].type;
  if (!keeps_subnormals(fn, type)) return {};
  if (const Value decided = decide_float_extreme(fn, call)) return decided;
  Draft draft(edit, call.id());
  for (uint32_t i = 0; i < 2; ++i) {
    const Value inner = call.argument(i);
    const Value other = call.argument(1 - i);
    if (fn.constants().is_undef(other)) return inner;
    if (intrinsic_of(fn, inner) != id) continue;
    // The outer call would correct the inner one's choice between two zeros.
    if (fn[inner.inst()].has(Flags::kNoSignedZeros) && !fn[call.id()].has(Flags::kNoSignedZeros)) continue;
    const std::span<const Value> parts = inputs_of(fn, inner.inst()).first(2);
    if (std::ranges::count(parts, other) != 0) return inner;
    if (intrinsic_of(fn, other) == opposite_extreme(id) &&
        std::ranges::is_permutation(parts, inputs_of(fn, other.inst()).first(2)))
      return inner;
    const size_t fixed = parts[0].is_constant() ? 0 : 1;
    const auto is_number = [&](Value value) {
      return value.is_constant() && !FloatRange::of(fn, value).may_be_nan;
    };
    if (is_number(parts[fixed]) && is_number(other)) {
      const Draft::Item bound = draft.add_like(call.id(), Flags::kNone, {parts[fixed], other});
      return draft.commit(
          draft.add_like(call.id(), call.flags() & fn[inner.inst()].flags, {parts[1 - fixed], bound}));
    }
  }
  const Draft::Item opposite = draft.add(
      {Opcode::kCall, type, call.flags()},
      {source_of(fn, Opcode::kFNeg, call.argument(0)), source_of(fn, Opcode::kFNeg, call.argument(1))},
      opposite_extreme(id));
  return draft.commit(draft.add({Opcode::kFNeg, type}, {opposite}));
}

// The arm, given that `x` is the constant, which no other number equals.
Value arm_if_equal(Editor& edit, InstId root, Value arm, Value x, Value constant) {
  const Function& fn = edit.function();
  if (arm == x) return constant;
  const std::optional<BinaryRef> binary = as<BinaryRef>(fn, arm);
  if (!binary || !is_float_binary(binary->op()) || !keeps_subnormals(fn, fn.type_of(x))) return {};
  const auto replaced = [&](Value operand) { return operand == x ? constant : operand; };
  const Value a = replaced(binary->left());
  const Value b = replaced(binary->right());
  const Value one = whole_float(fn, fn.type_of(x), 1);
  if (constant == one && binary->op() == Opcode::kFMul && binary->left() == x) return b;
  if (constant == one && (binary->op() == Opcode::kFMul || binary->op() == Opcode::kFDiv) &&
      binary->right() == x)
    return a;
  return Draft(edit, root).add_like(binary->id(), Flags::kNone, {a, b}).value();
}

}  // namespace

Value shorten_float_arithmetic(Editor& edit, ValueFacts& facts, InstId root) {
  const Function& fn = edit.function();
  if (fn[root].op == Opcode::kFNeg) {
    Draft draft(edit, root);
    return draft.commit(
        negated_float(draft, fn, fn.operand(root, 0), 0, fn[root].has(Flags::kNoSignedZeros)));
  }
  const BinaryRef binary(fn, root);
  if (fn.constants().is_poison(binary.left()) || fn.constants().is_poison(binary.right()))
    return fn.constants().poison(fn[root].type);
  Value result = binary.left().is_local() && binary.right().is_local() ? fold_opposites(fn, binary)
                                                                       : fold_special_operand(fn, binary);
  if (!result) result = compute_on_integers(edit, facts, root);
  return result ? result : cancel_negation(edit, binary);
}

Value shorten_float_call(Editor& edit, InstId root) {
  using enum Intrinsic;
  const Function& fn = edit.function();
  if (!is_plain_arithmetic_call(fn, root)) return {};
  const IntrinsicRef call(fn, root);
  const Intrinsic id = call.intrinsic();
  const Value x = call.argument(0);
  if (const Value folded = fold_in_function_mode(fn, root)) return folded;
  if (id >= kMinNum && id <= kMaximumNum) return shorten_float_extreme(edit, call);
  if (id == kFAbs) return (possible_classes(fn, x) & ~kPositives) == 0 ? x : Value{};
  if (id == kCanonicalize) return intrinsic_of(fn, x) == kCanonicalize ? x : Value{};
  if (id != kCos) return {};
  const Intrinsic inner = intrinsic_of(fn, x);
  if (fn.op_of(x) != Opcode::kFNeg && inner != kFAbs && inner != kCopySign) return {};
  edit.set_operand(root, argument_position(0), inputs_of(fn, x.inst())[0]);
  return root;
}

Value shorten_float_select(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const SelectRef select(fn, root);
  const CompareRef test(fn, select.condition());
  const bool side = test.predicate() == Predicate::kFOeq;
  if ((!side && test.predicate() != Predicate::kFUne) || fn.type_of(test.left()) != fn[root].type) return {};
  const std::optional<Float> number = float_constant(fn, test.right());
  if (!number || number->is_zero() || number->is_subnormal() || !has_ieee_classes(number->format()))
    return {};
  const Value arm = arm_if_equal(edit, root, select.arm(side), test.left(), test.right());
  if (!arm || arm == select.arm(side)) return {};
  if (select.arm(side) == test.left() && select.arm(!side) != test.right()) return {};
  edit.set_operand(root, side ? 1 : 2, arm);
  return root;
}

}  // namespace theriac::simplify
