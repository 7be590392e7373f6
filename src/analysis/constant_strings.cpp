#include "analysis/constant_strings.h"

#include "semantics/fold_address.h"

namespace theriac {

std::optional<std::string_view> constant_bytes(const Module& module, Value pointer) {
  if (!pointer.is_constant()) return std::nullopt;
  const ConstantAddress address = split_address(module, pointer);
  if (!address.base.is_global() || !module[address.base.global()].is_constant ||
      !module.has_definitive_initializer(address.base.global()))
    return std::nullopt;
  const Value contents = module[address.base.global()].initializer;
  const Type& type = module.types[module.type_of_constant(contents)];
  if (!type.is_array() || type.element != kI8 || static_cast<uint64_t>(address.offset) >= type.count)
    return std::nullopt;
  if (module.constants.is_zero(contents)) return std::string_view("\0", 1);
  if (module.constants.kind(contents) != ConstantKind::kBytes) return std::nullopt;
  return module.constants[contents].bytes.substr(static_cast<size_t>(address.offset));
}

std::optional<std::string_view> constant_string(const Module& module, Value pointer) {
  const std::optional<std::string_view> bytes = constant_bytes(module, pointer);
  return bytes && bytes->find('\0') != bytes->npos ? std::optional(bytes->substr(0, bytes->find('\0')))
                                                   : std::nullopt;
}

}  // namespace theriac
