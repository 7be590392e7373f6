#include "refine/encode/library/math.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "compat/version.h"
#include "refine/encode/library/error_number.h"

namespace theriac::refine {
namespace {

// Reducing a larger argument to one period would take long.
constexpr double kMaxFoldedArgument = 0x1p100;
constexpr unsigned kMaxSignDepth = 10;
// The bits of `llvm.is.fpclass`.
constexpr unsigned kNormalClasses = 0x108;
constexpr unsigned kClassesBelowZero = 0x1C;

enum class Symmetry : uint8_t { kNone, kEven, kOdd };

struct MathFunction {
  std::string_view name;
  Intrinsic operation = Intrinsic::kNone;  // if there is one that computes it exactly
  std::optional<Elementary> elementary;
  Symmetry symmetry = Symmetry::kNone;
  bool is_never_negative = false;
  uint32_t arity = 1;
};

constexpr MathFunction exact(std::string_view name, Intrinsic operation, uint32_t arity = 1) {
  return {.name = name, .operation = operation, .arity = arity};
}
constexpr MathFunction unary(std::string_view name, std::optional<Elementary> elementary,
                             Symmetry symmetry = Symmetry::kNone, bool is_never_negative = false) {
  return {name, Intrinsic::kNone, elementary, symmetry, is_never_negative};
}
constexpr MathFunction of_two(std::string_view name) { return {.name = name, .arity = 2}; }

constexpr auto kMathFunctions = std::to_array<MathFunction>({
    exact("sqrt", Intrinsic::kSqrt),
    exact("fabs", Intrinsic::kFAbs),
    exact("floor", Intrinsic::kFloor),
    exact("ceil", Intrinsic::kCeil),
    exact("trunc", Intrinsic::kTrunc),
    exact("round", Intrinsic::kRound),
    exact("roundeven", Intrinsic::kRoundEven),
    exact("rint", Intrinsic::kRint),
    exact("nearbyint", Intrinsic::kNearbyInt),
    exact("copysign", Intrinsic::kCopySign, 2),
    exact("fmin", Intrinsic::kMinNum, 2),
    exact("fmax", Intrinsic::kMaxNum, 2),
    unary("sin", Elementary::kSin, Symmetry::kOdd),
    unary("cos", Elementary::kCos, Symmetry::kEven),
    unary("tan", Elementary::kTan, Symmetry::kOdd),
    unary("asin", Elementary::kAsin, Symmetry::kOdd),
    unary("acos", Elementary::kAcos),
    unary("atan", Elementary::kAtan, Symmetry::kOdd),
    unary("sinh", Elementary::kSinh, Symmetry::kOdd),
    unary("cosh", Elementary::kCosh, Symmetry::kEven, true),
    unary("tanh", Elementary::kTanh, Symmetry::kOdd),
    unary("asinh", std::nullopt, Symmetry::kOdd),
    unary("acosh", std::nullopt),
    unary("atanh", std::nullopt, Symmetry::kOdd),
    unary("cbrt", std::nullopt, Symmetry::kOdd),
    unary("erf", std::nullopt, Symmetry::kOdd),
    unary("exp", Elementary::kExp, Symmetry::kNone, true),
    unary("exp2", Elementary::kExp2, Symmetry::kNone, true),
    unary("exp10", std::nullopt, Symmetry::kNone, true),
    unary("expm1", std::nullopt),
    unary("log", Elementary::kLog),
    unary("log2", Elementary::kLog2),
    unary("log10", Elementary::kLog10),
    unary("log1p", Elementary::kLog1p),
    of_two("atan2"),
    of_two("fmod"),
    of_two("hypot"),
    of_two("ldexp"),
    of_two("pow"),
});

const MathFunction* math_function_named(std::string_view name) {
  const auto* const found = std::ranges::find(kMathFunctions, name, &MathFunction::name);
  return found == kMathFunctions.end() ? nullptr : &*found;
}

// The LangRef says that `minnum` and `maxnum` with `nsz` are C's `fmin` and `fmax`, though elsewhere the flag
// frees the sign of each zero. So the target's are taken that way where they stand for those of the source.
const MathFunction* extreme_of_c(const Context& context, Intrinsic id) {
  if (context.is_source() || !context.inst().has(Flags::kNoSignedZeros)) return nullptr;
  const std::string name = id == Intrinsic::kMinNum ? "fmin" : "fmax";
  const std::map<std::string, unsigned> calls = count_calls(context.world.function(Side::kSource));
  const bool is_called = calls.contains(name) || calls.contains(name + "f") || calls.contains(name + "l");
  return is_called ? math_function_named(name) : nullptr;
}

bool is_extreme(Intrinsic id) { return id == Intrinsic::kMinNum || id == Intrinsic::kMaxNum; }

const MathFunction* math_function_of(const Context& context, const Callee& callee) {
  if (!callee.is_intrinsic()) return math_function_named(callee.standard_name);
  if (is_extreme(callee.global->intrinsic)) return extreme_of_c(context, callee.global->intrinsic);
  const std::string_view rest = std::string_view(callee.name).substr(kIntrinsicPrefix.size());
  const MathFunction* found = math_function_named(rest.substr(0, rest.find('.')));
  return found != nullptr && found->operation == Intrinsic::kNone ? found : nullptr;
}

bool may_set_errno(const Callee& callee) {
  return !callee.is_intrinsic() && may_write(callee.all.function.set.memory.in(MemoryRegion::kErrno));
}

// Whether the form of the term shows it, as for a sum of squares. A solver would take long to find that out.
bool is_never_below_zero(const Operations& operations, Term number, unsigned depth = 0) {
  using enum smt::FloatOp::Kind;
  number = operations.without_nan_choice(number);
  if (bit(number, number.width() - 1).is_false()) return true;
  if (depth == kMaxSignDepth) return false;
  const auto holds_of = [&](size_t operand) {
    return is_never_below_zero(operations, number[operand], depth + 1);
  };
  if (number.is(smt::Op::kIte)) return holds_of(1) && holds_of(2);
  if (!number.is(smt::Op::kFloat)) return false;
  const auto op = std::bit_cast<smt::FloatOp>(number->index);
  switch (op.kind) {
    case kAdd: return holds_of(0) && holds_of(1);
    case kFma: return (number[0] == number[1] || (holds_of(0) && holds_of(1))) && holds_of(2);
    case kSqrt: return true;
    case kRound:
    case kConvert: return holds_of(0);
    case kFromInteger: return op.detail == 0;
    default: return false;
  }
}

// One lane of a call.
class MathCall {
 public:
  struct Answer {
    Lane value;
    Term fails;
    Term error;  // what `errno` is then set to
  };

