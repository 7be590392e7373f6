// A test of two floats is a set of outcomes, and many tests of one float are a set of classes. Logic on such
// tests is logic on the sets. Every test reads the same floats, so their poison always reaches the root.
#include "analysis/float_classes.h"
#include "base/function_ref.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxFloatLogicDepth = 3;

using Members = std::optional<uint32_t>;

// The members for which a condition is true. Bits beyond the last member mean nothing.
Members members_of(const Function& fn, Value value, unsigned depth, Expression& expression,
                   FunctionRef<Members(InstId)> of_test) {
  if (const std::optional<WideInt> bit = lane_number(fn, value)) return bit->is_zero() ? 0 : UINT32_MAX;
  const Opcode op = fn.op_of(value);
  Members result;
  if (op == Opcode::kFCmp || op == Opcode::kCall) {
    result = of_test(value.inst());
  } else if (depth < kMaxFloatLogicDepth && (is_bitwise(op) || op == Opcode::kSelect)) {
    SmallVector<uint32_t, 3> in;
    for (const Value operand : fn.operands(value.inst())) {
      const bool may_hide_poison = op == Opcode::kSelect && in.empty() && !operand.is_local();
      const Members members = members_of(fn, operand, depth + 1, expression, of_test);
      if (!members || may_hide_poison || fn.type_of(operand) != fn.type_of(value)) return std::nullopt;
      in.push_back(*members);
    }
    result = op == Opcode::kAnd   ? in[0] & in[1]
             : op == Opcode::kOr  ? in[0] | in[1]
             : op == Opcode::kXor ? in[0] ^ in[1]
                                  : (in[0] & in[1]) | (~in[0] & in[2]);
  }
  if (result) expression.add(value);
  return result;
}

Value build_float_test(Editor& edit, InstId root, Predicate predicate, Value a, Value b,
                       Flags flags = Flags::kNone) {
  const TypeId type = edit.function()[root].type;
  return Builder(edit, root).insert({Opcode::kFCmp, type, flags, static_cast<uint32_t>(predicate)}, {a, b});
}

Value shorten_outcomes(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  Expression expression(fn);
  Value a;
  Value b;
  Flags flags = Flags::kFastMath;
  const Members outcomes = members_of(fn, root, 0, expression, [&](InstId id) -> Members {
    if (fn[id].op != Opcode::kFCmp) return std::nullopt;
    const CompareRef test(fn, id);
    if (!a) std::tie(a, b) = std::pair(test.left(), test.right());
    flags &= fn[id].flags;
    if (test.left() == a && test.right() == b) return static_cast<uint32_t>(test.predicate());
    if (test.left() == b && test.right() == a) return static_cast<uint32_t>(swapped(test.predicate()));
    return std::nullopt;
  });
  if (!outcomes || !a) return {};
  const auto predicate = Predicate(*outcomes & static_cast<uint32_t>(Predicate::kFTrue));
  if (predicate == Predicate::kFFalse || predicate == Predicate::kFTrue)
    return fn.constants().integer(fn[root].type, predicate == Predicate::kFTrue ? 1 : 0);
  return expression.freed() > 1 ? build_float_test(edit, root, predicate, a, b, flags) : Value{};
}

constexpr unsigned kFirstNumberClass = 2;
// The ranks order the classes of numbers, with room for a bound between subnormal and normal ones.
constexpr std::array kClassRanks = {-6, -4, -2, 0, 0, 2, 4, 6};
constexpr int kInfinityRank = 6;
constexpr int kLeastNormalRank = 3;

// The classes whose absolute values are among the given ones.
uint32_t before_fabs(uint32_t classes) {
  const uint32_t reached = classes & (kNans | kPositives);
  return reached | mirrored(reached);
}

uint32_t classes_against(Predicate predicate, int bound) {
  uint32_t classes = is_true_for(predicate, FloatOrder::kUnordered) ? kNans : 0;
  for (size_t i = 0; i < kClassRanks.size(); ++i) {
    const int rank = kClassRanks[i];
    if (is_true_for(predicate, rank < bound   ? FloatOrder::kLess
                               : rank > bound ? FloatOrder::kGreater
                                              : FloatOrder::kEqual))
      classes |= 1U << (kFirstNumberClass + i);
  }
  return classes;
}

Members classes_of_comparison(const Function& fn, CompareRef test) {
  const Predicate predicate = test.predicate();
  const bool only_asks_for_nan = predicate == Predicate::kFOrd || predicate == Predicate::kFUno;
  if (only_asks_for_nan && test.left() == test.right()) return classes_against(predicate, 0);
  const std::optional<WideInt> bits = fn.constants().float_bits(fn.constants().unsplat(test.right()));
  if (!bits || !has_ieee_classes(lane_format(fn, test.right()))) return std::nullopt;
  const Float bound(lane_format(fn, test.right()), *bits);
  if (bound.is_nan()) return std::nullopt;
  if (only_asks_for_nan || bound.is_zero()) return classes_against(predicate, 0);
  if (bound.is_infinite())
    return classes_against(predicate, bound.is_negative() ? -kInfinityRank : kInfinityRank);
  const bool is_least_normal = *bits == WideInt::one_bit(bits->width(), float_precision(bound.format()) - 1);
  if (is_least_normal &&
      is_true_for(predicate, FloatOrder::kEqual) == is_true_for(predicate, FloatOrder::kGreater))
    return classes_against(predicate, kLeastNormalRank);
  return std::nullopt;
}

