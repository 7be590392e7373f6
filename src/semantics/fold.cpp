#include "semantics/fold.h"

#include <algorithm>
#include <array>

#include "base/small_vector.h"
#include "semantics/evaluate.h"
#include "semantics/fold_address.h"

namespace theriac {
namespace {

using semantics::ConcreteLane;
using semantics::LaneType;

// Folding builds every element, so it leaves longer vectors and arrays alone.
constexpr uint64_t kMaxElements = 1024;
// Lane-wise operations have at most this many operands.
constexpr size_t kMaxArity = 3;

// Whether any result is possible once an operand is undef.
bool passes_undef(const semantics::Operation& op) {
  using enum Opcode;
  if (op.op == kICmp) return is_equality(op.predicate);
  return op.op == kAdd || op.op == kSub || op.op == kXor || op.op == kTrunc || op.op == kBitCast ||
         op.op == kFNeg;
}

class Folder {
 public:
  explicit Folder(Module& module) : module_(module), types_(module.types), constants_(module.constants) {}

  Value instruction(const Operation& op, std::span<const Value> in) {
    switch (op.op) {
      case Opcode::kGetElementPtr: return fold_gep(module_, op.flags, op.type, TypeId(op.extra), in);
      case Opcode::kExtractElement: return extract_element(op.type, in[0], in[1]);
      case Opcode::kInsertElement: return insert_element(op.type, in[0], in[1], in[2]);
      case Opcode::kShuffleVector: return shuffle(op.type, in);
      case Opcode::kExtractValue: return extract_value(in[0], in.subspan(1));
      case Opcode::kInsertValue: return insert_value(in[0], in[1], in.subspan(2));
      case Opcode::kFreeze: return freeze(in[0]);
      case Opcode::kBitCast: return bit_cast(op.type, in[0]);
      case Opcode::kSelect:
        if (type_of(in[0]) == kI1) return select(op.type, in);
        break;
      default: break;
    }
    return lanes({.op = op.op, .flags = op.flags, .predicate = Predicate(op.extra)}, op.type, in);
  }

  Value intrinsic(Intrinsic id, Flags flags, TypeId type, std::span<const Value> in) {
    semantics::Operation op{.op = Opcode::kCall, .intrinsic = id, .flags = flags};
    if (is_with_overflow(id)) {
      std::array<Value, 2> halves;
      for (op.field = 0; op.field < 2; ++op.field) {
        halves[op.field] = lanes(op, types_[type].members[op.field], in);
        if (!halves[op.field]) return {};
      }
      return constants_.aggregate(type, halves);
    }
    if (id >= Intrinsic::kReduceAdd && id <= Intrinsic::kReduceUMin) return reduce(id, type, in[0]);
    if (id == Intrinsic::kExpect || id == Intrinsic::kExpectWithProbability) return in[0];
    if (id == Intrinsic::kIsConstant) return constants_.mentions_global(in[0]) ? Value{} : kTrue;
    return semantics::is_lane_wise(Opcode::kCall, id) ? lanes(op, type, in) : Value{};
  }

 private:
  TypeId type_of(Value value) const { return module_.type_of_constant(value); }

  // The aggregate or fixed vector whose elements `make` gives.
  template <typename Make>
  Value build(TypeId type, Make make) {
    const Type& info = types_[type];
    if (info.scalable || info.element_count() > kMaxElements) return {};
    SmallVector<Value> elements;
    for (uint64_t i = 0; i < info.element_count(); ++i) {
      elements.push_back(make(i));
      if (!elements.back()) return {};
    }
    return constants_.aggregate(type, elements);
  }

  Value lanes(const semantics::Operation& op, TypeId type, std::span<const Value> in) {
    const TypeId element = types_.scalar(type);
    if (element == type) return lane(op, type, in);
    const auto lane_at = [&](uint64_t index) {
      std::array<Value, kMaxArity> operands;
      for (size_t i = 0; i < in.size(); ++i) {
        operands[i] = types_[type_of(in[i])].is_vector() ? constants_.element(in[i], index) : in[i];
        if (!operands[i]) return Value{};
      }
      return lane(op, element, {operands.data(), in.size()});
    };
    if (std::ranges::any_of(in, [&](Value v) { return constants_.kind(v) == ConstantKind::kAggregate; })) {
      return build(type, lane_at);
    }
    const Value first = lane_at(0);
    return first ? constants_.splat(type, first) : Value{};
  }

