// The records of all instructions but calls. They check what the verifier takes for granted.
#include <fmt/format.h>

#include "bitcode/read/body_reader.h"
#include "ir/limits.h"
#include "ir/type_rules.h"

namespace theriac::bitcode {

Operation BodyReader::read_operation() {
  using enum FunctionCode;
  switch (record_.code<FunctionCode>()) {
    case kLoad: return read_access(Opcode::kLoad, false);
    case kAtomicLoad: return read_access(Opcode::kLoad, true);
    case kStore: return read_access(Opcode::kStore, false);
    case kAtomicStore: return read_access(Opcode::kStore, true);
    case kCall: return read_call(Opcode::kCall);
    case kInvoke: return read_call(Opcode::kInvoke);
    case kCallBr: return read_call(Opcode::kCallBr);
    case kAlloca: return read_alloca();
    case kAddress: return read_address();
    case kBinary: return read_binary();
    case kCompare: return read_comparison();
    case kSelect: return read_selection();
    case kPhi: return read_phi();
    case kBr: return read_branch();
    case kSwitch: return read_switch();
    case kExtractElement:
    case kInsertElement:
    case kShuffle: return read_vector_operation();
    case kExtractValue: return read_member_access(Opcode::kExtractValue);
    case kInsertValue: return read_member_access(Opcode::kInsertValue);
    case kCmpXchg: return read_atomic_update(Opcode::kCmpXchg);
    case kAtomicRmw: return read_atomic_update(Opcode::kAtomicRmw);
    case kLandingPad: return read_landing_pad();
    case kCleanupRet: return read_funclet_operation(Opcode::kCleanupRet);
    case kCatchRet: return read_funclet_operation(Opcode::kCatchRet);
    case kCatchPad: return read_funclet_operation(Opcode::kCatchPad);
    case kCleanupPad: return read_funclet_operation(Opcode::kCleanupPad);
    case kCatchSwitch: return read_funclet_operation(Opcode::kCatchSwitch);
    case kFreeze: return {Opcode::kFreeze, read_typed_operand()};
    case kUnreachable: return {Opcode::kUnreachable, kVoid};
    case kResume: read_typed_operand(); return {Opcode::kResume, kVoid};
    case kRet:
      if (!record_.empty()) read_typed_operand();
      return {Opcode::kRet, kVoid};
    case kCast: {
      read_typed_operand();
      const TypeId type = tables_.value_type(record_);
      return with_flags(record_.next_of(kCasts, "cast"), type);
    }
    case kNegation: {
      const TypeId type = read_typed_operand();
      record_.next_up_to(0, "unary operation");
      return with_flags(Opcode::kFNeg, type);
    }
    case kIndirectBr:
      read_operand(tables_.value_type(record_));
      while (!record_.empty()) read_successor();
      return {Opcode::kIndirectBr, kVoid};
    case kVAArg:
      read_operand(tables_.value_type(record_));
      return {Opcode::kVAArg, tables_.value_type(record_)};
    case kFence: {
      AccessInfo access;
      read_atomicity(access);
      return {.op = Opcode::kFence, .type = kVoid, .extra = access.pack()};
    }
    default: record_.fail_code("instructions");
  }
}

Flags BodyReader::flags_of(Opcode op, uint64_t code) const {
  if (code == 0) return Flags::kNone;
  const std::optional<Flags> flags = flags_for_code(op, code);
  if (!flags) record_.fail(fmt::format("'{}' has no flags with the code {}", opcode_name(op), code));
  return *flags;
}

Operation BodyReader::with_checked_type(Operation operation) {
  const Typing typing = type_of_operation(module_, fn_, operation, operands_);
  if (typing.error != nullptr) record_.fail(fmt::format("'{}' {}", opcode_name(operation.op), typing.error));
  operation.type = typing.type;
  return operation;
}

Operation BodyReader::read_binary() {
  const TypeId type = read_typed_operand();
  read_operand(type);
  const uint64_t code = record_.next();
  const Opcode op = binary_for_code(code, types_[types_.scalar(type)].is_float());
  if (op == Opcode::kNone) record_.fail_number("operation on this type", code);
  return with_flags(op, type);
}

Operation BodyReader::read_comparison() {
  const TypeId type = read_typed_operand();
  read_operand(type);
  const uint64_t code = record_.next();
  const std::optional<Predicate> predicate = predicate_for_code(code);
  if (!predicate) record_.fail_number("predicate", code);
  Operation operation = with_flags(is_float_predicate(*predicate) ? Opcode::kFCmp : Opcode::kICmp,
                                   types_.with_shape_of(type, kI1));
  operation.extra = static_cast<uint32_t>(*predicate);
  return operation;
}

Operation BodyReader::read_address() {
  const Flags flags = flags_of(Opcode::kGetElementPtr, record_.next());
  const TypeId element = tables_.type(record_);
  const Operation operation{Opcode::kGetElementPtr, read_typed_operand(), flags, element.index()};
  bool is_plain = true;
  while (!record_.empty()) is_plain &= types_.integer_width(read_typed_operand()) != 0;
  return is_plain ? operation : with_checked_type(operation);
}

Operation BodyReader::read_selection() {
  const TypeId type = read_typed_operand();
  read_operand(type);
  read_typed_operand();
  std::rotate(operands_.begin(), operands_.end() - 1, operands_.end());
  return with_flags(Opcode::kSelect, type);
}

Operation BodyReader::read_vector_operation() {
  const auto code = record_.code<FunctionCode>();
  const TypeId vector = read_typed_operand();
  record_.require(types_[vector].is_vector(), "this instruction needs a vector");
  if (code != FunctionCode::kExtractElement)
    read_operand(code == FunctionCode::kShuffle ? vector : types_[vector].element);
  read_typed_operand();
  return with_checked_type({code == FunctionCode::kShuffle         ? Opcode::kShuffleVector
                            : code == FunctionCode::kInsertElement ? Opcode::kInsertElement
                                                                   : Opcode::kExtractElement});
}

Operation BodyReader::read_member_access(Opcode op) {
  read_typed_operand();
  if (op == Opcode::kInsertValue) read_typed_operand();
  while (!record_.empty())
    operands_.push_back(
        module_.constants.integer(kI32, static_cast<int64_t>(record_.next_up_to(UINT32_MAX, "index"))));
  return with_checked_type({op});
}

Operation BodyReader::read_phi() {
  const TypeId type = tables_.value_type(record_);
  phis_.push_back({.first_entry = phi_entries_.size(), .count = record_.size() / 2});
  while (record_.size() >= 2) {
    phi_numbers_.push_back(values_.size() - static_cast<uint64_t>(decode_signed(record_.next())));
    phi_entries_.push_back({.block = read_block()});
  }
  return with_flags(Opcode::kPhi, type);
}

Operation BodyReader::read_alloca() {
  AllocaInfo info{.type = tables_.value_type(record_)};
  record_.require(info.type.index() < AllocaInfo::kMaxTypes, "the module has too many types");
  const TypeId count_type = tables_.value_type(record_);
  operands_.push_back(value_at(record_.next(), count_type));
  const uint64_t bits = record_.next();
  record_.require((bits & AllocaBits::kHasType) != 0, "this form of 'alloca' is not known");
  const uint64_t alignment = AllocaBits::alignment(bits);
  info.align = alignment == 0 ? types_[info.type].preferred_align : tables_.alignment(record_, alignment);
  info.in_alloca = (bits & AllocaBits::kInAlloca) != 0;
  info.swift_error = (bits & AllocaBits::kSwiftError) != 0;
  const uint64_t space = record_.empty() ? module_.layout().alloca_address_space()
                                         : record_.next_up_to(kMaxAddressSpace, "address space");
  return {.op = Opcode::kAlloca, .type = types_.pointer(static_cast<uint32_t>(space)), .extra = info.pack()};
}

Ordering BodyReader::read_ordering() {
  const uint64_t code = record_.next();
  if (code == 0 || code > static_cast<uint64_t>(Ordering::kSeqCst))
    record_.fail_number("atomic ordering", code);
  return Ordering(code);
}

void BodyReader::read_atomicity(AccessInfo& access) {
  access.ordering = read_ordering();
  access.sync_scope = record_.next_of(tables_.sync_scopes, "scope of synchronization");
}

Operation BodyReader::read_access(Opcode op, bool is_atomic) {
  read_typed_operand();
  const TypeId type = op == Opcode::kLoad ? tables_.value_type(record_) : read_typed_operand();
  if (op == Opcode::kStore) std::swap(operands_[0], operands_[1]);
  const uint64_t alignment = record_.next();
  AccessInfo access{.align = alignment == 0 ? types_[type].abi_align : tables_.alignment(record_, alignment)};
  const Flags flags = record_.next_flag() ? Flags::kVolatile : Flags::kNone;
  if (is_atomic) read_atomicity(access);
  return {op, op == Opcode::kLoad ? type : kVoid, flags, access.pack()};
}

Operation BodyReader::read_atomic_update(Opcode op) {
  AccessInfo access;
  read_typed_operand();
  const TypeId type = read_typed_operand();
  if (op == Opcode::kCmpXchg) {
    read_operand(type);
  } else {
    const uint64_t code = record_.next();
    access.operation = record_.pick(kRmwOperations, code & ~kElementwise, "atomic operation");
    access.elementwise = (code & kElementwise) != 0;
  }
  const Flags flags = record_.next_flag() ? Flags::kVolatile : Flags::kNone;
  read_atomicity(access);
  if (op == Opcode::kCmpXchg) {
    access.failure_ordering = read_ordering();
    access.weak = record_.next_flag();
  }
  access.align = tables_.alignment(record_, record_.next());
  return {op, op == Opcode::kCmpXchg ? types_.structure(std::array{type, kI1}) : type, flags, access.pack()};
}

Operation BodyReader::read_branch() {
  read_successor();
  if (!record_.empty()) {
    read_successor();
    read_operand(kI1);
  }
  return {Opcode::kBr, kVoid};
}

Operation BodyReader::read_switch() {
  const TypeId type = tables_.value_type(record_);
  read_operand(type);
  for (read_successor(); !record_.empty(); read_successor())
    operands_.push_back(value_at(record_.next(), type));
  return {Opcode::kSwitch, kVoid};
}

Operation BodyReader::read_landing_pad() {
  const TypeId type = tables_.value_type(record_);
  const bool is_cleanup = record_.next_flag();
  for (uint64_t left = record_.next(); left > 0; --left) {
    const bool is_filter = record_.next_flag();
    const bool is_array = types_[read_typed_operand()].is_array();
    record_.require(is_array == is_filter && operands_.back().is_constant(),
                    "a clause needs a constant, which is an array exactly if it is a filter");
  }
  return {.op = Opcode::kLandingPad, .type = type, .extra = is_cleanup ? 1U : 0U};
}

Operation BodyReader::read_funclet_operation(Opcode op) {
  read_operand(kTokenType);
  if (op == Opcode::kCatchRet || op == Opcode::kCleanupRet) {
    if (op == Opcode::kCatchRet || !record_.empty()) read_successor();
    return {op, kVoid};
  }
  for (uint64_t left = record_.next(); left > 0; --left)
    op == Opcode::kCatchSwitch ? read_successor() : void(read_typed_operand());
  const bool unwinds = op == Opcode::kCatchSwitch && !record_.empty();
  if (unwinds) read_successor();
  return {.op = op, .type = kTokenType, .extra = unwinds ? 1U : 0U};
}

}  // namespace theriac::bitcode
