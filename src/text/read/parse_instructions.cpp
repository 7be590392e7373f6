#include <bit>

#include "text/read/body_parser.h"

namespace theriac {

TypeId BodyParser::parse_operand() {
  const TypeId type = parse_value_type();
  operands_.push_back(parse_value(type));
  return type;
}

bool BodyParser::more_follows() {
  if (in_.peek() != ',') return false;
  const uint32_t comma = in_.offset();
  in_.advance(1);
  if (in_.peek() != '!') return true;
  in_.seek(comma);
  return false;
}

Operation BodyParser::parse_operation() {
  const uint32_t start = in_.offset();
  const std::string_view word = in_.peek_keyword();
  const std::optional<Opcode> op = find_opcode(word);
  if (!op) {
    if (const std::optional<TailKind> tail = eat_one_of<TailKind>(kTailWords)) {
      in_.expect("call");
      return parse_call(Opcode::kCall, *tail);
    }
    if (in_.peek() == '}' || in_.at_label())
      in_.fail(
          "the block before this does not end with a terminator; add a 'br' or a 'ret', since blocks do not "
          "fall through");
    in_.fail_expected("an instruction");
  }
  in_.advance(word.size());
  if (is_pure(*op)) return parse_pure(*op, start);
  if (is_call_like(*op)) return parse_call(*op, TailKind::kNone);
  using enum Opcode;
  switch (*op) {
    case kLoad: return in_.eat("freeze") ? parse_freezing_load() : parse_load();
    case kStore: return parse_store();
    case kAlloca: return parse_alloca();
    case kPhi: return parse_phi();
    case kCmpXchg:
    case kAtomicRmw:
    case kFence: return parse_atomic(*op);
    case kVAArg:
      parse_operand();
      in_.expect(',');
      return {kVAArg, parse_value_type()};
    case kLandingPad: return parse_landing_pad();
    case kCleanupRet:
    case kCatchRet:
    case kCatchSwitch:
    case kCatchPad:
    case kCleanupPad: return parse_exception_handling(*op);
    default: return parse_terminator(*op);
  }
}

Operation BodyParser::parse_pure(Opcode op, uint32_t start) {
  Operation operation{.op = op, .flags = parse_flags(op)};
  if (op == Opcode::kGetElementPtr) return parse_address(operation.flags, start);
  if (is_compare(op)) operation.extra = static_cast<uint32_t>(parse_predicate(op));
  operation.type = parse_operand();

  if (is_cast(op)) {
    in_.expect("to");
    operation.type = parse_value_type();
    return operation;
  }
  if (is_binary(op) || is_compare(op)) {
    in_.expect(',');
    operands_.push_back(parse_value(operation.type));
    if (is_compare(op)) operation.type = types_.with_shape_of(operation.type, kI1);
    return operation;
  }
  using enum Opcode;
  if (op == kFNeg || op == kFreeze) return operation;
  if (op != kExtractValue) parse_next_operand();
  if (op == kSelect || op == kInsertElement || op == kShuffleVector) parse_next_operand();
  while ((op == kExtractValue || op == kInsertValue) && more_follows())
    operands_.push_back(constants_.integer(kI32, in_.read_unsigned32()));
  operation.type = checked_type(start, fn_, operation, operands_);
  return operation;
}

Operation BodyParser::parse_address(Flags flags, uint32_t start) {
  TypeId element = parse_type();
  TypeId result;
  if (pointee_ && in_.peek() != ',') {
    result = std::exchange(element, pointee_);
    operands_.push_back(parse_value(result));
  } else {
    result = parse_next_operand();
  }
  Operation operation{Opcode::kGetElementPtr, result, flags, element.index()};
  bool is_plain = true;
  while (more_follows()) is_plain &= types_.integer_width(parse_operand()) != 0;
  if (!is_plain) operation.type = checked_type(start, fn_, operation, operands_);
  return operation;
}

void BodyParser::parse_successor() {
  in_.expect("label");
  successors_.push_back(parse_block_name());
}

void BodyParser::parse_successor_list() {
  in_.expect('[');
  parse_list(']', [&] { parse_successor(); });
}

Operation BodyParser::parse_terminator(Opcode op) {
  switch (op) {
    case Opcode::kRet:
      if (const uint32_t start = in_.offset(); parse_type() != kVoid) {
        in_.seek(start);
        parse_operand();
      }
      break;
    case Opcode::kBr:
      if (!in_.at("label")) {
        parse_operand();
        in_.expect(',');
        parse_successor();
        in_.expect(',');
      }
      parse_successor();
      break;
    case Opcode::kSwitch:
      parse_operand();
      in_.expect(',');
      parse_successor();
      for (in_.expect('['); !in_.eat(']'); parse_successor()) {
        operands_.push_back(parse_typed_constant());
        in_.expect(',');
      }
      break;
    case Opcode::kIndirectBr:
      parse_operand();
      in_.expect(',');
      parse_successor_list();
      break;
    case Opcode::kResume: parse_operand(); break;
    default: break;
  }
  return {op, kVoid};
}

bool BodyParser::parse_unwind_target() {
  in_.expect("unwind");
  if (in_.eat("to")) {
    in_.expect("caller");
    return false;
  }
  parse_successor();
  return true;
}

Operation BodyParser::parse_exception_handling(Opcode op) {
  in_.expect(op == Opcode::kCleanupRet || op == Opcode::kCatchRet ? "from" : "within");
  operands_.push_back(parse_value(kTokenType));
  switch (op) {
    case Opcode::kCleanupRet: parse_unwind_target(); return {op, kVoid};
    case Opcode::kCatchRet:
      in_.expect("to");
      parse_successor();
      return {op, kVoid};
    case Opcode::kCatchSwitch:
      parse_successor_list();
      return {.op = op, .type = kTokenType, .extra = parse_unwind_target() ? 1U : 0U};
    default:
      in_.expect('[');
      parse_list(']', [&] { operands_.push_back(parse_argument().value); });
      return {op, kTokenType};
  }
}

Operation BodyParser::parse_landing_pad() {
  Operation operation{Opcode::kLandingPad, parse_value_type()};
  if (in_.eat("personality")) {
    const uint32_t start = in_.offset();
    if (parse_typed_constant() != fn_->global().personality)
      Scanner::fail_at(start, "a function has one personality, which belongs in its first line");
  }
  operation.extra = in_.eat("cleanup") ? 1 : 0;
  for (bool is_filter = false; (is_filter = in_.eat("filter")) || in_.eat("catch");) {
    const uint32_t start = in_.offset();
    operands_.push_back(parse_typed_constant());
    if (types_[fn_->type_of(operands_.back())].is_array() != is_filter)
      Scanner::fail_at(start, is_filter ? "a filter needs an array" : "a catch clause cannot take an array");
  }
  return operation;
}

Operation BodyParser::parse_phi() {
  const Flags flags = parse_flags(Opcode::kPhi);
  const TypeId type = parse_value_type();
  const auto first = static_cast<uint32_t>(incoming_.size());
  for (bool more = in_.peek() == '['; more; more = more_follows()) {
    in_.expect('[');
    const Value value = parse_value(type);
    in_.expect(',');
    incoming_.push_back({value, parse_block_name()});
    in_.expect(']');
  }
  phis_.push_back({.first_incoming = first, .count = static_cast<uint32_t>(incoming_.size()) - first});
  return {Opcode::kPhi, type, flags};
}

Operation BodyParser::parse_alloca() {
  AllocaInfo info;
  info.in_alloca = in_.eat("inalloca");
  info.swift_error = in_.eat("swifterror");
  info.type = parse_value_type();
  if (info.type.index() >= AllocaInfo::kMaxTypes) in_.fail("the module has too many types");
  info.align = types_[info.type].preferred_align;
  uint32_t space = 0;
  while (more_follows()) {
    if (in_.eat("align")) {
      info.align = parse_alignment();
    } else if (in_.eat("inalloca")) {
      info.in_alloca = true;
    } else if (const std::optional<uint32_t> written = parse_optional_address_space()) {
      space = *written;
    } else if (operands_.empty()) {
      parse_operand();
    } else {
      in_.fail_expected("'align' or 'addrspace'");
    }
  }
  if (operands_.empty()) operands_.push_back(Value::small(32, 1));
  return {.op = Opcode::kAlloca, .type = types_.pointer(space), .extra = info.pack()};
}

std::optional<Align> BodyParser::parse_optional_alignment() {
  if (!more_follows()) return std::nullopt;
  in_.expect("align");
  // Until LLVM 11 `align 0` stood for the default.
  return in_.eat("0") ? std::nullopt : std::optional(parse_alignment());
}

Ordering BodyParser::parse_ordering() {
  const std::optional<Ordering> ordering = eat_one_of<Ordering>(kOrderingWords);
  if (!ordering) in_.fail_expected("an ordering such as 'seq_cst'");
  return *ordering;
}

void BodyParser::parse_atomicity(AccessInfo& access) {
  if (in_.eat("syncscope")) {
    in_.expect('(');
    access.sync_scope = module_.sync_scopes.intern(in_.read_string());
    if (access.sync_scope.index() >= AccessInfo::kMaxSyncScopes) in_.fail("the module has too many scopes");
    in_.expect(')');
  } else if (in_.eat("singlethread")) {
    access.sync_scope = module_.sync_scopes.intern("singlethread");
  }
  access.ordering = parse_ordering();
}

Operation BodyParser::parse_load() {
  const bool is_atomic = in_.eat("atomic");
  const Flags flags = in_.eat("volatile") ? Flags::kVolatile : Flags::kNone;
  TypeId type = parse_value_type();
  if (pointee_ && in_.peek() != ',') {
    operands_.push_back(parse_value(std::exchange(type, pointee_)));
  } else {
    parse_next_operand();
  }
  AccessInfo access;
  if (is_atomic) parse_atomicity(access);
  const std::optional<Align> align = parse_optional_alignment();
  access.align = align ? *align : types_[type].abi_align;
  return {Opcode::kLoad, type, flags, access.pack()};
}

Operation BodyParser::parse_freezing_load() {
  const uint32_t start = in_.offset();
  const Operation load = parse_load();
  if (AccessInfo::unpack(load.extra).ordering != Ordering::kNotAtomic)
    Scanner::fail_at(start, "a freezing load cannot be atomic");
  const Type& lane = types_[types_.scalar(load.type)];
  if (types_[load.type].scalable || !(lane.is_integer() || lane.is_float() || lane.is_pointer()))
    Scanner::fail_at(start, "a freezing load needs a number, a pointer or a fixed vector of them");
  is_freezing_load_ = true;
  return load;
}

Operation BodyParser::parse_store() {
  const bool is_atomic = in_.eat("atomic");
  const Flags flags = in_.eat("volatile") ? Flags::kVolatile : Flags::kNone;
  const TypeId type = parse_operand();
  parse_next_operand();
  AccessInfo access;
  if (is_atomic) parse_atomicity(access);
  const std::optional<Align> align = parse_optional_alignment();
  access.align = align ? *align : types_[type].abi_align;
  return {Opcode::kStore, kVoid, flags, access.pack()};
}

// Until LLVM 3.5 `cmpxchg` had one ordering, and gave only the value that it found.
Operation BodyParser::finish_old_exchange(AccessInfo access, Flags flags, TypeId type, uint32_t start) {
  access.failure_ordering = access.ordering == Ordering::kRelease  ? Ordering::kMonotonic
                            : access.ordering == Ordering::kAcqRel ? Ordering::kAcquire
                                                                   : access.ordering;
  const InstId exchange =
      edit_->create({Opcode::kCmpXchg, types_.structure(std::array{type, kI1}), flags, access.pack()},
                    operands_, {.source_offset = start});
  edit_->append(block_, exchange);
  operands_ = {exchange, constants_.integer(kI32, 0)};
  return {Opcode::kExtractValue, type};
}

Operation BodyParser::parse_atomic(Opcode op) {
  const uint32_t start = in_.offset();
  AccessInfo access;
  if (op == Opcode::kFence) {
    parse_atomicity(access);
    return {.op = op, .type = kVoid, .extra = access.pack()};
  }
  access.weak = op == Opcode::kCmpXchg && in_.eat("weak");
  const Flags flags = in_.eat("volatile") ? Flags::kVolatile : Flags::kNone;
  if (op == Opcode::kAtomicRmw) {
    access.elementwise = in_.eat("elementwise");
    const std::optional<RmwOperation> operation = eat_one_of<RmwOperation>(kRmwWords);
    if (!operation) in_.fail_expected("an operation such as 'add'");
    access.operation = *operation;
  }
  const TypeId pointer = parse_value_type();
  const bool is_typed = static_cast<bool>(pointee_);
  operands_.push_back(parse_value(pointer));
  const TypeId type = parse_next_operand();
  // No older version has these forms, and so they tell the module's version.
  if (op == Opcode::kAtomicRmw) {
    const bool is_on_integers = types_[type].is_vector() && types_[types_[type].element].is_integer();
    note_syntax(access.elementwise || is_on_integers
                    ? first_version_with_keyword("elementwise")
                    : first_version_with_keyword(spelling(kRmwWords, access.operation)));
  }
  if (op == Opcode::kCmpXchg) parse_next_operand();
  parse_atomicity(access);
  const bool is_old_exchange =
      op == Opcode::kCmpXchg && is_typed &&
      std::find(kOrderingWords.begin() + 1, kOrderingWords.end(), in_.peek_keyword()) == kOrderingWords.end();
  if (op == Opcode::kCmpXchg && !is_old_exchange) access.failure_ordering = parse_ordering();
  const uint64_t size = std::min(types_[type].store_size(), uint64_t{1} << Align::kMaxLog2);
  access.align = parse_optional_alignment().value_or(Align::of(std::bit_ceil(size)));
  if (is_old_exchange) return finish_old_exchange(access, flags, type, start);
  return {op, op == Opcode::kCmpXchg ? types_.structure(std::array{type, kI1}) : type, flags, access.pack()};
}

}  // namespace theriac
