#include "ir/constant.h"

#include <string>

namespace theriac {

Value ConstantPool::intern(const Constant& constant) {
  uint64_t hash = hash_words(constant.kind, constant.op, constant.type.index(), constant.extra);
  if (!constant.operands.empty()) hash = hash_mix(hash, hash_span(constant.operands));
  if (!constant.bytes.empty()) hash = hash_mix(hash, hash_bytes(constant.bytes));
  const auto matches = [&](const Constant& other) {
    return constant.kind == other.kind && constant.op == other.op && constant.flags == other.flags &&
           constant.type == other.type && constant.extra == other.extra && constant.bytes == other.bytes &&
           std::ranges::equal(constant.operands, other.operands);
  };
  return constants_.intern(hash, matches, [&] {
    Constant copy = constant;
    copy.operands = arena_.copy(constant.operands);
    copy.bytes = arena_.copy(constant.bytes);
    copy.mentions_global =
        std::ranges::any_of(copy.operands, [&](Value value) { return mentions_global(value); });
    return copy;
  });
}

Value ConstantPool::intern_words(ConstantKind kind, TypeId type, const WideInt& bits) {
  const std::span<const uint64_t> words = bits.words();
  return intern({.kind = kind,
                 .type = type,
                 .bytes = {reinterpret_cast<const char*>(words.data()), words.size_bytes()}});
}

WideInt ConstantPool::bit_pattern(const Constant& constant) const {
  // The arena aligns everything for words.
  const auto* words = reinterpret_cast<const uint64_t*>(constant.bytes.data());
  const auto width = static_cast<uint32_t>(types_[constant.type].bits);
  return width <= 64 ? WideInt(width, words[0])
                     : WideInt::from_words(width, {words, constant.bytes.size() / 8});
}

Value ConstantPool::integer(const WideInt& number) {
  if (number.fits_signed64() && Value::fits_small(number.width(), number.signed_value())) {
    return Value::small(number.width(), number.signed_value());
  }
  return intern_words(ConstantKind::kInteger, types_.integer(number.width()), number);
}

Value ConstantPool::integer(TypeId type, int64_t number) {
  return integer(type, WideInt::from_signed(types_.integer_width(types_.scalar(type)), number));
}

Value ConstantPool::floating(TypeId type, const WideInt& bits) {
  return splat(type, intern_words(ConstantKind::kFloat, types_.scalar(type), bits));
}

Value ConstantPool::from_bits(TypeId type, const WideInt& bits) {
  const TypeId lane = types_.scalar(type);
  if (types_[lane].is_byte()) return splat(type, intern_words(ConstantKind::kByte, lane, bits));
  return types_[lane].is_float() ? floating(type, bits) : integer(type, bits);
}

Value ConstantPool::zero(TypeId type) {
  const Type& info = types_[type];
  if (info.is_integer()) return integer(type, 0);
  if (info.is_float() || info.is_byte()) return from_bits(type, WideInt(static_cast<uint32_t>(info.bits), 0));
  if (info.is_vector()) return splat(type, zero(info.element));
  return intern({.kind = ConstantKind::kZero, .type = type});
}

Value ConstantPool::splat(TypeId type, Value element) {
  if (types_.scalar(type) == type) return element;
  if (is_poison(element)) return poison(type);
  if (is_undef(element)) return undef(type);
  return intern({.kind = ConstantKind::kSplat, .type = type, .operands = {&element, 1}});
}

Value ConstantPool::aggregate(TypeId type, std::span<const Value> elements) {
  const Type& info = types_[type];
  const auto all = [&](auto test) { return std::ranges::all_of(elements, test); };
  if (all([&](Value value) { return is_zero(value); })) return zero(type);
  if (all([&](Value value) { return is_poison(value); })) return poison(type);
  if (all([&](Value value) { return is_undef(value); })) return undef(type);
  if (info.is_vector() && all([&](Value value) { return value == elements[0]; }))
    return splat(type, elements[0]);
  if (info.is_array() && info.element == kI8 && all([](Value value) { return value.is_small(); })) {
    std::string data;
    for (const Value element : elements) data.push_back(static_cast<char>(element.small_number()));
    return bytes(data);
  }
  return intern({.kind = ConstantKind::kAggregate, .type = type, .operands = elements});
}

Value ConstantPool::bytes(std::string_view data) {
  const TypeId type = types_.array(kI8, data.size());
  if (data.find_first_not_of('\0') == std::string_view::npos) return zero(type);
  return intern({.kind = ConstantKind::kBytes, .type = type, .bytes = data});
}

Value ConstantPool::expression(Opcode op, Flags flags, TypeId type, uint32_t extra,
                               std::span<const Value> operands) {
  return intern({.kind = ConstantKind::kExpression,
                 .op = op,
                 .flags = flags,
                 .type = type,
                 .extra = extra,
                 .operands = operands});
}

Value ConstantPool::metadata(MetadataId node) {
  return intern({.kind = ConstantKind::kMetadata, .type = kMetadataType, .extra = node.index()});
}

Value ConstantPool::with_operands(Value pooled, std::span<const Value> operands) {
  Constant constant = (*this)[pooled];
  if (constant.kind == ConstantKind::kAggregate) return aggregate(constant.type, operands);
  if (constant.kind == ConstantKind::kSplat) return splat(constant.type, operands[0]);
  constant.operands = operands;
  return intern(constant);
}

bool ConstantPool::is_zero(Value value) const {
  if (value.is_small()) return value.small_number() == 0;
  switch (kind(value)) {
    case ConstantKind::kZero: return true;
    case ConstantKind::kSplat: return is_zero(unsplat(value));
    case ConstantKind::kInteger:
    case ConstantKind::kByte:
    case ConstantKind::kFloat: return (*this)[value].bytes.find_first_not_of('\0') == std::string_view::npos;
    default: return false;
  }
}

std::optional<int64_t> ConstantPool::pooled_signed_value(Value value) const {
  const std::optional<WideInt> number = integer_value(value);
  if (!number || !number->fits_signed64()) return std::nullopt;
  return number->signed_value();
}

std::optional<uint64_t> ConstantPool::unsigned_value(Value value) const {
  const std::optional<WideInt> number = integer_value(value);
  if (!number || !number->fits_unsigned64()) return std::nullopt;
  return number->low_word();
}

std::optional<WideInt> ConstantPool::float_bits(Value value) const {
  if (kind(value) != ConstantKind::kFloat) return std::nullopt;
  return bit_pattern((*this)[value]);
}

std::optional<WideInt> ConstantPool::bits_of(Value value) const {
  if (kind(value) == ConstantKind::kFloat || kind(value) == ConstantKind::kByte)
    return bit_pattern((*this)[value]);
  return integer_value(value);
}

Value ConstantPool::element(Value aggregate, uint64_t index) {
  if (!aggregate.is_pooled()) return {};
  const Constant& constant = (*this)[aggregate];
  const Type& type = types_[constant.type];
  if (!(type.is_aggregate() || type.is_vector()) || index >= type.element_count()) return {};
  switch (constant.kind) {
    case ConstantKind::kZero: return zero(type.element_at(index));
    case ConstantKind::kUndef: return undef(type.element_at(index));
    case ConstantKind::kPoison: return poison(type.element_at(index));
    case ConstantKind::kSplat: return constant.operands[0];
    case ConstantKind::kAggregate: return constant.operands[index];
    case ConstantKind::kBytes: return Value::small(8, static_cast<int8_t>(constant.bytes[index]));
    default: return {};
  }
}

}  // namespace theriac
