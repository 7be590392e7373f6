// Tests that ask whether some bits of an integer have given values.
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxBitTestSteps = 4;
constexpr uint32_t kMaxTestedWidth = 64;

// `(subject & mask) == bits`, or its opposite. The bits lie inside the mask.
struct BitTest {
  BitTest negated_if(bool negates) const {
    BitTest result{subject, mask, bits, is_equal != negates};
    // A single bit that differs from one value equals the other.
    if (!result.is_equal && mask.is_power_of_two()) result = {subject, mask, bits ^ mask, true};
    return result;
  }

  Value subject;
  WideInt mask;
  WideInt bits;
  bool is_equal = true;
};

std::optional<BitTest> as_bit_test(const Function& fn, Value value) {
  if (const Value wide = source_of(fn, Opcode::kTrunc, value)) {
    const WideInt one(fn.types().integer_width(fn.types().scalar(fn.type_of(wide))), 1);
    return BitTest{wide, one, one};
  }
  const std::optional<CompareRef> compare = as_icmp(fn, value);
  const std::optional<WideInt> number = compare ? lane_number(fn, compare->right()) : std::nullopt;
  if (!number) return std::nullopt;
  const uint32_t width = number->width();
  const auto any_of = [&](const WideInt& mask, bool is_set) {
    return BitTest{compare->left(), mask, WideInt(width, 0), !is_set};
  };
  const Predicate predicate = compare->predicate();
  if (is_equality(predicate))
    return BitTest{compare->left(), WideInt::all_ones(width), *number, predicate == Predicate::kEq};
  if (predicate == Predicate::kSlt && number->is_zero()) return any_of(WideInt::signed_min(width), true);
  if (predicate == Predicate::kSgt && number->is_all_ones()) return any_of(WideInt::signed_min(width), false);
  if (predicate == Predicate::kUlt && number->is_power_of_two()) return any_of(-*number, false);
  if (predicate == Predicate::kUgt && (*number + WideInt(width, 1)).is_power_of_two())
    return any_of(~*number, true);
  return std::nullopt;
}

// The same test on the operand of the subject, if that only moves and clears bits.
std::optional<BitTest> test_of_operand(const Function& fn, const BitTest& test) {
  if (const Value wide = source_of(fn, Opcode::kTrunc, test.subject)) {
    const uint32_t width = fn.types().integer_width(fn.types().scalar(fn.type_of(wide)));
    return BitTest{wide, test.mask.zext(width), test.bits.zext(width), test.is_equal};
  }
  const Opcode op = fn.op_of(test.subject);
  if (op != Opcode::kAnd && op != Opcode::kLShr) return std::nullopt;
  const BinaryRef binary(fn, test.subject);
  const std::optional<WideInt> number = lane_number(fn, binary.right());
  if (!number) return std::nullopt;
  const uint32_t shift = op == Opcode::kLShr ? number->clamped(number->width()) : 0;
  const WideInt kept = op == Opcode::kAnd ? *number : WideInt::all_ones(number->width()).lshr(shift);
  if (!(test.bits & ~kept).is_zero()) return std::nullopt;
  return BitTest{binary.left(), (test.mask & kept).shl(shift), test.bits.shl(shift), test.is_equal};
}

std::optional<BitTest> innermost_bit_test(const Function& fn, Value value, Expression& expression) {
  std::optional<BitTest> test = as_bit_test(fn, value);
  if (!test) return test;
  SmallVector<Value, kMaxBitTestSteps + 1> path = {value};
  while (path.size() <= kMaxBitTestSteps) {
    std::optional<BitTest> inner = test_of_operand(fn, *test);
    if (!inner) break;
    path.push_back(test->subject);
    test = std::move(inner);
  }
  for (size_t i = path.size(); i-- > 0;) expression.add(path[i]);
  return test;
}

