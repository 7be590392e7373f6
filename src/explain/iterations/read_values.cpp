// The formulas of instructions. Each function gives a null formula for one that it does not understand.
#include "analysis/address.h"
#include "explain/iterations/loop_model.h"
#include "ir/views.h"

namespace theriac::iterations {
namespace {

using symbolic::Interval;
using symbolic::Kind;
using symbolic::Number;

constexpr uint32_t kMaxValueSize = 200;
constexpr unsigned kMaxCopies = 32;
constexpr uint32_t kMaxMergedValues = 64;

// `value & mask`, for a mask whose ones are next to each other and may go on without end.
Formula masked(Formula value, Number mask) {
  const Number lowest = mask & -mask;
  const Number above = mask + lowest;
  if (mask == 0 || (above & (above - 1)) != 0) return {};
  return quotient(above == 0 ? value : wrap(value, {0, above - 1}), lowest) * lowest;
}

}  // namespace

uint32_t LoopModel::width_of(TypeId type) const {
  const TypeTable& types = fn_.types();
  const bool is_plain_pointer =
      types.is_pointer(type) && !types.is_non_integral(type) && types.index_width(type) == types[type].bits;
  const uint32_t width = is_plain_pointer ? types.index_width(type) : types.integer_width(type);
  return width <= 64 ? width : 0;
}

// Follows a value through the aggregates and phis that only pass it on.
Value LoopModel::look_through(Value value) const {
  value = fn_.resolve(value);
  for (unsigned i = 0; i < kMaxCopies; ++i) {
    if (fn_.op_of(value) == Opcode::kPhi && fn_.operand_count(value.inst()) == 1) {
      value = fn_.operand(value.inst(), 0);
      continue;
    }
    const std::optional<ExtractValueRef> member = as<ExtractValueRef>(fn_, value);
    if (!member) break;
    std::optional<InsertValueRef> insertion = as<InsertValueRef>(fn_, look_through(member->aggregate()));
    while (insertion && insertion->path()[0] != member->path()[0])
      insertion = as<InsertValueRef>(fn_, insertion->aggregate());
    if (!insertion || !std::ranges::equal(insertion->path(), member->path())) break;
    value = insertion->member();
  }
  return value;
}

LoopModel::Reading LoopModel::read(Value value) {
  if (const std::optional<WideInt> constant = fn_.constants().integer_value(value))
    return {pool_.number(constant->width() == 1 ? constant->low_word() : Number{constant->signed_value()}),
            constant->width() > 1};
  if (fn_.constants().is_zero(value)) return {pool_.number(0)};
  // Each use of `undef` may be another number.
  if (fn_.constants().is_undef_or_poison(value)) return unknown_value(value);
  if (const Reading* known = readings_.find(value)) return *known;
  if (fn_.op_of(value) == Opcode::kPhi && fn_.block_of(value) == header_) {
    const Reading variable = header_variable(value.inst());
    return readings_[value] = variable;
  }
  Reading reading = within_budget([&]() -> Reading {
    Reading found;
    if (const Value source = look_through(value); source != value) {
      found = read(source);
    } else if (value.is_local()) {
      found = compute(value.inst());
    } else if (const Address address = decompose(fn_, value); address.base != value && address.no_wrap) {
      found = {read(address.base).formula + address.offset};
    }
    if (!found.formula || found.formula->size > kMaxValueSize) return {};
    return named_if_better(value, found);
  });
  if (!reading.formula) reading = unknown_value(value);
  return readings_[value] = reading;
}

Formula LoopModel::converted(const Reading& reading, uint32_t width, bool is_signed) {
  return reading.is_signed == is_signed ? reading.formula
                                        : wrap(reading.formula, Interval::of_type(width, is_signed));
}

Formula LoopModel::number(Value value, bool is_signed) {
  return converted(read(value), width_of(value), is_signed);
}

LoopModel::Reading LoopModel::from_truth(Formula condition) {
  return {choice(condition, pool_.number(1), pool_.number(0))};
}

// The reading in which the values need the fewest wraps. One that varies counts most.
bool LoopModel::common_sign(std::span<const Value> values) {
  std::optional<bool> sign;
  bool is_negative = false;
  for (const Value value : values) {
    if (fn_.constants().is_undef_or_poison(value)) continue;
    const auto [formula, is_signed] = read(value);
    is_negative |= formula->range.low < 0;
    if (formula->is_constant() || Interval::of_type(width_of(value), !is_signed).contains(formula->range))
      continue;
    if (formula->is_varying) return is_signed;
    sign = sign.value_or(is_signed);
  }
  return sign.value_or(is_negative);
}

LoopModel::Reading LoopModel::compute(InstId id) {
  const Opcode op = fn_[id].op;
  const std::span<const Value> operands = fn_.operands(id);
  if ((is_cast(op) || op == Opcode::kICmp) && width_of(operands[0]) == 0) return {};
  using enum Opcode;
  switch (op) {
    case kAdd:
    case kSub:
    case kMul:
    case kShl: return compute_arithmetic(id);
    case kUDiv:
    case kSDiv:
    case kURem:
    case kSRem:
    case kLShr:
    case kAShr: return compute_division(id);
    case kAnd:
    case kOr:
    case kXor: return compute_bitwise(id);
    case kTrunc:
    case kZExt:
    case kSExt:
    case kPtrToInt:
    case kPtrToAddr:
    case kIntToPtr: return compute_cast(id);
    case kICmp: return from_truth(compare(id));
    case kGetElementPtr: return compute_address(id);
    case kCall: return compute_intrinsic(id);
    case kLoad: return read_load(id);
    case kExtractValue:
      return operands.size() == 2 ? compute_member(operands[0], operands[1], width_of(id)) : Reading{};
    // The count is in terms of an argument's value anyway, so it says nothing if that is poison.
    case kFreeze: return fn_.op_of(operands[0]) == kArgument ? read(operands[0]) : Reading{};
    case kSelect: {
      const bool is_signed = common_sign(operands.subspan(1));
      return {choice(truth(operands[0]), number(operands[1], is_signed), number(operands[2], is_signed)),
              is_signed};
    }
    case kPhi: {
      const BlockId block = fn_[id].block;
      if (loops_.is_header(block) || copy_.is_tangled(block) || operands.size() > kMaxMergedValues) return {};
      const bool is_signed = common_sign(operands);
      SmallVector<Formula> incoming;
      for (const Value operand : operands)
        incoming.push_back(fn_.constants().is_undef_or_poison(operand) ? Formula()
                                                                       : number(operand, is_signed));
      return {merged(block, incoming), is_signed};
    }
    default: return {};
  }
}

LoopModel::Reading LoopModel::compute_arithmetic(InstId id) {
  const BinaryRef binary(fn_, id);
  const uint32_t width = width_of(id);
  const bool is_disjoint = binary.op() == Opcode::kOr;
  const bool has_nsw = is_disjoint || binary.has(Flags::kNsw);
  const bool has_nuw = is_disjoint || binary.has(Flags::kNuw);
  const bool is_shift = binary.op() == Opcode::kShl;
  const bool is_signed = has_nsw != has_nuw ? has_nsw : common_sign(fn_.operands(id).first(is_shift ? 1 : 2));
  const bool is_exact = has_nsw || has_nuw;
  const auto operand = [&](Value value) { return is_exact ? number(value, is_signed) : read(value).formula; };
  const Formula left = operand(binary.left());
  const Formula right = is_shift ? power_of_two(read(binary.right()).formula, Number{1} << (width - 1))
                                 : operand(binary.right());
  const Formula result = binary.op() == Opcode::kSub               ? left - right
                         : is_shift || binary.op() == Opcode::kMul ? left * right
                                                                   : left + right;
  return {is_exact ? result : wrap(result, Interval::of_type(width, is_signed)), is_signed};
}

LoopModel::Reading LoopModel::compute_division(InstId id) {
  const BinaryRef binary(fn_, id);
  const Opcode op = binary.op();
  const bool is_signed = op == Opcode::kSDiv || op == Opcode::kSRem || op == Opcode::kAShr;
  const Formula dividend = number(binary.left(), is_signed);
  if (is_shift(op)) {
    const Number limit = Number{1} << (width_of(id) - 1);
    return {quotient(dividend, power_of_two(read(binary.right()).formula, limit)), is_signed};
  }
  const Formula divisor = number(binary.right(), is_signed);
  if (divisor->range.low < 0 || divisor->range.high == 0) return {};
  if (op == Opcode::kURem && divisor->is_constant()) return {wrap(dividend, {0, divisor->constant - 1})};
  const bool is_exact = binary.has(Flags::kExact);
  const Formula result = is_exact ? quotient(dividend, divisor) : truncated_quotient(dividend, divisor);
  if (op == Opcode::kUDiv || op == Opcode::kSDiv) return {result, is_signed};
  return divisor->is_constant() ? Reading{dividend - result * divisor, is_signed} : Reading{};
}

LoopModel::Reading LoopModel::compute_bitwise(InstId id) {
  const BinaryRef binary(fn_, id);
  const Opcode op = binary.op();
  const uint32_t width = width_of(id);
  if (width == 1) {
    const Formula a = truth(binary.left());
    const Formula b = truth(binary.right());
    if (op == Opcode::kXor) return from_truth(either(both(a, negation(b)), both(negation(a), b)));
    return from_truth(op == Opcode::kAnd ? both(a, b) : either(a, b));
  }
  if (binary.has(Flags::kDisjoint)) return compute_arithmetic(id);
  const bool is_signed = common_sign(fn_.operands(id));
  const Interval type = Interval::of_type(width, is_signed);
  const Formula left = number(binary.left(), is_signed);
  if (const std::optional<int64_t> mask = fn_.constants().signed_value(binary.right())) {
    if (op == Opcode::kXor && mask == -1) return {-left + type.low + type.high, is_signed};
    if (const Formula kept = op == Opcode::kAnd ? masked(left, *mask) : Formula()) return {kept, is_signed};
  }
  const Kind kind = op == Opcode::kAnd ? Kind::kBitAnd : op == Opcode::kOr ? Kind::kBitOr : Kind::kBitXor;
  return {bitwise(kind, left, number(binary.right(), is_signed)), is_signed};
}

LoopModel::Reading LoopModel::compute_cast(InstId id) {
  const UnaryRef cast(fn_, id);
  const uint32_t width = width_of(id);
  const Reading source = read(cast.source());
  if (cast.op() == Opcode::kSExt) return {number(cast.source(), true), true};
  if (width >= width_of(cast.source()))
    return cast.has(Flags::kNonNeg) ? source : Reading{number(cast.source(), false)};
  if (cast.has(source.is_signed ? Flags::kNsw : Flags::kNuw)) return source;
  if (cast.has(Flags::kNuw)) return {number(cast.source(), false)};
  if (cast.has(Flags::kNsw)) return {number(cast.source(), true), true};
  const bool is_signed = width > 1 && copy_.signs().is_signed(id);
  if (Interval::of_type(width, !is_signed).contains(source.formula->range))
    return {source.formula, !is_signed};
  return {wrap(source.formula, Interval::of_type(width, is_signed)), is_signed};
}

LoopModel::Reading LoopModel::compute_address(InstId id) {
  const GepRef gep(fn_, id);
  const TypeTable& types = fn_.types();
  const uint32_t width = width_of(id);
  Formula address = number(gep.base(), false);
  TypeId element = gep.source_element_type();
  for (size_t i = 0; i < gep.indices().size(); ++i) {
    const Value index = gep.indices()[i];
    const Type& outer = types[element];
    if (i > 0 && outer.is_struct()) {
      address = address + outer.numbers[index.small_number()];
      element = outer.members[index.small_number()];
      continue;
    }
    if (i > 0) element = outer.element;
    const uint32_t index_width = width_of(index);
    if ((i > 0 && outer.is_vector()) || !types[element].has_fixed_size() || index_width == 0 ||
        index_width > width)
      return {};
    // With both flags the index is not negative, and so has one value in both readings.
    const bool is_either = gep.has(Flags::kNusw | Flags::kNuw) && types[element].alloc_size() != 0;
    const bool is_signed =
        is_either || (index_width == width && !gep.has(Flags::kNusw)) ? read(index).is_signed : true;
    address = address + number(index, is_signed) * types[element].alloc_size();
  }
  return {gep.has(Flags::kNusw) ? address : wrap(address, Interval::of_type(width, false))};
}

LoopModel::Reading LoopModel::compute_intrinsic(InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn_, id);
  const std::span<const Value> arguments = fn_.operands(id).subspan(argument_position(0));
  const auto argument = [&](size_t index, bool is_signed) { return number(arguments[index], is_signed); };
  const Interval unsigned_range = Interval::of_type(width_of(id), false);
  using enum Intrinsic;
  switch (intrinsic) {
    case kSMax: return {maximum(argument(0, true), argument(1, true)), true};
    case kSMin: return {minimum(argument(0, true), argument(1, true)), true};
    case kUMax: return {maximum(argument(0, false), argument(1, false))};
    case kUMin: return {minimum(argument(0, false), argument(1, false))};
    case kAbs: return {maximum(maximum(argument(0, true), -argument(0, true)), 0)};
    case kUSubSat: return {maximum(argument(0, false) - argument(1, false), 0)};
    case kUAddSat:
      return {minimum(argument(0, false) + argument(1, false), pool_.number(unsigned_range.high))};
    case kCtPop: return {population_count(argument(0, false))};
    case kCtlz: return {-digits(argument(0, false), 2) + width_of(id)};
    case kExpect:
    case kExpectWithProbability:
    case kThreadLocalAddress: return read(arguments[0]);
    default: return {};
  }
}

