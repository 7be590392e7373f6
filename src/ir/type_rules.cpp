#include "ir/type_rules.h"

#include <algorithm>

namespace theriac {
namespace {

Typing refuse(const char* error) { return {.error = error}; }

class Typer {
 public:
  Typer(Module& module, const Function* fn, std::span<const Value> operands)
      : module_(module), types_(module.types), fn_(fn), operands_(operands) {}

  Typing run(const Operation& operation) {
    using enum Opcode;
    if (is_binary(operation.op)) return binary(operation.op);
    if (is_cast(operation.op)) {
      return operands_.size() == 1 && can_cast(operation.op, type(0), operation.type)
                 ? Typing{operation.type}
                 : refuse("cannot convert between these types");
    }
    switch (operation.op) {
      case kFNeg: return lane(0).is_float() ? Typing{type(0)} : refuse("needs a floating-point operand");
      case kICmp:
      case kFCmp: return compare(operation.op);
      case kSelect: return select();
      case kGetElementPtr: return element_address(TypeId(operation.extra));
      case kExtractElement:
        if (operands_.size() != 2 || !info(0).is_vector() || !info(1).is_integer())
          return refuse("needs a vector and an integer index");
        return {info(0).element};
      case kInsertElement:
        if (operands_.size() != 3 || !info(0).is_vector() || info(0).element != type(1) ||
            !info(2).is_integer())
          return refuse("needs a vector, an element of its type and an integer index");
        return {type(0)};
      case kShuffleVector: return shuffle();
      case kExtractValue: return member(1);
      case kInsertValue: {
        const Typing place = member(2);
        if (place.error != nullptr) return place;
        return place.type == type(1) ? Typing{type(0)} : refuse("needs a value of the member's type");
      }
      default: return {type(0)};
    }
  }

 private:
  TypeId type(size_t i) const {
    return operands_[i].is_local() ? fn_->type_of(operands_[i]) : module_.type_of_constant(operands_[i]);
  }
  const Type& info(size_t i) const { return types_[type(i)]; }
  const Type& lane(size_t i) const { return types_[types_.scalar(type(i))]; }

  Typing binary(Opcode op) const {
    if (operands_.size() != 2 || type(0) != type(1)) return refuse("needs two operands of the same type");
    if (is_integer_binary(op)) return lane(0).is_integer() ? Typing{type(0)} : refuse("needs integers");
    return lane(0).is_float() ? Typing{type(0)} : refuse("needs floating-point operands");
  }

  Typing compare(Opcode op) {
    if (operands_.size() != 2 || type(0) != type(1)) return refuse("needs two operands of the same type");
    if (op == Opcode::kFCmp && !lane(0).is_float()) return refuse("needs floating-point operands");
    if (op == Opcode::kICmp && !lane(0).is_integer() && !lane(0).is_pointer())
      return refuse("needs integers or pointers");
    return {types_.with_shape_of(type(0), kI1)};
  }

  Typing select() const {
    if (operands_.size() != 3 || type(1) != type(2)) return refuse("needs two choices of the same type");
    if (type(1) == kTokenType) return refuse("cannot choose between tokens");
    if (type(0) != kI1 && !(types_.scalar(type(0)) == kI1 && same_shape(info(0), info(1))))
      return refuse("needs a condition of type i1, or one i1 for each lane");
    return {type(1)};
  }

  bool can_bitcast(TypeId from, TypeId to) const {
    const Type& source = types_[from];
    const Type& target = types_[to];
    const Type& source_lane = types_[types_.scalar(from)];
    const Type& target_lane = types_[types_.scalar(to)];
    if (source.is_aggregate() || target.is_aggregate() || !source.sized || !target.sized) return false;
    if (source.scalable != target.scalable || source.bits != target.bits) return false;
    if (!source_lane.is_pointer() && !target_lane.is_pointer()) return true;
    return source_lane.is_byte() || target_lane.is_byte() || types_.scalar(from) == types_.scalar(to);
  }