  MathCall(Context& context, const State& state, TypeId type)
      : context_(context), state_(state), type_(type), lane_type_(context.slots(type)[0].type) {}

  Answer operation(const MathFunction& function, Flags flags, std::span<const Lane> in) {
    Answer answer = without_error(intrinsic(function.operation, in, flags));
    if (is_extreme(function.operation)) answer.value.bits = with_either_zero(answer.value.bits, in);
    if (function.operation == Intrinsic::kSqrt && !is_never_below_zero(context_.operations, in[0].bits))
      may_fail(answer, function.name, {}, is_in_class(in[0].bits, kClassesBelowZero));
    return answer;
  }

  Answer evaluate(const MathFunction& function, std::span<const Lane> in) {
    if (function.name == "pow") {
      if (const std::optional<Answer> special = special_power(in[0], in[1])) return *special;
    }
    if (function.name == "ldexp" && in[0].bits == number(1)) {
      assume_correct_rounding();
      const Term exponent = smt::TermDomain(context_.terms).from_integer(format(), in[1].bits, true);
      return evaluate(*math_function_named("exp2"), std::array{Lane{exponent, in[1].poison}});
    }
    std::vector<Term> key;
    for (const Lane& lane : in) key.push_back(lane.bits);
    if (function.symmetry != Symmetry::kNone) key[0] = magnitude(key[0]);

    const bool is_remainder = function.name == "fmod";
    const Term plain = is_remainder ? smt::TermDomain(context_.terms).frem(format(), key[0], key[1])
                                    : plain_result(function, in, key);
    // The sign of an operand says nothing of the NaN that comes out.
    Lanes floats(function.name == "ldexp" ? in.first(1) : in);
    floats[0].bits = key[0];
    Answer answer =
        without_error(is_remainder ? instruction(Opcode::kFRem, in[0], in[1]) : with_any_nan(plain, floats));
    answer.value.poison_if(in.back().poison);
    // A zero is exact, and so no underflow, as a remainder, for an argument of zero, and as in `log(1)`.
    const Term is_exact_zero = is_zero(magnitude(plain)) &&
                               (context_.terms.truth(is_remainder) || is_zero(magnitude(key[0])) ||
                                (context_.terms.truth(function.arity == 1) && equal(key[0], number(1))));
    may_fail(answer, function.name, key,
             !is_nan(key[0]) && !is_in_class(magnitude(plain), kNormalClasses) && !is_exact_zero);
    return answer;
  }