  Value lane(semantics::Operation op, TypeId type, std::span<const Value> in) {
    if (op.op == Opcode::kSelect) return select(type, in);
    const bool has_poison = std::ranges::any_of(in, [&](Value v) { return constants_.is_poison(v); });
    if (has_poison && !is_integer_division(op.op)) return constants_.poison(type);
    const bool has_undef = std::ranges::any_of(in, [&](Value v) { return constants_.is_undef(v); });
    if (has_undef && passes_undef(op)) return constants_.undef(type);

    op.operand = *semantics::lane_type(types_, type_of(in[0]));
    op.result = *semantics::lane_type(types_, type);
    if (op.operand.kind == LaneType::Kind::kPointer || op.result.kind == LaneType::Kind::kPointer) {
      if (op.op != Opcode::kICmp) return fold_address_cast(module_, op.op, type, in[0]);
      return has_undef ? Value{} : fold_address_compare(module_, op.predicate, in[0], in[1]);
    }
    if (op.result.is_float() && op.result.format == FloatFormat::kPpcDoubleDouble) return {};
    if (op.intrinsic == Intrinsic::kIsFPClass && op.operand.format == FloatFormat::kX87) return {};

    std::array<ConcreteLane, kMaxArity> operands{};
    for (size_t i = 0; i < in.size(); ++i) {
      std::optional<WideInt> bits = computable_bits(in[i]);
      if (!bits)
        return op.op == Opcode::kSub ? fold_address_difference(module_, type, in[0], in[1]) : Value{};
      operands[i] = {std::move(*bits), constants_.is_poison(in[i])};
    }
    return evaluate(op, type, {operands.data(), in.size()});
  }

  Value evaluate(const semantics::Operation& op, TypeId type, std::span<const ConcreteLane> in) {
    const semantics::ConcreteOutcome outcome = semantics::evaluate(op, in);
    if (outcome.ub) return {};
    return outcome.poison ? constants_.poison(type) : constants_.from_bits(type, outcome.bits);
  }

  // Undef and poison give zero.
  std::optional<WideInt> bits_of(Value scalar) const {
    if (constants_.is_undef_or_poison(scalar)) return WideInt(types_[type_of(scalar)].bits, 0);
    return constants_.bits_of(scalar);
  }

  // A function may be compiled to read subnormal inputs as zero.
  std::optional<WideInt> computable_bits(Value scalar) const {
    std::optional<WideInt> bits = bits_of(scalar);
    const Type& type = types_[type_of(scalar)];
    if (!bits || !type.is_float()) return bits;
    const Float real(type.format, *bits);
    return real.is_computable() && !real.is_subnormal() ? bits : std::nullopt;
  }

  Value select(TypeId type, std::span<const Value> in) {
    if (constants_.is_poison(in[0])) return constants_.poison(type);
    if (in[0] == kTrue || in[1] == in[2]) return in[1];
    return in[0] == kFalse || constants_.is_undef(in[0]) ? in[2] : Value{};
  }

  Value freeze(Value value) {
    switch (constants_.kind(value)) {
      case ConstantKind::kUndef:
      case ConstantKind::kPoison:
        return types_[type_of(value)].kind == TypeKind::kTarget ? Value{} : constants_.zero(type_of(value));
      case ConstantKind::kAggregate:
        return build(type_of(value), [&](uint64_t i) { return freeze(constants_.element(value, i)); });
      case ConstantKind::kSplat: return freeze(constants_.unsplat(value)) ? value : Value{};
      case ConstantKind::kExpression: return {};
      default: return value;
    }
  }

  // Poison and undef lanes become zeros.
  Value bit_cast(TypeId type, Value value) {
    const TypeId from = type_of(value);
    if (from == type) return value;
    if (constants_.is_poison(value)) return constants_.poison(type);
    if (constants_.is_undef(value)) return constants_.undef(type);
    if (types_.has_byte_lanes(from) && constants_.kind(value) == ConstantKind::kExpression) {
      const Constant& inner = constants_[value];
      if (inner.op == Opcode::kBitCast && type_of(inner.operands[0]) == type) return inner.operands[0];
    }
    if (constants_.is_zero(value) && (type == kPtr || from == kPtr)) return constants_.zero(type);
    const Type& source = types_[from];
    const Type& source_lane = types_[types_.scalar(from)];
    const Type& target_lane = types_[types_.scalar(type)];
    for (const Type* lane : {&source_lane, &target_lane}) {
      const bool is_plain_float = lane->is_float() && lane->format != FloatFormat::kPpcDoubleDouble;
      if (!lane->is_integer() && !lane->is_byte() && !is_plain_float) return {};
    }
    if (constants_.is_zero(value)) return constants_.zero(type);
    if (source.scalable || source.count > kMaxElements) return {};

    const auto width = static_cast<uint32_t>(source.bits);
    const auto position = [&](const Type& lane, uint64_t i) {
      return static_cast<uint32_t>(module_.layout().big_endian() ? width - (i + 1) * lane.bits
                                                                 : i * lane.bits);
    };
    WideInt all(width, 0);
    for (uint64_t i = 0; i < width / source_lane.bits; ++i) {
      const Value element = source.is_vector() ? constants_.element(value, i) : value;
      const std::optional<WideInt> bits = element ? bits_of(element) : std::nullopt;
      if (!bits) return {};
      all = all | bits->zext(width).shl(position(source_lane, i));
    }
    if (!types_[type].is_vector()) return constants_.from_bits(type, all);
    return build(type, [&](uint64_t i) {
      return constants_.from_bits(types_.scalar(type),
                                  all.lshr(position(target_lane, i)).trunc(target_lane.bits));
    });
  }