  bool can_cast(Opcode op, TypeId from, TypeId to) const {
    using enum Opcode;
    if (op == kBitCast) return can_bitcast(from, to);
    if (!same_shape(types_[from], types_[to])) return false;
    const Type& a = types_[types_.scalar(from)];
    const Type& b = types_[types_.scalar(to)];
    switch (op) {
      case kTrunc: return a.is_integer() && b.is_integer() && a.bits > b.bits;
      case kZExt:
      case kSExt: return a.is_integer() && b.is_integer() && a.bits < b.bits;
      case kFPTrunc: return a.is_float() && b.is_float() && a.bits > b.bits;
      case kFPExt: return a.is_float() && b.is_float() && a.bits < b.bits;
      case kFPToUI:
      case kFPToSI: return a.is_float() && b.is_integer();
      case kUIToFP:
      case kSIToFP: return a.is_integer() && b.is_float();
      case kPtrToInt: return a.is_pointer() && b.is_integer();
      case kPtrToAddr: return a.is_pointer() && b.is_integer() && b.bits == types_.index_width(from);
      case kIntToPtr: return a.is_integer() && b.is_pointer();
      default: return a.is_pointer() && b.is_pointer() && a.address_space != b.address_space;
    }
  }

  Typing element_address(TypeId element) {
    if (operands_.empty() || !lane(0).is_pointer()) return refuse("needs a pointer as its base");
    if (operands_.size() > 1 && !types_[element].sized) return refuse("needs an element type with a size");
    TypeId result = type(0);
    for (size_t i = 1; i < operands_.size(); ++i) {
      if (!lane(i).is_integer()) return refuse("needs integer indices");
      if (info(i).is_vector()) {
        if (types_[result].is_vector() && !same_shape(types_[result], info(i)))
          return refuse("needs vectors of the same length");
        result = types_.with_shape_of(type(i), types_.scalar(result));
      }
      if (i == 1) continue;
      const Type& outer = types_[element];
      if (outer.is_struct()) {
        const Value index = module_.constants.unsplat(operands_[i]);
        if (!index.is_small() || index.small_width() != 32 || info(i).scalable ||
            static_cast<uint64_t>(index.small_number()) >= outer.members.size())
          return refuse("needs the position of a member, as an i32 constant, to index a struct");
        element = outer.members[index.small_number()];
      } else if (outer.is_array() || outer.is_vector()) {
        element = outer.element;
      } else {
        return refuse("has more indices than its type has levels");
      }
    }
    return {result};
  }

  Typing shuffle() {
    if (operands_.size() != 3 || !info(0).is_vector() || type(0) != type(1))
      return refuse("needs two vectors of the same type");
    const ConstantPool& constants = module_.constants;
    const Value mask = operands_[2];
    if (!mask.is_pooled() || !info(2).is_vector() || info(2).element != kI32 ||
        info(2).scalable != info(0).scalable)
      return refuse("needs a constant vector of i32 as its mask");
    const uint64_t limit = info(0).scalable ? 1 : 2 * info(0).count;
    const auto selects_a_lane = [&](Value index) {
      return constants.is_undef_or_poison(index) || constants.unsigned_value(index).value_or(limit) < limit;
    };
    if (constants.kind(mask) == ConstantKind::kExpression ||
        !std::ranges::all_of(constants[mask].operands, selects_a_lane))
      return refuse("has a mask element that selects no lane");
    return {types_.with_shape_of(type(2), info(0).element)};
  }

  Typing member(size_t first_index) const {
    if (operands_.size() <= first_index) return refuse("needs an index");
    TypeId result = type(0);
    for (const Value operand : operands_.subspan(first_index)) {
      const std::optional<uint64_t> index = module_.constants.unsigned_value(operand);
      if (!types_[result].is_aggregate()) return refuse("can only index a struct or an array");
      if (!index || *index >= types_[result].element_count()) return refuse("has an index out of range");
      result = types_[result].element_at(*index);
    }
    return {result};
  }

  Module& module_;
  TypeTable& types_;
  const Function* fn_;
  std::span<const Value> operands_;
};

}  // namespace

Typing type_of_operation(Module& module, const Function* fn, const Operation& operation,
                         std::span<const Value> operands) {
  return Typer(module, fn, operands).run(operation);
}

bool is_floating_point_like(const TypeTable& types, TypeId type) {
  if (const Type& info = types[type]; info.is_struct()) {
    if (info.identified || info.members.empty() ||
        !std::ranges::all_of(info.members, [&](TypeId member) { return member == info.members[0]; }))
      return false;
    type = info.members[0];
  }
  while (types[type].is_array()) type = types[type].element;
  return types[types.scalar(type)].is_float();
}

}  // namespace theriac
