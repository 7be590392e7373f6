#include "ir/builder.h"

#include "base/small_vector.h"

namespace theriac {

Builder::Builder(Editor& edit, InstId before) : Builder(edit, edit.function()[before].block, before) {
  before_ = before;
}

Builder::Builder(Editor& edit, BlockId block, InstId origin)
    : edit_(edit),
      fn_(edit.function()),
      block_(block),
      annotations_{.source_offset = fn_.annotations(origin).source_offset, .location = fn_.location(origin)} {
}

InstId Builder::insert(const Operation& operation, std::span<const Value> operands) {
  const InstId id = edit_.create(operation, operands, annotations_);
  if (before_) {
    edit_.insert_before(before_, id);
  } else {
    edit_.append(block_, id);
  }
  return id;
}

InstId Builder::binary(Opcode op, Value left, Value right, Flags flags) {
  return insert({op, fn_.type_of(left), flags}, {left, right});
}

InstId Builder::compare(Predicate predicate, Value left, Value right, Flags flags) {
  const Opcode op = is_float_predicate(predicate) ? Opcode::kFCmp : Opcode::kICmp;
  const TypeId type = fn_.types().with_shape_of(fn_.type_of(left), kI1);
  return insert({op, type, flags, static_cast<uint32_t>(predicate)}, {left, right});
}

InstId Builder::select(Value condition, Value if_true, Value if_false) {
  return insert({Opcode::kSelect, fn_.type_of(if_true)}, {condition, if_true, if_false});
}

InstId Builder::logical_not(Value value) {
  return binary(Opcode::kXor, value, fn_.constants().integer(fn_.type_of(value), -1));
}

InstId Builder::freeze(Value value) { return insert({Opcode::kFreeze, fn_.type_of(value)}, {value}); }

Value Builder::cast(Opcode op, Value value, TypeId type, Flags flags) {
  return fn_.type_of(value) == type ? value : insert({op, type, flags}, {value});
}

Value Builder::resize(Value value, TypeId type, bool is_signed) {
  const TypeTable& types = fn_.types();
  const uint32_t width = types.integer_width(types.scalar(type));
  if (const std::optional<WideInt> number = fn_.constants().integer_value(value)) {
    return fn_.constants().integer(is_signed ? number->sext(width) : number->zext(width));
  }
  if (width < types.integer_width(types.scalar(fn_.type_of(value)))) return cast(Opcode::kTrunc, value, type);
  return cast(is_signed ? Opcode::kSExt : Opcode::kZExt, value, type);
}

Value Builder::pointer_add(Value base, Value bytes, Flags flags) {
  if (fn_.constants().is_zero(bytes)) return base;
  return insert({Opcode::kGetElementPtr, fn_.type_of(base), flags, kI8.index()}, {base, bytes});
}

Value Builder::pointer_add(Value base, int64_t bytes, Flags flags) {
  const uint32_t width = fn_.types().index_width(fn_.type_of(base));
  return pointer_add(base, fn_.constants().integer(WideInt::from_signed(width, bytes)), flags);
}

InstId Builder::extract_value(Value aggregate, uint32_t index) {
  const TypeId type = fn_.types()[fn_.type_of(aggregate)].element_at(index);
  return insert({Opcode::kExtractValue, type}, {aggregate, fn_.constants().integer(kI32, index)});
}

InstId Builder::insert_value(Value aggregate, Value element, uint32_t index) {
  return insert({Opcode::kInsertValue, fn_.type_of(aggregate)},
                {aggregate, element, fn_.constants().integer(kI32, index)});
}

InstId Builder::allocate(TypeId type, Align align) {
  const TypeId pointer = fn_.types().pointer(fn_.module().layout().alloca_address_space());
  return insert({.op = Opcode::kAlloca, .type = pointer, .extra = AllocaInfo{type, align}.pack()},
                {Value::small(32, 1)});
}

InstId Builder::load(TypeId type, Value address, Align align) {
  return insert({.op = Opcode::kLoad, .type = type, .extra = AccessInfo{align}.pack()}, {address});
}

InstId Builder::store(Value value, Value address, Align align) {
  return insert({.op = Opcode::kStore, .type = kVoid, .extra = AccessInfo{align}.pack()}, {value, address});
}

InstId Builder::call(GlobalId callee, std::span<const Value> arguments, AttributeListId attributes) {
  Module& module = fn_.module();
  const Global& global = module[callee];
  const CallSiteId site =
      module.call_sites.intern({global.value_type, attributes, global.calling_convention});
  SmallVector<Value> operands(arguments);
  operands.insert(operands.begin(), callee);
  return insert(
      {.op = Opcode::kCall, .type = module.types[global.value_type].element, .extra = CallInfo{site}.pack()},
      operands);
}

InstId Builder::intrinsic(Intrinsic id, TypeId result, std::span<const Value> arguments,
                          AttributeListId attributes) {
  SmallVector<TypeId> parameters;
  for (const Value argument : arguments) parameters.push_back(fn_.type_of(argument));
  return call(fn_.module().declare_intrinsic(id, fn_.types().function(result, parameters)), arguments,
              attributes);
}

AttributeListId Builder::with_alignment(AttributeListId list, uint32_t parameter, Align align) {
  return fn_.module().attributes.with(list, parameter_slot(parameter), {.has_align = true, .align = align});
}

InstId Builder::transfer(Intrinsic id, Value to, Align to_align, Value from, Align from_align, Value length) {
  return intrinsic(id, kVoid, std::array{to, from, length, kFalse},
                   with_alignment(with_alignment({}, 0, to_align), 1, from_align));
}

InstId Builder::fill(Value to, Align align, Value byte, Value length) {
  return intrinsic(Intrinsic::kMemSet, kVoid, std::array{to, byte, length, kFalse},
                   with_alignment({}, 0, align));
}

InstId Builder::jump(BlockId target) {
  edit_.add_edge(block_, target);
  return insert({Opcode::kBr, kVoid}, {});
}

InstId Builder::branch(Value condition, BlockId if_true, BlockId if_false) {
  edit_.add_edge(block_, if_true);
  edit_.add_edge(block_, if_false);
  return insert({Opcode::kBr, kVoid}, {condition});
}

}  // namespace theriac
