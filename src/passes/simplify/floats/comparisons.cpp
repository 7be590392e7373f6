// A comparison looks through operations that keep the order of floats, or their order against zero.
#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "analysis/float_range.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

bool is_float_zero(const Function& fn, Value value) {
  const std::optional<Float> number = float_constant(fn, value);
  return number && number->is_zero();
}

// An operand that compares like the value, or the value itself.
Value without_idle_operation(const Function& fn, Value value) {
  if (intrinsic_of(fn, value) == Intrinsic::kCanonicalize) return IntrinsicRef(fn, value).argument(0);
  const std::optional<BinaryRef> sum = as_binary(fn, Opcode::kFAdd, value);
  return sum && is_float_zero(fn, sum->right()) ? sum->left() : value;
}

bool is_negation_of(const Function& fn, Value a, Value b) { return source_of(fn, Opcode::kFNeg, a) == b; }

Value compare_with_zero(Editor& edit, CompareRef test) {
  using enum FloatOrder;
  const Function& fn = edit.function();
  const Predicate predicate = test.predicate();
  const auto compare = [&](Predicate p, Value a, Value b) {
    return Builder(edit, test.id()).compare(p, a, b);
  };
  if (const std::optional<BinaryRef> difference = as_binary(fn, Opcode::kFSub, test.left())) {
    // Equal infinities have no difference.
    const bool is_safe = has_any(difference->flags(), Flags::kNoNans | Flags::kNoInfs) ||
                         is_true_for(predicate, kEqual) == is_true_for(predicate, kUnordered);
    if (is_safe && fn.has_one_use(test.left()) && keeps_subnormals(fn, fn.type_of(test.left())))
      return compare(predicate, difference->left(), difference->right());
  } else if (intrinsic_of(fn, test.left()) == Intrinsic::kSqrt &&
             !fn[test.left().inst()].has(Flags::kApproxFunc)) {
    // The root of a negative number is a NaN.
    const unsigned others = static_cast<unsigned>(predicate) & ~static_cast<unsigned>(kLess);
    const unsigned less = is_true_for(predicate, kUnordered) ? static_cast<unsigned>(kLess) : 0;
    return compare(Predicate(others | less), IntrinsicRef(fn, test.left()).argument(0), test.right());
  } else if (is_true_for(predicate, kLess) == is_true_for(predicate, kGreater)) {
    const std::optional<SelectRef> select = as<SelectRef>(fn, test.left());
    for (const bool side : {true, false}) {
      if (select && is_negation_of(fn, select->arm(!side), select->arm(side)))
        return compare(predicate, select->arm(side), test.right());
    }
  }
  return {};
}

// A conversion keeps the order, so the integers below the bound come first, and then those that equal it.
Value compare_unconverted(Editor& edit, CompareRef test, const Float& bound) {
  const Function& fn = edit.function();
  const UnaryRef cast(fn, test.left());
  const bool is_signed = cast.op() == Opcode::kSIToFP;
  const uint32_t width = fn.types().integer_width(fn.types().scalar(cast.source_type()));
  if (width > 64 || bound.is_nan() || bound.is_subnormal()) return {};
  // Positions count from the least integer, and need a bit more to point past the greatest.
  const WideInt least = is_signed ? WideInt::signed_min(width) : WideInt(width, 0);
  const WideInt count = WideInt::one_bit(width + 1, width);
  const auto first_not = [&](Predicate predicate) {
    WideInt position(width + 1, 0);
    for (uint32_t bit = width + 1; bit-- > 0;) {
      const WideInt next = position | WideInt::one_bit(width + 1, bit);
      const WideInt last = next.trunc(width) + least - WideInt(width, 1);
      if (next.ule(count) &&
          is_true_for(predicate, Float::from_integer(bound.format(), last, is_signed).compare(bound)))
        position = next;
    }
    return position;
  };
  const bool if_less = is_true_for(test.predicate(), FloatOrder::kLess);
  const bool if_equal = is_true_for(test.predicate(), FloatOrder::kEqual);
  const bool if_greater = is_true_for(test.predicate(), FloatOrder::kGreater);
  const WideInt position = first_not(if_less == if_equal ? Predicate::kFOle : Predicate::kFOlt);
  const auto compare = [&](Predicate predicate) -> Value {
    const Value number = fn.constants().integer(cast.source_type(), position.trunc(width) + least);
    return Builder(edit, test.id()).compare(predicate, cast.source(), number);
  };
  const auto always = [&](bool truth) { return fn.constants().integer(fn[test.id()].type, truth ? 1 : 0); };
  if (if_less != if_greater) {
    if (position == count) return always(if_less);
    const Predicate less = is_signed ? Predicate::kSlt : Predicate::kUlt;
    return compare(if_less ? less : inverse(less));
  }
  const WideInt equal_count = first_not(Predicate::kFOle) - position;
  if (if_less == if_equal || equal_count.is_zero()) return always(if_less);
  return equal_count.is_one() ? compare(if_equal ? Predicate::kEq : Predicate::kNe) : Value{};
}

