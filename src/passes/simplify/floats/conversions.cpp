// Conversions that lose nothing. C's promotions leave many of them:
//
//   (float)((double)x * (double)y)      =>      x * y
//
// Rounding twice gives what rounding once does if the wider format has more than twice the precision
// (Figueroa, "When Is Double Rounding Innocuous?", 1995).
#include "analysis/float_classes.h"
#include "analysis/float_modes.h"
#include "ir/views.h"
#include "passes/simplify/floats/floats.h"
#include "passes/util/draft.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxNarrowingDepth = 3;

// Of these formats, each holds all numbers of those with less precision, and has a far wider range.
uint32_t nested_precision(const Function& fn, TypeId type) {
  const FloatFormat format = fn.types()[fn.types().scalar(type)].format;
  return format == FloatFormat::kBFloat || format == FloatFormat::kPpcDoubleDouble ? 0
                                                                                   : float_precision(format);
}

bool is_from_integer(const Function& fn, Value value) {
  return fn.op_of(value) == Opcode::kSIToFP || fn.op_of(value) == Opcode::kUIToFP;
}

// The integers that a conversion reads, in a width at which sums and products of two do not wrap.
IntRange converted_range(const Function& fn, ValueFacts& facts, Value cast) {
  const IntRange range = facts.range(UnaryRef(fn, cast).source());
  const uint32_t width = 2 * range.width() + 2;
  return fn.op_of(cast) == Opcode::kSIToFP ? range.sext(width) : range.zext(width);
}

bool is_exact_in(const Function& fn, const IntRange& range, TypeId type) {
  return range.width() - range.sign_bits() <= nested_precision(fn, type) && nested_precision(fn, type) != 0;
}

class Narrower {
 public:
  Narrower(Editor& edit, ValueFacts& facts, InstId root)
      : fn_(edit.function()), facts_(facts), draft_(edit, root), type_(fn_[root].type) {}

  Value replace(Value wide) { return draft_.commit(rounded(wide, 0)); }

 private:
  static bool is_exact_function(Intrinsic id) {
    return (id >= Intrinsic::kFAbs && id <= Intrinsic::kMaximumNum) ||
           (id >= Intrinsic::kFloor && id <= Intrinsic::kRoundEven);
  }

  // A narrow operation overflows sooner, so it cannot promise `ninf`.
  Draft::Item on_exact_operands(InstId id, unsigned depth) {
    if (depth == kMaxNarrowingDepth || (fn_[id].op == Opcode::kCall && !is_plain_arithmetic_call(fn_, id)))
      return {};
    SmallVector<Draft::Item, 3> operands;
    for (const Value input : inputs_of(fn_, id)) operands.push_back(exact(input, depth + 1));
    return draft_.add_like(id, type_, fn_[id].flags & ~Flags::kNoInfs, operands);
  }

  // The value in the root's type, if that holds it exactly.
  Draft::Item exact(Value value, unsigned depth) {
    if (const std::optional<Float> number = float_constant(fn_, value)) {
      const std::optional<Float> narrow =
          number->convert_exactly(fn_.types()[fn_.types().scalar(type_)].format);
      return narrow && !number->is_nan() ? fn_.constants().floating(type_, narrow->bits()) : Value{};
    }
    const Opcode op = fn_.op_of(value);
    if (op == Opcode::kFPExt) {
      const Value source = UnaryRef(fn_, value).source();
      const uint32_t precision = nested_precision(fn_, fn_.type_of(source));
      if (fn_.type_of(source) == type_) return source;
      return precision != 0 && precision < nested_precision(fn_, type_) ? draft_.add({op, type_}, {source})
                                                                        : Draft::Item();
    }
    if (is_from_integer(fn_, value))
      return is_exact_in(fn_, converted_range(fn_, facts_, value), type_) ? rounded(value, depth)
                                                                          : Draft::Item();
    const bool is_exact =
        op == Opcode::kFNeg || op == Opcode::kFRem || is_exact_function(intrinsic_of(fn_, value));
    return is_exact ? on_exact_operands(value.inst(), depth) : Draft::Item();
  }