// The test that holds when both do. One that never holds is "no bits differ", negated.
std::optional<BitTest> both_bit_tests(BitTest a, BitTest b) {
  const WideInt none(a.mask.width(), 0);
  BitTest never{a.subject, none, none, false};
  if (!a.is_equal) std::swap(a, b);
  const bool conflict = !((a.bits ^ b.bits) & a.mask & b.mask).is_zero();
  if (b.is_equal && a.is_equal)
    return conflict ? never : BitTest{a.subject, a.mask | b.mask, a.bits | b.bits};
  const WideInt only_in_b = b.mask & ~a.mask;
  if (a.is_equal) {
    if (conflict) return a;
    if (only_in_b.is_zero()) return never;
    if (only_in_b.is_power_of_two())
      return BitTest{a.subject, a.mask | b.mask, a.bits | (~b.bits & only_in_b)};
  } else if (!conflict) {
    if (only_in_b.is_zero()) return b;
    if ((a.mask & ~b.mask).is_zero()) return a;
  }
  return std::nullopt;
}

Value build_bit_test(Editor& edit, InstId root, const BitTest& test, const Expression& expression) {
  const Function& fn = edit.function();
  ConstantPool& constants = fn.constants();
  if (test.mask.is_zero()) return constants.integer(fn[root].type, test.is_equal ? 1 : 0);
  const bool is_free = test.mask.is_all_ones();
  if (expression.freed({test.subject}) <= (is_free ? 1U : 2U)) return {};
  const TypeId type = fn.type_of(test.subject);
  // A test of part of a number that is wider than the registers would become slower.
  if (test.mask.width() > kMaxTestedWidth) return {};
  Builder builder(edit, root);
  const Value masked =
      is_free ? test.subject : builder.binary(Opcode::kAnd, test.subject, constants.integer(type, test.mask));
  return builder.compare(test.is_equal ? Predicate::kEq : Predicate::kNe, masked,
                         constants.integer(type, test.bits));
}

// A join of two conditions, written as `not? (not? first and not? second)`.
struct Conjunction {
  Value first;
  Value second;
  bool negates_first = false;
  bool negates_rest = false;  // the second condition, and the result
};

std::optional<Conjunction> as_conjunction(const Function& fn, InstId id) {
  if (fn[id].op == Opcode::kAnd || fn[id].op == Opcode::kOr) {
    const bool is_or = fn[id].op == Opcode::kOr;
    return Conjunction{BinaryRef(fn, id).left(), BinaryRef(fn, id).right(), is_or, is_or};
  }
  const std::optional<SelectRef> select = as<SelectRef>(fn, id);
  if (!select || fn.type_of(select->condition()) != fn[id].type) return std::nullopt;
  for (const bool side : {false, true}) {
    if (const std::optional<WideInt> bit = lane_number(fn, select->arm(side)))
      return Conjunction{select->condition(), select->arm(!side), side, !bit->is_zero()};
  }
  return std::nullopt;
}

// `(subject & kept) ^ flipped`, which covers a constant and each bitwise operation with one.
struct BitMap {
  WideInt kept;
  WideInt flipped;
};

std::optional<BitMap> as_bit_map(const Function& fn, Value value, const BitTest& test) {
  const WideInt none(test.mask.width(), 0);
  if (value == test.subject) return BitMap{~none, none};
  if (const std::optional<WideInt> number = lane_number(fn, value)) return BitMap{none, *number};
  const Opcode op = fn.op_of(value);
  if (!is_bitwise(op) || BinaryRef(fn, value).left() != test.subject) return std::nullopt;
  const std::optional<WideInt> number = lane_number(fn, BinaryRef(fn, value).right());
  if (!number) return std::nullopt;
  return op == Opcode::kAnd ? BitMap{*number, none} : BitMap{op == Opcode::kOr ? ~*number : ~none, *number};
}

}  // namespace