LoopModel::Reading LoopModel::compute_member(Value aggregate, Value index, uint32_t width) {
  aggregate = look_through(aggregate);
  if (const std::optional<InsertValueRef> insertion = as<InsertValueRef>(fn_, aggregate)) {
    if (insertion->path()[0] == index) return read(insertion->member());
    return within_budget([&] { return compute_member(insertion->aggregate(), index, width); });
  }
  if (aggregate.is_constant()) {
    const Value member = fn_.constants().element(aggregate, index.small_number());
    return member ? read(member) : Reading{};
  }
  if (const Intrinsic intrinsic = intrinsic_of(fn_, aggregate); is_with_overflow(intrinsic)) {
    const IntrinsicRef call(fn_, aggregate);
    if (width_of(call.argument(0)) == 0) return {};
    using enum Intrinsic;
    const bool is_signed =
        intrinsic == kSAddWithOverflow || intrinsic == kSSubWithOverflow || intrinsic == kSMulWithOverflow;
    const Formula a = number(call.argument(0), is_signed);
    const Formula b = number(call.argument(1), is_signed);
    const Formula exact = intrinsic <= kUAddWithOverflow   ? a + b
                          : intrinsic <= kUSubWithOverflow ? a - b
                                                           : a * b;
    const Interval type = Interval::of_type(width_of(call.argument(0)), is_signed);
    return index.small_number() == 0 ? Reading{wrap(exact, type), is_signed}
                                     : from_truth(negation(is_within(exact, type)));
  }
  const BlockId block = fn_.block_of(aggregate);
  if (fn_.op_of(aggregate) != Opcode::kPhi || loops_.is_header(block) || copy_.is_tangled(block)) return {};
  SmallVector<Formula> incoming;
  std::optional<bool> is_signed;
  for (const Value operand : fn_.operands(aggregate.inst())) {
    const Reading member = within_budget([&] { return compute_member(operand, index, width); });
    if (!member.formula) return {};
    is_signed = is_signed.value_or(member.is_signed);
    incoming.push_back(converted(member, width, *is_signed));
  }
  return {merged(block, incoming), is_signed.value_or(false)};
}

Formula LoopModel::compare(InstId id) {
  const CompareRef test(fn_, id);
  const Predicate predicate = test.predicate();
  const bool is_either = is_equality(predicate) || test.has(Flags::kSameSign);
  const bool by_sign = is_either ? common_sign(fn_.operands(id)) : is_signed(predicate);
  const Formula difference = number(test.left(), by_sign) - number(test.right(), by_sign);
  using enum Predicate;
  switch (is_signed(predicate) ? with_other_signedness(predicate) : predicate) {
    case kEq: return is_zero(difference);
    case kNe: return is_not_zero(difference);
    case kUgt: return is_positive(difference);
    case kUge: return is_not_negative(difference);
    case kUlt: return is_positive(-difference);
    default: return is_not_negative(-difference);
  }
}

}  // namespace theriac::iterations
