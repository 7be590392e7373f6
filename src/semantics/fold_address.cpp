#include "semantics/fold_address.h"

#include <algorithm>
#include <array>

#include "semantics/evaluate.h"

namespace theriac {
namespace {

const Constant* as_expression(const Module& module, Opcode op, Value value) {
  if (module.constants.kind(value) != ConstantKind::kExpression) return nullptr;
  const Constant& constant = module.constants[value];
  return constant.op == op ? &constant : nullptr;
}

// Wraps at 64 bits. Nothing for vectors, scalable types and indices that are not numbers.
std::optional<uint64_t> gep_offset(const Module& module, TypeId source, std::span<const Value> operands) {
  const TypeId pointer = module.type_of_constant(operands[0]);
  if (!module.types.is_pointer(pointer) || module.types.index_width(pointer) > 64) return std::nullopt;
  uint64_t offset = 0;
  for (size_t i = 1; i < operands.size(); ++i) {
    const std::optional<WideInt> number = module.constants.integer_value(operands[i]);
    if (!number || !module.types[source].has_fixed_size()) return std::nullopt;
    const uint64_t index = number->sext(64).low_word();
    const Type& outer = module.types[source];
    if (i > 1 && outer.is_vector()) return std::nullopt;
    offset += i == 1 ? index * outer.alloc_size() : module.types.offset_of(source, index);
    if (i > 1) source = outer.element_at(index);
  }
  return offset;
}

// Two steps keep `nusw` in one only if both stay inside an object, whose size cannot overflow.
Flags flags_of_sum(Flags a, Flags b) { return has(a & b, Flags::kInBounds) ? a & b : a & b & Flags::kNuw; }

// Whether the address lies in a function or variable, and not just past its end.
bool is_inside_object(const Module& module, const ConstantAddress& address) {
  if (!address.base.is_global()) return false;
  const Global& global = module[address.base.global()];
  if (global.linkage == Linkage::kExternWeak) return false;
  if (global.is_function()) return address.offset == 0;
  const Type& type = module.types[global.value_type];
  return global.is_variable() && type.has_fixed_size() &&
         static_cast<uint64_t>(address.offset) < type.alloc_size();
}

bool is_never_null(const Module& module, const ConstantAddress& address) {
  if (module.type_of_constant(address.base) != kPtr) return false;
  if (module.constants.kind(address.base) == ConstantKind::kBlockAddress) return address.offset == 0;
  if (!address.base.is_global()) return false;
  const Global& global = module[address.base.global()];
  if (global.linkage == Linkage::kExternWeak || !(global.is_function() || global.is_variable())) return false;
  return has(address.flags, Flags::kInBounds) || is_inside_object(module, address);
}

// Whether no other global can share the address.
bool is_unique(const Module& module, const ConstantAddress& address) {
  return is_inside_object(module, address) && !module.is_interposable(address.base.global()) &&
         module[address.base.global()].unnamed_addr != UnnamedAddr::kGlobal;
}

Value compare_numbers(Predicate predicate, uint32_t width, int64_t a, int64_t b) {
  semantics::ConcreteDomain domain;
  return Value::boolean(
      compare_integers(domain, predicate, WideInt::from_signed(width, a), WideInt::from_signed(width, b)));
}

}  // namespace

ConstantAddress split_address(const Module& module, Value address) {
  ConstantAddress result{address};
  while (const Constant* gep = as_expression(module, Opcode::kGetElementPtr, result.base)) {
    const std::optional<uint64_t> step = gep_offset(module, TypeId(gep->extra), gep->operands);
    if (!step) break;
    result.flags = result.base == address ? gep->flags : flags_of_sum(result.flags, gep->flags);
    result.offset =
        sign_extend(static_cast<uint64_t>(result.offset) + *step, module.types.index_width(gep->type));
    result.base = gep->operands[0];
  }
  return result;
}

Value fold_gep(Module& module, Flags flags, TypeId type, TypeId source, std::span<const Value> operands) {
  ConstantPool& constants = module.constants;
  if (std::ranges::any_of(operands, [&](Value v) { return constants.is_poison(v); }))
    return constants.poison(type);
  if (constants.is_undef(operands[0])) return constants.undef(type);
  const std::optional<uint64_t> step = gep_offset(module, source, operands);
  if (!step) return {};
  const ConstantAddress inner = split_address(module, operands[0]);
  const WideInt offset(module.types.index_width(type), static_cast<uint64_t>(inner.offset) + *step);
  if (offset.is_zero()) return inner.base;
  if (inner.base != operands[0]) flags = flags_of_sum(flags, inner.flags);
  return constants.expression(Opcode::kGetElementPtr, flags, type, kI8.index(),
                              std::array{inner.base, constants.integer(offset)});
}

Value fold_address_compare(const Module& module, Predicate predicate, Value left, Value right) {
  const ConstantAddress a = split_address(module, left);
  const ConstantAddress b = split_address(module, right);
  if (a.base == b.base) {
    const bool is_ordered =
        is_unsigned(predicate) && is_inside_object(module, a) && is_inside_object(module, b);
    if (!is_equality(predicate) && !is_ordered && a.offset != b.offset) return {};
    return compare_numbers(predicate, 64, a.offset, b.offset);
  }
  if (is_signed(predicate)) return {};
  if (module.constants.is_zero(right) && is_never_null(module, a))
    return compare_numbers(predicate, 64, 1, 0);
  if (module.constants.is_zero(left) && is_never_null(module, b)) return compare_numbers(predicate, 64, 0, 1);
  if (!is_equality(predicate)) return {};
  if (is_unique(module, a) && is_unique(module, b)) return Value::boolean(predicate == Predicate::kNe);

  const auto number = [&](Value pointer) -> std::optional<WideInt> {
    const TypeId type = module.type_of_constant(pointer);
    const auto width = static_cast<uint32_t>(module.types[type].bits);
    if (module.types.is_non_integral(type)) return std::nullopt;
    if (module.constants.is_zero(pointer)) return WideInt(width, 0);
    const Constant* cast = as_expression(module, Opcode::kIntToPtr, pointer);
    const std::optional<WideInt> value =
        cast ? module.constants.integer_value(cast->operands[0]) : std::nullopt;
    return value ? std::optional(value->zext(width)) : std::nullopt;
  };
  const std::optional<WideInt> x = number(left);
  const std::optional<WideInt> y = number(right);
  return x && y ? Value::boolean((x == y) == (predicate == Predicate::kEq)) : Value{};
}

Value fold_address_cast(Module& module, Opcode op, TypeId type, Value operand) {
  ConstantPool& constants = module.constants;
  const TypeId from = module.type_of_constant(operand);
  if (op == Opcode::kAddrSpaceCast || module.types.is_non_integral(from) ||
      module.types.is_non_integral(type))
    return {};
  if (constants.is_zero(operand) || constants.is_undef(operand)) return constants.zero(type);
  if (op == Opcode::kPtrToInt) {
    const Constant* cast = as_expression(module, Opcode::kIntToPtr, operand);
    if (const std::optional<WideInt> number =
            cast ? constants.integer_value(cast->operands[0]) : std::nullopt) {
      return constants.integer(number->zext(module.types[from].bits).zext(module.types[type].bits));
    }
    const ConstantAddress address = split_address(module, operand);
    const uint32_t width = module.types.index_width(from);
    if (constants.is_zero(address.base)) {
      return constants.integer(WideInt::from_signed(width, address.offset).zext(module.types[type].bits));
    }
  }
  if (op == Opcode::kPtrToAddr) return {};
  return constants.expression(op, Flags::kNone, type, 0, {&operand, 1});
}

Value fold_address_difference(Module& module, TypeId type, Value left, Value right) {
  const Constant* first = as_expression(module, Opcode::kPtrToInt, left);
  const Constant* second = as_expression(module, Opcode::kPtrToInt, right);
  if (first == nullptr || second == nullptr) return {};
  const ConstantAddress a = split_address(module, first->operands[0]);
  const ConstantAddress b = split_address(module, second->operands[0]);
  const uint32_t width = module.types.integer_width(type);
  if (a.base != b.base || width > module.types.index_width(module.type_of_constant(a.base))) return {};
  return module.constants.integer(WideInt::from_signed(width, a.offset) -
                                  WideInt::from_signed(width, b.offset));
}

}  // namespace theriac
