// Reading constants as memory. Padding, undef and poison among other bytes are read as zeros.
#include <algorithm>
#include <array>

#include "base/small_vector.h"
#include "semantics/fold.h"
#include "semantics/fold_address.h"

namespace theriac {
namespace {

constexpr uint64_t kMaxReadBytes = 256;

// Whether the elements lie at byte offsets. Those of a vector are packed.
bool has_addressable_elements(const TypeTable& types, const Type& type) {
  return type.is_aggregate() ||
         (type.is_fixed_vector() && types[type.element].bits == 8 * types[type.element].alloc_size());
}

uint64_t element_offset(const TypeTable& types, const Type& type, uint64_t index) {
  return type.is_struct() ? type.numbers[index] : index * types[type.element].alloc_size();
}

// The last element that starts at or before the offset, which lies inside the type.
uint64_t element_at_offset(const TypeTable& types, const Type& type, uint64_t offset) {
  if (!type.is_struct()) return offset / types[type.element].alloc_size();
  return std::ranges::upper_bound(type.numbers.first(type.members.size()), offset) - type.numbers.begin() - 1;
}

// Nothing for a byte of an address.
std::optional<uint8_t> read_byte(Module& module, Value value, uint64_t offset) {
  ConstantPool& constants = module.constants;
  const Type& type = module.types[module.type_of_constant(value)];
  if (offset >= type.store_size() || constants.is_zero(value) || constants.is_undef_or_poison(value))
    return 0;
  if (has_addressable_elements(module.types, type)) {
    const uint64_t index = element_at_offset(module.types, type, offset);
    const Value element = constants.element(value, index);
    return element ? read_byte(module, element, offset - element_offset(module.types, type, index))
                   : std::nullopt;
  }
  const std::optional<WideInt> bits = constants.bits_of(value);
  if (!bits || type.bits % 8 != 0 || (type.is_float() && type.format == FloatFormat::kPpcDoubleDouble))
    return std::nullopt;
  const uint64_t position = module.layout().big_endian() ? type.store_size() - 1 - offset : offset;
  return static_cast<uint8_t>(bits->words()[position / 8] >> (position % 8 * 8));
}

Value read_scalar(Module& module, Value value, uint64_t offset, TypeId type) {
  const Type& info = module.types[type];
  if (info.bits % 8 != 0 && !info.is_integer()) return {};
  const uint64_t size = info.store_size();
  std::array<uint64_t, kMaxReadBytes / 8> words{};
  for (uint64_t i = 0; i < size; ++i) {
    const std::optional<uint8_t> byte = read_byte(module, value, offset + i);
    if (!byte) return {};
    const uint64_t position = module.layout().big_endian() ? size - 1 - i : i;
    words[position / 8] |= uint64_t{*byte} << (position % 8 * 8);
  }
  const Value number = module.constants.integer(WideInt::from_words(info.bits, words));
  if (info.is_integer()) return number;
  if (info.is_pointer()) return module.constants.is_zero(number) ? module.constants.zero(type) : Value{};
  return fold(module, Opcode::kBitCast, Flags::kNone, type, 0, {&number, 1});
}

}  // namespace

Value read_constant(Module& module, Value aggregate, uint64_t offset, TypeId type) {
  ConstantPool& constants = module.constants;
  const TypeTable& types = module.types;
  const Type& wanted = types[type];
  if (offset == 0 && module.type_of_constant(aggregate) == type) return aggregate;
  const Type& have = types[module.type_of_constant(aggregate)];
  if (!wanted.has_fixed_size() || !have.has_fixed_size() || wanted.kind == TypeKind::kTarget ||
      wanted.kind == TypeKind::kX86Amx)
    return {};
  const uint64_t size = wanted.store_size();
  if (size == 0 || offset > have.store_size() || size > have.store_size() - offset) return {};
  if (constants.is_zero(aggregate)) return constants.zero(type);
  // The bits that fill up the last byte are zeros.
  if (constants.is_undef_or_poison(aggregate))
    return have.bits % 8 == 0 ? constants.undef(type) : constants.zero(type);

  if (has_addressable_elements(types, have)) {
    const uint64_t index = element_at_offset(types, have, offset);
    const uint64_t inner_offset = offset - element_offset(types, have, index);
    if (inner_offset + size <= types[have.element_at(index)].store_size()) {
      const Value element = constants.element(aggregate, index);
      return element ? read_constant(module, element, inner_offset, type) : Value{};
    }
  }
  if (have.is_pointer() && wanted.is_integer() && have.bits == wanted.bits) {
    return fold_address_cast(module, Opcode::kPtrToInt, type, aggregate);
  }
  if (have.is_byte() && wanted.is_pointer() && have.bits == wanted.bits)
    return fold(module, Opcode::kBitCast, Flags::kNone, type, 0, {&aggregate, 1});
  if (size > kMaxReadBytes) return {};
  if (!has_addressable_elements(types, wanted)) return read_scalar(module, aggregate, offset, type);
  if (wanted.element_count() > kMaxReadBytes) return {};
  SmallVector<Value> elements;
  for (uint64_t i = 0; i < wanted.element_count(); ++i) {
    elements.push_back(
        read_constant(module, aggregate, offset + element_offset(types, wanted, i), wanted.element_at(i)));
    if (!elements.back()) return {};
  }
  return constants.aggregate(type, elements);
}

Value fold_load(Module& module, TypeId type, Value address) {
  if (!address.is_constant()) return {};
  const ConstantAddress place = split_address(module, address);
  if (!place.base.is_global()) return {};
  const GlobalId id = place.base.global();
  if (!module[id].is_variable() || !module[id].is_constant || !module.has_definitive_initializer(id))
    return {};
  return read_constant(module, module[id].initializer, static_cast<uint64_t>(place.offset), type);
}

}  // namespace theriac
