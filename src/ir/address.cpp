#include "ir/address.h"

namespace theriac {

std::optional<int64_t> constant_offset(const Function& fn, InstId gep) {
  const TypeTable& types = fn.types();
  const std::span<const Value> indices = fn.operands(gep).subspan(1);
  const uint32_t width = types.index_width(fn[gep].type);
  if (!types.is_pointer(fn[gep].type) || width > 64) return std::nullopt;
  TypeId type = fn[gep].source_element_type();
  int64_t total = 0;
  for (size_t i = 0; i < indices.size(); ++i) {
    const std::optional<int64_t> index = fn.constants().signed_value(indices[i]);
    if (!index || !types[type].has_fixed_size()) return std::nullopt;
    int64_t step = 0;
    if (i > 0 && types[type].is_struct()) {
      step = static_cast<int64_t>(types.offset_of(type, static_cast<uint64_t>(*index)));
      type = types[type].members[static_cast<size_t>(*index)];
    } else {
      if (i > 0 && !types[type].is_array()) return std::nullopt;
      if (i > 0) type = types[type].element;
      if (__builtin_mul_overflow(*index, types[type].alloc_size(), &step)) return std::nullopt;
    }
    if (__builtin_add_overflow(total, step, &total)) return std::nullopt;
  }
  if (sign_extend(static_cast<uint64_t>(total), width) != total) return std::nullopt;
  return total;
}

std::optional<uint64_t> allocated_size(const Function& fn, InstId alloca) {
  const Type& type = fn.types()[fn[alloca].allocation().type];
  const std::optional<uint64_t> count = fn.constants().unsigned_value(fn.operand(alloca, 0));
  uint64_t size = 0;
  if (!count || !type.has_fixed_size() || __builtin_mul_overflow(*count, type.alloc_size(), &size))
    return std::nullopt;
  return size;
}

}  // namespace theriac