Value shorten_select_on_bits(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const SelectRef select(fn, root);
  Expression expression(fn);
  const std::optional<BitTest> test = innermost_bit_test(fn, select.condition(), expression);
  if (!test || fn.type_of(test->subject) != fn[root].type) return {};
  const std::optional<BitMap> a = as_bit_map(fn, select.if_true(), *test);
  const std::optional<BitMap> b = a ? as_bit_map(fn, select.if_false(), *test) : std::nullopt;
  if (!b) return {};
  for (const bool side : {false, true}) {
    const BitTest known = test->negated_if(!side);
    const WideInt varying = a->kept ^ b->kept;
    const Value other = select.arm(!side);
    // An `or disjoint` may be poison on the side where it was not chosen.
    const bool has_flags =
        other != test->subject && other.is_local() && fn[other.inst()].flags != Flags::kNone;
    if (known.is_equal && !has_flags && (varying & ~known.mask).is_zero() &&
        (varying & known.bits) == (a->flipped ^ b->flipped))
      return other;
  }
  return {};
}

// Both tests read one subject, so it makes the root poison even if that is a select.
Value shorten_bit_tests(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  Expression expression(fn);
  if (fn[root].op == Opcode::kICmp) {
    const std::optional<BitTest> test = innermost_bit_test(fn, root, expression);
    return test ? build_bit_test(edit, root, *test, expression) : Value{};
  }
  const std::optional<Conjunction> join = as_conjunction(fn, root);
  const std::optional<BitTest> first = join ? innermost_bit_test(fn, join->first, expression) : std::nullopt;
  const std::optional<BitTest> second =
      first ? innermost_bit_test(fn, join->second, expression) : std::nullopt;
  if (!second || first->subject != second->subject) return {};
  expression.add(root);
  const std::optional<BitTest> both =
      both_bit_tests(first->negated_if(join->negates_first), second->negated_if(join->negates_rest));
  return both ? build_bit_test(edit, root, both->negated_if(join->negates_rest), expression) : Value{};
}

// A larger amount than the width gives poison, so all amounts can be tried.
Value shorten_shift_test(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const CompareRef compare(fn, root);
  const std::optional<BinaryRef> masked = as_binary(fn, Opcode::kAnd, compare.left());
  const Value shifted = masked ? masked->left() : compare.left();
  if (!is_shift(fn.op_of(shifted))) return {};
  const BinaryRef shift(fn, shifted);
  const std::optional<WideInt> start = lane_number(fn, shift.left());
  const std::optional<WideInt> bound = start ? lane_number(fn, compare.right()) : std::nullopt;
  if (!bound || start->width() > kMaxTestedWidth) return {};
  const uint32_t width = start->width();
  const std::optional<WideInt> mask = masked ? lane_number(fn, masked->right()) : WideInt::all_ones(width);
  if (!mask) return {};
  const std::optional<IntRange> accepted = IntRange::satisfying(compare.predicate(), IntRange(*bound));
  uint64_t amounts = 0;
  for (uint32_t n = 0; n < width && accepted; ++n) {
    const WideInt result = shift.op() == Opcode::kShl    ? start->shl(n)
                           : shift.op() == Opcode::kLShr ? start->lshr(n)
                                                         : start->ashr(n);
    amounts |= uint64_t{accepted->contains(result & *mask)} << n;
  }
  const uint64_t others = ~amounts & low_mask(width);
  if (amounts == 0 || others == 0) return fn.constants().integer(fn[root].type, others == 0 ? 1 : 0);
  const auto test = [&](Predicate predicate, int amount) -> Value {
    return Builder(edit, root)
        .compare(predicate, shift.right(), fn.constants().integer(fn.type_of(shifted), amount));
  };
  if (std::has_single_bit(amounts)) return test(Predicate::kEq, std::countr_zero(amounts));
  if (std::has_single_bit(others)) return test(Predicate::kNe, std::countr_zero(others));
  if (std::has_single_bit(amounts + 1)) return test(Predicate::kUlt, std::countr_one(amounts));
  if (std::has_single_bit(others + 1)) return test(Predicate::kUge, std::countr_one(others));
  return {};
}

}  // namespace theriac::simplify
