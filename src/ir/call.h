#pragma once

#include <span>

#include "ir/function.h"

namespace theriac {

// The intrinsic that the value is a call of, or kNone.
inline Intrinsic intrinsic_of(const Function& fn, Value value) {
  if (fn.op_of(value) != Opcode::kCall) return Intrinsic::kNone;
  const Value callee = fn.operand(value.inst(), 0);
  return callee.is_global() ? fn.module()[callee.global()].intrinsic : Intrinsic::kNone;
}

// A call, invoke or callbr. Its attributes are those of the call site together with the callee's.
class CallRef {
 public:
  CallRef(const Function& fn, InstId id);

  InstId id() const { return id_; }
  const CallSite& site() const { return site_; }
  TailKind tail() const { return fn_[id_].call().tail; }
  // The function, if the call is direct and agrees with its type.
  GlobalId callee() const { return callee_; }
  Intrinsic intrinsic() const { return fn_.module()[callee_].intrinsic; }
  bool is_inline_asm() const { return fn_.constants().kind(fn_.operand(id_, 0)) == ConstantKind::kInlineAsm; }
  bool has_bundles() const { return static_cast<bool>(site_.bundles); }

  uint32_t argument_count() const;
  Value argument(uint32_t index) const { return fn_.operand(id_, index + 1); }
  std::span<const Value> arguments() const { return fn_.operands(id_).subspan(1, argument_count()); }

  const AttributeSet& site_attributes(uint32_t slot) const { return pool().at(site_.attributes, slot); }
  const AttributeSet& callee_attributes(uint32_t slot) const { return pool().at(callee_attributes_, slot); }
  // The flags of both sets.
  AttributeFlags flags(uint32_t slot) const {
    return site_attributes(slot).flags | callee_attributes(slot).flags;
  }
  bool has(Attribute attribute) const { return flags(kFunctionSlot).has(attribute); }
  bool result_has(Attribute attribute) const { return flags(kResultSlot).has(attribute); }
  bool parameter_has(uint32_t index, Attribute attribute) const {
    return flags(parameter_slot(index)).has(attribute);
  }

  MemoryEffects memory() const;
  // What the call may do through one argument, within `memory`.
  ModRef access_through(uint32_t index) const;
  Captures captures(uint32_t index) const;
  // The argument marked `returned`, if any.
  Value returned_argument() const;
  // Whether the call is a volatile `llvm.memcpy`, `llvm.memmove` or `llvm.memset`.
  bool is_volatile() const { return is_memory_intrinsic(intrinsic()) && argument(3) != kFalse; }

 private:
  const AttributePool& pool() const { return fn_.module().attributes; }
  bool has_opaque_bundle() const;

  const Function& fn_;
  InstId id_;
  const CallSite& site_;
  GlobalId callee_;
  AttributeListId callee_attributes_;
};

}  // namespace theriac