 private:
  FloatFormat format() const { return lane_type_.format; }
  Term number(double value) {
    return context_.terms.constant(Float::from_double(value).convert(format()).bits());
  }
  Lane constant(double value) { return {number(value), context_.never()}; }
  static Term magnitude(Term bits) { return zext(extract(bits, 0, bits.width() - 1), bits.width()); }
  Term is_nan(Term bits) { return ult(number(INFINITY), magnitude(bits)); }
  Term is_in_class(Term bits, unsigned classes) {
    return context_.operations.is_in_float_class(format(), bits, classes);
  }
  void assume_correct_rounding() {
    context_.world.assumptions.emplace("a mathematical function may give the correctly rounded result");
  }
  // A compiler may give that result for a call of the source. A call that only the target makes goes to the
  // library, which may give another.
  void claim_correct_rounding(std::string_view function, std::span<const Lane> in) {
    assume_correct_rounding();
    Claim claim{fmt::format("{} {} rounds correctly", function, static_cast<int>(format())),
                fmt::format("how the library rounds `{}`", function), context_.always()};
    for (const Lane& lane : in)
      claim.operands.push_back(
          context_.world.without_undef(context_.operations.without_nan_choice(lane.bits)));
    // The source's claim holds on all its paths, so that the target may speculate the call.
    if (context_.is_source()) {
      context_.execution.claims.push_back(std::move(claim));
    } else {
      context_.claim_without_gain(state_, std::move(claim));
    }
  }

  // C leaves open which of two zeros is the smaller.
  Term with_either_zero(Term result, std::span<const Lane> in) {
    const Term are_two_zeros =
        is_zero(magnitude(in[0].bits)) && is_zero(magnitude(in[1].bits)) && !equal(in[0].bits, in[1].bits);
    if (are_two_zeros.is_false()) return result;
    const Term sign = context_.world.choice(context_.side, {Role::kFloatLiberty, "sign of zero"}, 1);
    return ite(are_two_zeros, concat(sign, context_.terms.number(result.width() - 1, 0)), result);
  }

  Lane instruction(Opcode op, const Lane& a, const Lane& b) {
    return context_.operations.instruction({op, type_},
                                           std::array{Operand{type_, {a}}, Operand{type_, {b}}})[0];
  }
  Lane intrinsic(Intrinsic id, std::span<const Lane> in, Flags flags = Flags::kNone) {
    std::vector<Operand> operands;
    for (const Lane& lane : in) operands.push_back({type_, {lane}});
    return context_.operations.intrinsic(id, flags, type_, operands)[0];
  }

  Answer without_error(const Lane& value) {
    return {value, context_.never(), context_.terms.number(8 * kErrnoSize, 0)};
  }
  void may_fail(Answer& answer, std::string_view name, std::span<const Term> key, Term is_possible) {
    const std::string function = fmt::format("{} {}", name, static_cast<int>(format()));
    answer.fails = is_possible && context_.world.input({.name = "fails in " + function}, 0, key);
    answer.error = context_.world.input({.name = "error of " + function}, 8 * kErrnoSize, key);
  }

  Lane with_any_nan(Term plain, std::span<const Lane> in) {
    Lane value{plain, context_.never()};
    for (const Lane& lane : in) value.poison = value.poison || lane.poison;
    const semantics::Operation op{.op = Opcode::kCall, .operand = lane_type_, .result = lane_type_};
    value.bits = context_.operations.with_any_nan(op, plain, in);
    return value;
  }