  // The value, rounded to the root's type.
  Draft::Item rounded(Value value, unsigned depth) {
    const Opcode op = fn_.op_of(value);
    const uint32_t precision = nested_precision(fn_, fn_.type_of(value));
    if (is_from_integer(fn_, value)) {
      if (!is_exact_in(fn_, converted_range(fn_, facts_, value), fn_.type_of(value))) return {};
      return draft_.add({op, type_}, {UnaryRef(fn_, value).source()});
    }
    if (const Value source = source_of(fn_, Opcode::kFPExt, value);
        source && nested_precision(fn_, fn_.type_of(source)) > nested_precision(fn_, type_))
      return draft_.add({Opcode::kFPTrunc, type_}, {source});
    if (op == Opcode::kFPExt || precision > nested_precision(fn_, type_)) {
      if (const Draft::Item same = exact(value, depth)) return same;
    }
    const bool rounds_correctly = is_float_binary(op) || intrinsic_of(fn_, value) == Intrinsic::kSqrt;
    return rounds_correctly && precision >= 2 * nested_precision(fn_, type_) + 2
               ? on_exact_operands(value.inst(), depth)
               : Draft::Item();
  }

  const Function& fn_;
  ValueFacts& facts_;
  Draft draft_;
  TypeId type_;
};

}  // namespace

Value shorten_float_conversion(Editor& edit, ValueFacts& facts, InstId root) {
  const Function& fn = edit.function();
  const UnaryRef cast(fn, root);
  const Opcode inner = fn.op_of(cast.source());
  if (cast.op() == Opcode::kFPExt && inner != Opcode::kFPExt && !is_from_integer(fn, cast.source()))
    return {};
  if (!fn.has_one_use(cast.source()) || nested_precision(fn, fn[root].type) == 0 ||
      nested_precision(fn, cast.source_type()) == 0 || !keeps_subnormals(fn, kFloat) ||
      !keeps_subnormals(fn, kDouble))
    return {};
  return Narrower(edit, facts, root).replace(cast.source());
}

Value compute_on_integers(Editor& edit, ValueFacts& facts, InstId root) {
  const Function& fn = edit.function();
  const BinaryRef binary(fn, root);
  if (binary.op() > Opcode::kFMul || !is_from_integer(fn, binary.left()) ||
      !is_from_integer(fn, binary.right()))
    return {};
  const Value x = UnaryRef(fn, binary.left()).source();
  const Value y = UnaryRef(fn, binary.right()).source();
  if (fn.type_of(x) != fn.type_of(y)) return {};
  const IntRange a = converted_range(fn, facts, binary.left());
  const IntRange b = converted_range(fn, facts, binary.right());
  const Opcode op = binary.op() == Opcode::kFAdd   ? Opcode::kAdd
                    : binary.op() == Opcode::kFSub ? Opcode::kSub
                                                   : Opcode::kMul;
  const IntRange result = IntRange::binary(op, Flags::kNone, a, b);
  // Zero times a negative number is a negative zero, which no integer converts to.
  const WideInt zero(a.width(), 0);
  if (op == Opcode::kMul &&
      ((a.contains(zero) && !b.is_non_negative()) || (b.contains(zero) && !a.is_non_negative())))
    return {};
  const TypeId type = fn[root].type;
  const IntRange all = IntRange::full(fn.types().integer_width(fn.types().scalar(fn.type_of(x))));
  const bool is_signed = all.sext(a.width()).contains(result);
  if (!is_exact_in(fn, a, type) || !is_exact_in(fn, b, type) || !is_exact_in(fn, result, type) ||
      (!is_signed && !all.zext(a.width()).contains(result)))
    return {};
  Draft draft(edit, root);
  return draft.commit(draft.add({is_signed ? Opcode::kSIToFP : Opcode::kUIToFP, type},
                                {draft.add({op, fn.type_of(x)}, {x, y})}));
}

}  // namespace theriac::simplify
