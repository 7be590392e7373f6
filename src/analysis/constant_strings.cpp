#include "analysis/constant_strings.h"

#include <algorithm>

#include "semantics/fold_address.h"

namespace theriac {

std::optional<std::string_view> constant_bytes(const Module& module, Value pointer) {
  if (!pointer.is_constant()) return std::nullopt;
  const ConstantAddress address = split_address(module, pointer);
  if (!address.base.is_global() || !module[address.base.global()].is_constant ||
      !module.has_definitive_initializer(address.base.global()))
    return std::nullopt;
  Value contents = module[address.base.global()].initializer;
  auto offset = static_cast<uint64_t>(address.offset);
  // The array may be a row of a table, or a member of a struct.
  while (module.constants.kind(contents) == ConstantKind::kAggregate) {
    const TypeId outer = module.type_of_constant(contents);
    const Type& type = module.types[outer];
    if (!type.is_aggregate() || offset >= type.store_size()) return std::nullopt;
    const uint64_t index = type.is_array()
                               ? offset / module.types[type.element].alloc_size()
                               : std::ranges::upper_bound(type.numbers.first(type.members.size()), offset) -
                                     type.numbers.begin() - 1;
    offset -= module.types.offset_of(outer, index);
    contents = module.constants[contents].operands[index];
  }
  const Type& type = module.types[module.type_of_constant(contents)];
  if (!type.is_array() || offset >= type.store_size()) return std::nullopt;
  if (module.constants.is_zero(contents)) return std::string_view("\0", 1);
  if (module.constants.kind(contents) != ConstantKind::kBytes) return std::nullopt;
  return module.constants[contents].bytes.substr(offset);
}

std::optional<std::string_view> constant_string(const Module& module, Value pointer) {
  const std::optional<std::string_view> bytes = constant_bytes(module, pointer);
  return bytes && bytes->find('\0') != bytes->npos ? std::optional(bytes->substr(0, bytes->find('\0')))
                                                   : std::nullopt;
}

}  // namespace theriac