  std::optional<Float> folded(const MathFunction& function, std::span<const Lane> in) const {
    SmallVector<Float, 2> numbers;
    for (const Lane& lane : in) {
      if (!lane.bits.is_constant() || function.name == "ldexp") return std::nullopt;
      const Float x(format(), lane.bits->value);
      if (x.is_nan() || std::abs(x.to_double()) > kMaxFoldedArgument) return std::nullopt;
      numbers.push_back(x);
    }
    if (function.elementary) return numbers[0].apply(*function.elementary);
    if (function.name == "pow") return numbers[0].power(numbers[1]);
    if (function.name == "exp10") return Float::from_double(10).convert(format()).power(numbers[0]);
    if (function.name == "atan2") return numbers[0].angle(numbers[1]);
    return std::nullopt;
  }

  // The result, without the choice of a NaN.
  Term plain_result(const MathFunction& function, std::span<const Lane> in, std::span<const Term> key) {
    if (function.name == "ldexp" && in[1].bits.is_zero()) return in[0].bits;
    context_.approximate(state_, Direction::kStricter, context_.always(),
                         fmt::format("what `{}` computes", function.name));
    if (const std::optional<Float> result = folded(function, in)) {
      claim_correct_rounding(function.name, in);
      return context_.terms.constant(result->bits());
    }
    const std::string name = fmt::format("{} {}", function.name, static_cast<int>(format()));
    Term result = context_.world.input({Role::kValue, name}, lane_type_.width, key);
    if (function.is_never_negative) result = magnitude(result);
    if (function.symmetry == Symmetry::kOdd) result = result ^ (in[0].bits & number(-0.0));
    return function.arity == 1 ? ite(is_nan(key[0]), number(NAN), result) : result;
  }

  std::optional<Answer> special_power(const Lane& x, const Lane& y) {
    if (y.poison.is_false() && x.poison.is_false() && x.bits.is_constant() && y.bits.is_constant())
      return std::nullopt;
    std::optional<Answer> answer = power_by_identity(x, y);
    if (answer) answer->value.poison_if(x.poison || y.poison);
    return answer;
  }

  std::optional<Answer> power_by_identity(const Lane& x, const Lane& y) {
    if (x.bits == number(1) || magnitude(y.bits).is_zero()) {
      context_.approximate(state_, Direction::kUnder,
                           is_in_class(x.bits, kSignalingNanClass) || is_in_class(y.bits, kSignalingNanClass),
                           "the power of a signaling NaN");
      return without_error(constant(1));
    }
    if (y.bits == number(1)) return without_error(with_any_nan(x.bits, {&x, 1}));
    if (x.bits == number(2) || x.bits == number(10)) {
      assume_correct_rounding();
      return evaluate(*math_function_named(x.bits == number(2) ? "exp2" : "exp10"), {&y, 1});
    }
    if (y.bits != number(2) && y.bits != number(-1) && y.bits != number(0.5)) return std::nullopt;
    claim_correct_rounding("pow", std::array{x, y});
    return y.bits == number(0.5) ? power_as_root(x) : square_or_reciprocal(x, y);
  }

  // Either may overflow or underflow, and the reciprocal of zero is a pole.
  Answer square_or_reciprocal(const Lane& x, const Lane& y) {
    const bool is_square = y.bits == number(2);
    Answer answer = without_error(is_square ? instruction(Opcode::kFMul, x, x)
                                            : instruction(Opcode::kFDiv, constant(1), x));
    const Term result = context_.operations.without_nan_choice(answer.value.bits);
    const Term base = context_.operations.without_nan_choice(x.bits);
    const Term is_exact = !ult(magnitude(base), number(INFINITY)) ||
                          (context_.terms.truth(is_square) && is_zero(magnitude(base)));
    may_fail(answer, "pow", std::array{base, y.bits}, !is_exact && !is_in_class(result, kNormalClasses));
    return answer;
  }

  // Unlike the root, the power of a negative zero or infinity is positive.
  Answer power_as_root(const Lane& x) {
    const Term is_negative_infinity = equal(x.bits, number(-INFINITY));
    Answer root = operation(*math_function_named("sqrt"), Flags::kNone, {&x, 1});
    root.value.bits = ite(is_negative_infinity, number(INFINITY),
                          ite(is_zero(magnitude(x.bits)), number(0), root.value.bits));
    root.fails = root.fails && !is_negative_infinity;
    return root;
  }

