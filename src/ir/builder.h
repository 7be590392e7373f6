#pragma once

#include <initializer_list>
#include <span>

#include "ir/editor.h"

namespace theriac {

// Inserts new instructions at one place, with one debug location. It folds nothing but empty casts and
// offsets.
class Builder {
 public:
  // Before the instruction, and with its location.
  Builder(Editor& edit, InstId before);
  // At the end of the block, with the location of `origin` if there is one.
  Builder(Editor& edit, BlockId block, InstId origin = {});

  InstId insert(const Operation& operation, std::span<const Value> operands);
  InstId insert(const Operation& operation, std::initializer_list<Value> operands) {
    return insert(operation, std::span(operands));
  }

  InstId binary(Opcode op, Value left, Value right, Flags flags = Flags::kNone);
  InstId compare(Predicate predicate, Value left, Value right, Flags flags = Flags::kNone);
  InstId select(Value condition, Value if_true, Value if_false);
  InstId logical_not(Value value);
  InstId freeze(Value value);
  Value cast(Opcode op, Value value, TypeId type, Flags flags = Flags::kNone);
  // Truncates or extends an integer.
  Value resize(Value value, TypeId type, bool is_signed);
  Value pointer_add(Value base, Value bytes, Flags flags);
  Value pointer_add(Value base, int64_t bytes, Flags flags);
  InstId extract_value(Value aggregate, uint32_t index);
  InstId insert_value(Value aggregate, Value element, uint32_t index);

  InstId allocate(TypeId type, Align align);
  InstId load(TypeId type, Value address, Align align);
  InstId store(Value value, Value address, Align align);

  InstId call(GlobalId callee, std::span<const Value> arguments, AttributeListId attributes = {});
  InstId intrinsic(Intrinsic id, TypeId result, std::span<const Value> arguments,
                   AttributeListId attributes = {});
  InstId intrinsic(Intrinsic id, TypeId result, std::initializer_list<Value> arguments) {
    return intrinsic(id, result, std::span(arguments));
  }
  // memcpy or memmove.
  InstId transfer(Intrinsic id, Value to, Align to_align, Value from, Align from_align, Value length);
  InstId fill(Value to, Align align, Value byte, Value length);

  // These add the edges too, so the block must have none. Phis of the targets get poison.
  InstId jump(BlockId target);
  InstId branch(Value condition, BlockId if_true, BlockId if_false);
  InstId unreachable() { return insert({Opcode::kUnreachable, kVoid}, {}); }

 private:
  AttributeListId with_alignment(AttributeListId list, uint32_t parameter, Align align);

  Editor& edit_;
  const Function& fn_;
  BlockId block_;
  InstId before_;
  Annotations annotations_;
};

}  // namespace theriac