// The magnitudes of each class, as integers. A class of numbers is named by its positive half.
SmallVector<std::pair<FloatClasses, IntRange>> magnitudes_by_class(FloatFormat format) {
  const uint32_t width = float_width(format);
  const WideInt one(width, 1);
  const WideInt normal = WideInt::one_bit(width, float_precision(format) - 1);
  const WideInt infinity = Float::infinity(format).bits();
  const WideInt quiet = Float::preferred_nan(format).bits();
  return {{kPositiveZero, IntRange(WideInt(width, 0))},
          {kPositiveSubnormal, IntRange::half_open(one, normal)},
          {kPositiveNormal, IntRange::half_open(normal, infinity)},
          {kPositiveInfinity, IntRange(infinity)},
          {kSignalingNan, IntRange::half_open(infinity + one, quiet)},
          {kQuietNan, IntRange(quiet, WideInt::signed_max(width))}};
}

}  // namespace

Value shorten_float_comparison(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const CompareRef test(fn, root);
  const TypeId type = fn.type_of(test.left());
  if (fn.constants().is_poison(test.right())) return fn.constants().poison(fn[root].type);
  if (fn.constants().is_undef(test.right()))
    return fn.constants().integer(fn[root].type,
                                  is_true_for(test.predicate(), FloatOrder::kUnordered) ? 1 : 0);
  for (uint32_t i = 0; i < 2; ++i) {
    const Value simpler = without_idle_operation(fn, fn.operand(root, i));
    if (simpler == fn.operand(root, i) || !keeps_subnormals(fn, type)) continue;
    edit.set_operand(root, i, simpler);
    return root;
  }
  if (test.predicate() == Predicate::kFOrd || test.predicate() == Predicate::kFUno) {
    for (uint32_t i = 0; i < 2; ++i) {
      const Value operand = fn.operand(root, i);
      if (fn.constants().is_zero(operand) ||
          (test.left() != test.right() && FloatRange::of(fn, operand).may_be_nan))
        continue;
      edit.set_operands(root, {fn.operand(root, 1 - i), fn.constants().zero(type)});
      return root;
    }
  }
  const std::optional<Float> bound = test.left().is_local() ? float_constant(fn, test.right()) : std::nullopt;
  if (!bound) return {};
  const Opcode op = fn.op_of(test.left());
  if (op == Opcode::kSIToFP || op == Opcode::kUIToFP) return compare_unconverted(edit, test, *bound);
  return bound->is_zero() ? compare_with_zero(edit, test) : Value{};
}

// A mask that clears only the sign and the lowest bits keeps each class an interval.
Value shorten_test_of_float_bits(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const CompareRef test(fn, root);
  const std::optional<BinaryRef> masked = as_binary(fn, Opcode::kAnd, test.left());
  const Value bits = masked ? masked->left() : test.left();
  const Value real = source_of(fn, Opcode::kBitCast, bits);
  const std::optional<WideInt> bound = real ? lane_number(fn, test.right()) : std::nullopt;
  if (!bound || fn.attributes().has(Attribute::kNoImplicitFloat) || fn.attributes().has(Attribute::kStrictFp))
    return {};
  const Type& lane = fn.types()[fn.types().scalar(fn.type_of(real))];
  const std::optional<WideInt> mask =
      masked ? lane_number(fn, masked->right()) : WideInt::all_ones(bound->width());
  const WideInt sign = WideInt::signed_min(bound->width());
  if (!lane.is_float() || lane.bits != bound->width() || !has_ieee_classes(lane.format) || !mask ||
      fn.types().with_shape_of(fn.type_of(real), kI1) != fn[root].type ||
      !(-(*mask | sign)).is_power_of_two())
    return {};

  const FloatClasses possible = possible_classes(fn, real);
  std::array<FloatClasses, 2> by_answer = {};
  for (const auto& [positive, sizes] : magnitudes_by_class(lane.format)) {
    for (const bool is_negative : {false, true}) {
      const FloatClasses one = (is_negative ? mirrored(positive) : positive) & possible;
      const auto seen = [&](const WideInt& size) { return (is_negative ? size | sign : size) & *mask; };
      const std::optional<bool> answer =
          IntRange::compare(test.predicate(), {seen(sizes.low()), seen(sizes.high())}, IntRange(*bound));
      if (answer != true) by_answer[0] |= one;
      if (answer != false) by_answer[1] |= one;
    }
  }
  if ((by_answer[0] & by_answer[1]) != 0) return {};
  if (by_answer[0] == 0 || by_answer[1] == 0)
    return fn.constants().integer(fn[root].type, by_answer[0] == 0 ? 1 : 0);
  if (!fn.has_one_use(bits) || !fn.has_one_use(test.left()) || moving_may_change_floats(fn)) return {};
  return Builder(edit, root)
      .intrinsic(Intrinsic::kIsFPClass, fn[root].type, {real, Value::small(32, by_answer[1])});
}

}  // namespace theriac::simplify