// Elsewhere a comparison may read a subnormal as zero, or raise an exception.
bool has_default_float_environment(const Function& fn) {
  const auto is_ieee = [&](std::string_view name) {
    const std::string_view modes = fn.module().attributes.find(fn.attributes(), name).value_or("ieee");
    return modes == "ieee" || modes == "ieee,ieee";
  };
  return is_ieee("denormal-fp-math") && is_ieee("denormal-fp-math-f32") &&
         !fn.attributes().has(Attribute::kStrictFp);
}

class ClassTests {
 public:
  ClassTests(Editor& edit, InstId root) : edit_(edit), fn_(edit.function()), root_(root), expression_(fn_) {}

  Value shorten() {
    const Members members = members_of(fn_, root_, 0, expression_, [&](InstId id) { return classes_of(id); });
    if (!members || !subject_ || !has_ieee_classes(lane_format(fn_, subject_))) return {};
    // A single comparison has been tried against the range of its operand before.
    if (has_intrinsic_ || tests_ > 1) possible_ = possible_classes(fn_, subject_);
    const uint32_t classes = *members & possible_;
    const bool is_constant = classes == 0 || classes == possible_;
    if (is_constant && fn_[root_].op == Opcode::kCall)
      return fn_.constants().integer(fn_[root_].type, classes != 0 ? 1 : 0);
    const unsigned freed = expression_.freed();
    // Other passes know more about a comparison than about the intrinsic, so that changes even without a
    // gain.
    if ((!is_constant && freed == 1 && fn_[root_].op != Opcode::kCall) || !has_default_float_environment(fn_))
      return {};
    if (is_constant) return fn_.constants().integer(fn_[root_].type, classes != 0 ? 1 : 0);
    if (const Value test = as_comparison(classes, false)) return test;
    if (const Value test = freed > 2 ? as_comparison(classes, true) : Value{}) return test;
    // The intrinsic takes several machine instructions, so it does not replace a single comparison.
    if (freed == 1 || (tests_ == 1 && !has_intrinsic_)) return {};
    return Builder(edit_, root_)
        .intrinsic(Intrinsic::kIsFPClass, fn_[root_].type, {subject_, Value::small(32, classes)});
  }

 private:
  Members classes_of(InstId test) {
    Members classes;
    Value value;
    if (fn_[test].op == Opcode::kFCmp) {
      classes = classes_of_comparison(fn_, CompareRef(fn_, test));
      value = CompareRef(fn_, test).left();
    } else if (intrinsic_of(fn_, test) == Intrinsic::kIsFPClass &&
               IntrinsicRef(fn_, test).argument(1).is_small()) {
      classes = static_cast<uint32_t>(IntrinsicRef(fn_, test).argument(1).small_number());
      value = IntrinsicRef(fn_, test).argument(0);
      has_intrinsic_ = true;
    }
    if (!classes) return std::nullopt;
    const Value outer = value;
    if (const Value negated = source_of(fn_, Opcode::kFNeg, value)) {
      classes = mirrored(*classes);
      value = negated;
    }
    const Value middle = value;
    if (intrinsic_of(fn_, value) == Intrinsic::kFAbs) {
      classes = before_fabs(*classes);
      expression_.add(value);
      value = IntrinsicRef(fn_, value).argument(0);
    }
    if (outer != middle) expression_.add(outer);
    if (subject_ && subject_ != value) return std::nullopt;
    subject_ = value;
    ++tests_;
    return classes;
  }

  Value as_comparison(uint32_t classes, bool takes_fabs) const {
    const TypeId type = fn_.type_of(subject_);
    for (const int bound : {0, kInfinityRank, -kInfinityRank}) {
      for (auto code = static_cast<unsigned>(Predicate::kFOeq);
           code < static_cast<unsigned>(Predicate::kFTrue); ++code) {
        const uint32_t direct = classes_against(Predicate(code), bound);
        if (classes != ((takes_fabs ? before_fabs(direct) : direct) & possible_)) continue;
        const Value constant = bound == 0
                                   ? fn_.constants().zero(type)
                                   : fn_.constants().floating(
                                         type, Float::infinity(lane_format(fn_, subject_), bound < 0).bits());
        const Value left =
            takes_fabs ? Builder(edit_, root_).intrinsic(Intrinsic::kFAbs, type, {subject_}) : subject_;
        return build_float_test(edit_, root_, Predicate(code), left, constant);
      }
    }
    return {};
  }

  Editor& edit_;
  const Function& fn_;
  InstId root_;
  Expression expression_;
  Value subject_;
  FloatClasses possible_ = kAllClasses;
  unsigned tests_ = 0;
  bool has_intrinsic_ = false;
};

// An extended float is compared at its own width, if the constant fits that.
Value narrow_float_test(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const CompareRef test(fn, root);
  const Value narrow = source_of(fn, Opcode::kFPExt, test.left());
  const std::optional<WideInt> bits =
      narrow ? fn.constants().float_bits(fn.constants().unsplat(test.right())) : std::nullopt;
  if (!bits || !has_ieee_classes(lane_format(fn, narrow)) || !has_default_float_environment(fn)) return {};
  const Float wide(lane_format(fn, test.right()), *bits);
  const std::optional<Float> bound =
      wide.is_computable() ? wide.convert_exactly(lane_format(fn, narrow)) : std::nullopt;
  if (!bound) return {};
  return build_float_test(edit, root, test.predicate(), narrow,
                          fn.constants().floating(fn.type_of(narrow), bound->bits()), fn[root].flags);
}

}  // namespace

Value shorten_float_tests(Editor& edit, InstId root) {
  const bool is_comparison = edit.function()[root].op == Opcode::kFCmp;
  const Value result = is_comparison ? narrow_float_test(edit, root) : shorten_outcomes(edit, root);
  return result ? result : ClassTests(edit, root).shorten();
}

}  // namespace theriac::simplify
