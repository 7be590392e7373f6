#include "bitcode/write/blocks.h"

namespace theriac::bitcode {
namespace {

TypeCode encode_type(Operands& operands, const Enumeration& numbers, TypeId id) {
  const Type& type = numbers.module.types[id];
  const auto append_members = [&] {
    for (const TypeId member : type.members) operands.push_back(numbers.types[member]);
  };
  switch (type.kind) {
    case TypeKind::kInteger: operands = {type.bits}; return TypeCode::kInteger;
    case TypeKind::kByte: operands = {type.bits}; return TypeCode::kByte;
    case TypeKind::kPointer: operands = {type.address_space}; return TypeCode::kPointer;
    case TypeKind::kArray: operands = {type.count, numbers.types[type.element]}; return TypeCode::kArray;
    case TypeKind::kVector:
      operands = {type.count, numbers.types[type.element]};
      if (type.scalable) operands.push_back(1);
      return TypeCode::kVector;
    case TypeKind::kStruct:
      operands = {type.packed};
      append_members();
      return type.opaque       ? TypeCode::kOpaque
             : type.identified ? TypeCode::kIdentifiedStruct
                               : TypeCode::kLiteralStruct;
    case TypeKind::kFunction:
      operands = {type.variadic, numbers.types[type.element]};
      append_members();
      return TypeCode::kFunction;
    case TypeKind::kTarget:
      operands = {type.members.size()};
      append_members();
      operands.insert(operands.end(), type.numbers.begin(), type.numbers.end());
      return TypeCode::kTarget;
    default: operands.clear(); return std::ranges::find(kPlainTypes, id, &PlainType::type)->code;
  }
}

}  // namespace

void write_types(BitWriter& out, const Enumeration& numbers) {
  out.enter(Block::kTypes);
  out.record(TypeCode::kCount, {numbers.types.items().size()});
  Operands operands;
  for (const TypeId id : numbers.types.items()) {
    if (const std::string_view name = numbers.module.types[id].name; !name.empty())
      out.text_record(TypeCode::kName, name);
    const TypeCode code = encode_type(operands, numbers, id);
    out.record(code, operands);
  }
  out.leave();
}

}  // namespace theriac::bitcode