  Value extract_element(TypeId type, Value vector, Value index) {
    if (constants_.is_poison(index)) return constants_.poison(type);
    const std::optional<uint64_t> position = constants_.unsigned_value(index);
    const Type& info = types_[type_of(vector)];
    if (!position) return {};
    return *position >= info.count && !info.scalable ? constants_.poison(type)
                                                     : constants_.element(vector, *position);
  }

  Value with_element(Value aggregate, uint64_t position, Value element) {
    return build(type_of(aggregate),
                 [&](uint64_t i) { return i == position ? element : constants_.element(aggregate, i); });
  }

  Value insert_element(TypeId type, Value vector, Value element, Value index) {
    if (constants_.is_poison(index)) return constants_.poison(type);
    const std::optional<uint64_t> position = constants_.unsigned_value(index);
    if (!position || types_[type].scalable) return {};
    return *position >= types_[type].count ? constants_.poison(type)
                                           : with_element(vector, *position, element);
  }

  Value shuffle(TypeId type, std::span<const Value> in) {
    const uint64_t count = types_[type_of(in[0])].count;
    return build(type, [&](uint64_t i) {
      const std::optional<uint64_t> index = constants_.unsigned_value(constants_.element(in[2], i));
      return index ? constants_.element(in[*index / count], *index % count)
                   : constants_.poison(types_.scalar(type));
    });
  }

  Value extract_value(Value aggregate, std::span<const Value> indices) {
    for (const Value index : indices)
      aggregate = constants_.element(aggregate, *constants_.unsigned_value(index));
    return aggregate;
  }

  Value insert_value(Value aggregate, Value element, std::span<const Value> indices) {
    if (indices.empty()) return element;
    const uint64_t position = *constants_.unsigned_value(indices[0]);
    const Value inner = constants_.element(aggregate, position);
    const Value changed = inner ? insert_value(inner, element, indices.subspan(1)) : Value{};
    return changed ? with_element(aggregate, position, changed) : Value{};
  }

  Value reduce(Intrinsic id, TypeId type, Value vector) {
    const Type& info = types_[type_of(vector)];
    if (info.scalable || info.count > kMaxElements) return {};
    Value result = constants_.element(vector, 0);
    for (uint64_t i = 1; result && i < info.count; ++i) {
      result = lane(semantics::reduction_step(id), type, std::array{result, constants_.element(vector, i)});
    }
    return result;
  }

  Module& module_;
  TypeTable& types_;
  ConstantPool& constants_;
};

// Most folds are of small integers, which need no look at the tables of the module.
Value fold_small(Module& module, Opcode op, Flags flags, TypeId type, uint32_t extra,
                 std::span<const Value> in) {
  semantics::ConcreteDomain domain;
  const auto lane = [](Value v) {
    return ConcreteLane{WideInt::from_signed(v.small_width(), v.small_number()), false};
  };
  const ConcreteLane a = lane(in.front());
  const ConcreteLane b = lane(in.back());
  const semantics::Operation operation{
      .op = op, .flags = flags, .predicate = Predicate(extra), .result = LaneType::integer(type.index())};
  if (is_integer_division(op) && division_traps(domain, op, a, b)) return {};
  const ConcreteLane result = op == Opcode::kICmp ? icmp(domain, operation, a.bits, b.bits)
                              : is_cast(op)       ? integer_cast(domain, operation, a.bits)
                                                  : ConcreteLane{wrapping(domain, op, a.bits, b.bits),
                                                                 violates(domain, op, flags, a.bits, b.bits)};
  return result.poison ? module.constants.poison(type) : module.constants.integer(result.bits);
}

bool are_constants(std::span<const Value> values) { return std::ranges::all_of(values, &Value::is_constant); }

}  // namespace

Value fold(Module& module, Opcode op, Flags flags, TypeId type, uint32_t extra,
           std::span<const Value> operands) {
  if (!is_pure(op) || !are_constants(operands)) return {};
  const bool is_integer =
      is_integer_binary(op) || op == Opcode::kICmp || (op >= Opcode::kTrunc && op <= Opcode::kSExt);
  if (is_integer && operands.front().is_small() && operands.back().is_small() &&
      type.index() <= kMaxDirectWidth) {
    return fold_small(module, op, flags, type, extra, operands);
  }
  return Folder(module).instruction({op, type, flags, extra}, operands);
}

Value fold_intrinsic(Module& module, Intrinsic intrinsic, Flags flags, TypeId type,
                     std::span<const Value> arguments) {
  return are_constants(arguments) ? Folder(module).intrinsic(intrinsic, flags, type, arguments) : Value{};
}

}  // namespace theriac