  Context& context_;
  const State& state_;
  TypeId type_;
  LaneType lane_type_;
};

}  // namespace

bool has_math_model(const Context& context, const Callee& callee) {
  const MathFunction* function = math_function_of(context, callee);
  const TypeTable& types = context.types();
  const TypeId type = context.inst().type;
  if (function == nullptr || callee.arguments.size() != function->arity ||
      !types[types.scalar(type)].is_float() || callee.all.function.has(Attribute::kStrictFp))
    return false;
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    if (callee.arguments[i].type != type && !(function->name == "ldexp" && i == 1)) return false;
  }
  const bool only_moves_bits =
      function->operation == Intrinsic::kFAbs || function->operation == Intrinsic::kCopySign;
  if (only_moves_bits) return true;
  const Surroundings& around = context.operations.surroundings;
  if (types[types.scalar(type)].format == FloatFormat::kX87 || around.denormal_mode != "ieee" ||
      around.single_denormal_mode != "ieee")
    return false;
  return context.world.guide() == nullptr ||
         (function->operation != Intrinsic::kNone && !may_set_errno(callee));
}

Lanes run_math(Context& context, PromiseChecker& promises, const Callee& callee, State& state) {
  const MathFunction& function = *math_function_of(context, callee);
  const bool is_operation = function.operation != Intrinsic::kNone;
  std::vector<Operand> arguments = callee.arguments;
  Flags flags = is_operation ? context.inst().flags : apply_flags_to_arguments(context, arguments);
  if (callee.is_intrinsic() && is_extreme(function.operation)) flags = flags & ~Flags::kNoSignedZeros;
  const TypeId type = context.types().scalar(context.inst().type);
  Lanes result;
  for (size_t i = 0; i < arguments[0].lanes.size(); ++i) {
    SmallVector<Lane, 2> in;
    std::vector<Operand> scalars;
    for (const auto& [own_type, lanes] : arguments) {
      in.push_back(lanes[i].whole());
      scalars.push_back({context.types().scalar(own_type), {in.back()}});
    }
    MathCall call(context, state, type);
    const MathCall::Answer answer =
        is_operation ? call.operation(function, flags, in) : call.evaluate(function, in);
    Lanes value = {answer.value};
    if (!is_operation) apply_flags_to_result(context, flags, scalars, type, value);
    result.push_back(value[0]);
    if (!may_set_errno(callee)) continue;
    // Poison stands for any argument, so what it does to `errno` is open.
    const Term is_poison = in.front().poison || in.back().poison;
    context.claim_without_gain(
        state, {"errno of poison", "a poison argument of a function that may set `errno`", is_poison});
    set_errno(context, promises, state, answer.fails && !is_poison, answer.error, "a mathematical function");
  }
  return result;
}

// Since LLVM 23, `nsz` frees only the signs of the arguments: the result is the callee's own.
Flags apply_flags_to_arguments(Context& context, std::span<Operand> arguments) {
  const Flags flags = context.inst().flags;
  if (!has(flags, Flags::kNoSignedZeros) || own_version(context.fn().module()) < kSignedZeroResultsSince)
    return flags;
  for (auto& [type, lanes] : arguments) {
    const SmallVector<Slot, 1> slots = context.slots(type);
    for (size_t i = 0; i < slots.size(); ++i)
      lanes[i] = context.operations.with_float_flags(Flags::kNoSignedZeros, slots[i].type, lanes[i]);
  }
  return flags & ~Flags::kNoSignedZeros;
}

void apply_flags_to_result(Context& context, Flags flags, std::span<const Operand> arguments, TypeId type,
                           Lanes& result) {
  if (flags == Flags::kNone) return;
  // `nnan` and `ninf` are about the arguments too.
  const Flags about_arguments = flags & (Flags::kNoNans | Flags::kNoInfs);
  Term is_broken = context.never();
  for (const auto& [own_type, lanes] : arguments) {
    const SmallVector<Slot, 1> slots = context.slots(own_type);
    for (size_t i = 0; i < slots.size(); ++i) {
      const Lane number{lanes[i].bits, context.never()};
      is_broken =
          is_broken || context.operations.with_float_flags(about_arguments, slots[i].type, number).poison;
    }
  }
  const SmallVector<Slot, 1> slots = context.slots(type);
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] = context.operations.with_float_flags(flags, slots[i].type, result[i]);
    result[i].poison_if(is_broken);
  }
}

}  // namespace theriac::refine
