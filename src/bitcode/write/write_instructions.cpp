// The records of all instructions but calls.
#include "bitcode/write/body_writer.h"

namespace theriac::bitcode {

FunctionCode BodyWriter::encode(InstId id) {
  using enum Opcode;
  const Inst& inst = (*fn_)[id];
  const std::span<const Value> operands = fn_->operands(id);
  if (is_pure(inst.op)) return encode_pure(inst, operands);
  if (is_call_like(inst.op)) return encode_call(inst, operands);
  switch (inst.op) {
    case kPhi: encode_phi(id, operands); return FunctionCode::kPhi;
    case kAlloca: encode_alloca(inst, operands[0]); return FunctionCode::kAlloca;
    case kLoad:
    case kStore:
    case kCmpXchg:
    case kAtomicRmw: return encode_access(inst, operands);
    case kFence: add_atomicity(inst.access()); return FunctionCode::kFence;
    case kVAArg:
      add_type(fn_->type_of(operands[0]));
      add_value(operands[0]);
      add_type(inst.type);
      return FunctionCode::kVAArg;
    case kCleanupRet:
    case kCatchRet:
    case kCatchSwitch:
    case kLandingPad:
    case kCatchPad:
    case kCleanupPad: return encode_exception_handling(inst, operands);
    default: return encode_terminator(inst, operands);
  }
}

void BodyWriter::add_flags(const Inst& inst) {
  if (inst.flags != Flags::kNone) add(code_of_flags(inst.op, inst.flags));
}

FunctionCode BodyWriter::encode_pure(const Inst& inst, std::span<const Value> operands) {
  using enum Opcode;
  if (inst.op == kGetElementPtr) {
    // An older version knows only the lowest bit.
    add(code_of_flags(inst.op, inst.flags) & (numbers_.version < kAddressFlagsSince ? 1 : UINT64_MAX));
    add_type(inst.source_element_type());
    for (const Value operand : operands) add_typed_value(operand);
    return FunctionCode::kAddress;
  }
  add_typed_value(operands[inst.op == kSelect ? 1 : 0]);
  if (is_binary(inst.op) || is_compare(inst.op)) {
    add_value(operands[1]);
    add(is_binary(inst.op) ? code_of_binary(inst.op) : code_of_predicate(inst.predicate()));
    add_flags(inst);
    return is_binary(inst.op) ? FunctionCode::kBinary : FunctionCode::kCompare;
  }
  if (is_cast(inst.op)) {
    add_type(inst.type);
    add(code_in(kCasts, inst.op));
    add_flags(inst);
    return FunctionCode::kCast;
  }
  switch (inst.op) {
    case kFNeg:
      add(0);
      add_flags(inst);
      return FunctionCode::kNegation;
    case kSelect:
      add_value(operands[2]);
      add_typed_value(operands[0]);
      add_flags(inst);
      return FunctionCode::kSelect;
    case kExtractElement: add_typed_value(operands[1]); return FunctionCode::kExtractElement;
    case kInsertElement:
    case kShuffleVector:
      add_value(operands[1]);
      add_typed_value(operands[2]);
      return inst.op == kInsertElement ? FunctionCode::kInsertElement : FunctionCode::kShuffle;
    case kExtractValue:
    case kInsertValue:
      if (inst.op == kInsertValue) add_typed_value(operands[1]);
      for (const Value index : operands.subspan(inst.op == kInsertValue ? 2 : 1))
        add(*module_.constants.unsigned_value(index));
      return inst.op == kInsertValue ? FunctionCode::kInsertValue : FunctionCode::kExtractValue;
    default: return FunctionCode::kFreeze;
  }
}

FunctionCode BodyWriter::encode_terminator(const Inst& inst, std::span<const Value> operands) {
  const std::span<const Edge> successors = fn_->successors(inst.block);
  switch (inst.op) {
    case Opcode::kRet:
    case Opcode::kResume:
      if (!operands.empty()) add_typed_value(operands[0]);
      return inst.op == Opcode::kRet ? FunctionCode::kRet : FunctionCode::kResume;
    case Opcode::kBr:
      for (const Edge edge : successors) add_block(edge);
      if (!operands.empty()) add_value(operands[0]);
      return FunctionCode::kBr;
    case Opcode::kSwitch:
    case Opcode::kIndirectBr:
      add_type(fn_->type_of(operands[0]));
      add_value(operands[0]);
      for (size_t i = 0; i < successors.size(); ++i) {
        if (inst.op == Opcode::kSwitch && i > 0) add(number_of(operands[i]));
        add_block(successors[i]);
      }
      return inst.op == Opcode::kSwitch ? FunctionCode::kSwitch : FunctionCode::kIndirectBr;
    default: return FunctionCode::kUnreachable;
  }
}

void BodyWriter::add_atomicity(const AccessInfo& access) {
  add(static_cast<uint64_t>(access.ordering));
  add(numbers_.sync_scopes.contains(access.sync_scope)
          ? kFixedSyncScopes.size() + numbers_.sync_scopes[access.sync_scope]
          : code_in(kFixedSyncScopes, module_.sync_scopes[access.sync_scope]));
}

FunctionCode BodyWriter::encode_access(const Inst& inst, std::span<const Value> operands) {
  const AccessInfo access = inst.access();
  const bool is_load = inst.op == Opcode::kLoad;
  if (is_load || inst.op == Opcode::kStore) {
    add_typed_value(operands.back());
    is_load ? add_type(inst.type) : add_typed_value(operands[0]);
    add(access.align.log2 + 1);
    add(inst.has(Flags::kVolatile));
    if (access.ordering == Ordering::kNotAtomic) return is_load ? FunctionCode::kLoad : FunctionCode::kStore;
    add_atomicity(access);
    return is_load ? FunctionCode::kAtomicLoad : FunctionCode::kAtomicStore;
  }
  const bool is_exchange = inst.op == Opcode::kCmpXchg;
  add_typed_value(operands[0]);
  add_typed_value(operands[1]);
  is_exchange ? add_value(operands[2])
              : add(code_in(kRmwOperations, access.operation) | (access.elementwise ? kElementwise : 0));
  add(inst.has(Flags::kVolatile));
  add_atomicity(access);
  if (is_exchange) {
    add(static_cast<uint64_t>(access.failure_ordering));
    add(access.weak);
  }
  add(access.align.log2 + 1);
  return is_exchange ? FunctionCode::kCmpXchg : FunctionCode::kAtomicRmw;
}

FunctionCode BodyWriter::encode_exception_handling(const Inst& inst, std::span<const Value> operands) {
  if (inst.op == Opcode::kLandingPad) {
    add_type(inst.type);
    add(inst.extra);
    add(operands.size());
    for (const Value clause : operands) {
      add(module_.types[fn_->type_of(clause)].is_array());
      add_typed_value(clause);
    }
    return FunctionCode::kLandingPad;
  }
  add_value(operands[0]);
  if (!is_terminator(inst.op)) {
    add(operands.size() - 1);
    for (const Value operand : operands.subspan(1)) add_typed_value(operand);
    return inst.op == Opcode::kCatchPad ? FunctionCode::kCatchPad : FunctionCode::kCleanupPad;
  }
  const std::span<const Edge> successors = fn_->successors(inst.block);
  if (inst.op == Opcode::kCatchSwitch) add(successors.size() - inst.extra);
  for (const Edge edge : successors) add_block(edge);
  return inst.op == Opcode::kCatchSwitch ? FunctionCode::kCatchSwitch
         : inst.op == Opcode::kCatchRet  ? FunctionCode::kCatchRet
                                         : FunctionCode::kCleanupRet;
}

void BodyWriter::encode_phi(InstId id, std::span<const Value> operands) {
  const Inst& inst = (*fn_)[id];
  const std::span<const Edge> edges = fn_->predecessors(inst.block);
  const std::span<const Value> order = fn_->written_phi_order(id);
  add_type(inst.type);
  for (size_t i = 0; i < operands.size(); ++i) {
    const size_t position = order.empty() ? i : *module_.constants.unsigned_value(order[i]);
    add(encode_signed(int64_t{next_value_} - number_of(operands[position])));
    add_block(edges[position]);
  }
  add_flags(inst);
}

void BodyWriter::encode_alloca(const Inst& inst, Value count) {
  const AllocaInfo info = inst.allocation();
  add_type(info.type);
  add_type(fn_->type_of(count));
  add(number_of(count));
  add(AllocaBits::spread(info.align.log2 + 1) | AllocaBits::kHasType |
      (info.in_alloca ? AllocaBits::kInAlloca : 0) | (info.swift_error ? AllocaBits::kSwiftError : 0));
  // Without it, a reader takes the address space from whatever data layout it has chosen.
  if (inst.type != kPtr || module_.layout().alloca_address_space() != 0)
    add(module_.types[inst.type].address_space);
}

}  // namespace theriac::bitcode
