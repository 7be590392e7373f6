#include "bitcode/read/constant_reader.h"

#include <fmt/format.h>

#include "compat/old_expressions.h"
#include "ir/limits.h"
#include "ir/type_rules.h"
#include "text/characters.h"

namespace theriac::bitcode {

BlockAddress read_block_address(const ModuleTables& tables, Record& record) {
  record.next();
  const Value function = record.next_of(tables.values, "function");
  record.require(function.is_global() && tables.bodies.get(function.global()),
                 "'blockaddress' needs a function with a body");
  return {function.global(), record.next(), record.offset()};
}

void ConstantReader::read(const BlockPlace& place) {
  findings_.has_old_expressions = findings_.has_large_constants = false;
  findings_.block_addresses.clear();
  findings_.extents.clear();
  first_number_ = values_.size();
  waiting_.clear();
  waiting_operands_.clear();
  depth_ = 0;
  TypeId type = kI32;
  for (cursor_.enter(place); cursor_.next_record();) {
    Record& record = cursor_.record();
    if (record.code<ConstantCode>() == ConstantCode::kSetType) {
      type = tables_.value_type(record);
      continue;
    }
    const Value value = read_leaf(record, type);
    values_.push_back(value);
    if (value) {
      record.finish();
      waiting_.emplace_back();
      continue;
    }
    waiting_.push_back({type, record.code(), record.offset(), waiting_operands_.size(), record.size()});
    waiting_operands_.insert(waiting_operands_.end(), record.rest().begin(), record.rest().end());
  }
  for (size_t i = 0; i < waiting_.size(); ++i) {
    if (waiting_[i].code != 0) finished(first_number_ + i, cursor_.record());
  }
}

Value ConstantReader::read_leaf(Record& record, TypeId type) {
  using enum ConstantCode;
  ConstantPool& constants = module_.constants;
  switch (record.code<ConstantCode>()) {
    case kNull:
      if (const Type& lane = module_.types[module_.types.scalar(type)]; lane.is_integer() || lane.is_byte())
        tables_.charge(record, lane.bits / 8);
      return constants.zero(type);
    case kUndef: return constants.undef(type);
    case kPoison: return constants.poison(type);
    case kInteger:
    case kWideInteger:
    case kByte:
    case kWideByte: return read_integer(record, type);
    case kFloat: return read_float(record, type);
    case kString:
    case kTerminatedString: return read_string(record, type);
    case kData: return read_data(record, type);
    case kAssembly:
    case kUntypedAssembly: return read_assembly(record);
    case kBlockAddress: {
      const BlockAddress& address =
          findings_.block_addresses.emplace_back(read_block_address(tables_, record));
      const Value function = address.function;
      return constants.intern({.kind = ConstantKind::kBlockAddress,
                               .type = module_.type_of_constant(function),
                               .extra = tables_.address_label(address.block).index(),
                               .operands = {&function, 1}});
    }
    default:
      if (record.code() == 0) record.fail_code("constants");
      return {};
  }
}

Value ConstantReader::read_integer(Record& record, TypeId type) {
  using enum ConstantCode;
  const auto code = record.code<ConstantCode>();
  const Type& lane = module_.types[module_.types.scalar(type)];
  record.require(code == kInteger || code == kWideInteger ? lane.is_integer() : lane.is_byte(),
                 "this number does not fit the type of its constant");
  if (code == kWideInteger || code == kWideByte)
    return module_.constants.from_bits(type, read_wide_integer(tables_, record, lane.bits, record.size()));
  tables_.charge(record, lane.bits / 8);
  return module_.constants.from_bits(
      type, WideInt::from_signed(static_cast<uint32_t>(lane.bits), decode_signed(record.next())));
}

Value ConstantReader::read_float(Record& record, TypeId type) {
  const Type& lane = module_.types[module_.types.scalar(type)];
  record.require(lane.is_float(), "a floating-point number needs such a type");
  const uint32_t width = float_width(lane.format);
  std::array<uint64_t, 2> words = {record.next(), width > 64 ? record.next() : 0};
  // The first word has the highest 64 bits, and the second the lowest 16.
  if (lane.format == FloatFormat::kX87) words = {words[0] << 16 | (words[1] & 0xffff), words[0] >> 48};
  return module_.constants.floating(type, WideInt::from_words(width, words));
}

Value ConstantReader::read_string(Record& record, TypeId type) {
  std::string text = record.take_text();
  if (record.code<ConstantCode>() == ConstantCode::kTerminatedString) text += '\0';
  const Type& array = module_.types[type];
  record.require(array.is_array() && array.count == text.size() &&
                     (array.element == kI8 || array.element == module_.types.byte(8)),
                 "this string does not have the type of its constant");
  if (array.element == kI8) return module_.constants.bytes(text);
  std::vector<Value> elements;
  for (const char c : text)
    elements.push_back(module_.constants.from_bits(array.element, WideInt(8, static_cast<uint8_t>(c))));
  return module_.constants.aggregate(type, elements);
}

Value ConstantReader::read_data(Record& record, TypeId type) {
  const Type& whole = module_.types[type];
  const Type& lane = module_.types[whole.element];
  record.require((whole.is_array() || whole.is_fixed_vector()) && whole.count == record.size() &&
                     (lane.is_integer() || lane.is_float() || lane.is_byte()) && lane.bits <= 64,
                 "these numbers do not fit the type of their constant");
  std::vector<Value> elements;
  elements.reserve(record.size());
  for (const uint64_t word : record.take(record.size()))
    elements.push_back(
        module_.constants.from_bits(whole.element, WideInt(static_cast<uint32_t>(lane.bits), word)));
  return module_.constants.aggregate(type, elements);
}

// The IR takes the function type from each call.
Value ConstantReader::read_assembly(Record& record) {
  if (record.code<ConstantCode>() == ConstantCode::kAssembly) tables_.type(record);
  const uint64_t flags = record.next_up_to((1U << kAssemblyFlags.size()) - 1, "set of flags for assembly");
  std::string text;
  for (size_t i = 0; i < kAssemblyFlags.size(); ++i) {
    if ((flags >> i & 1) != 0) text.append(kAssemblyFlags[i]).append(" ");
  }
  text += '"' + escaped(record.take_text(record.next()), kPlainInString) + "\", \"";
  text += escaped(record.take_text(record.next()), kPlainInString) + '"';
  return module_.constants.intern({.kind = ConstantKind::kInlineAsm, .type = kPtr, .bytes = text});
}

Value ConstantReader::finished(uint64_t number, const Record& user) {
  if (const Value value = user.pick(values_, number, "value")) return value;
  user.require(number >= first_number_, "an intrinsic can only be called");
  Waiting& waiting = waiting_[number - first_number_];
  user.require(waiting.code != 0, "this constant contains itself");
  user.require(++depth_ <= kMaxNesting, "this constant is nested too deeply");
  Draft draft{Record(std::exchange(waiting.code, 0), waiting.offset,
                     std::span(waiting_operands_).subspan(waiting.first_operand, waiting.operand_count)),
              waiting.type};
  const Value value = build(draft);
  --depth_;
  draft.record.finish();
  draft.record.require(module_.type_of_constant(value) == draft.type,
                       "this constant does not have the type that was set");
  if (value.is_pooled() && !module_.constants[value].operands.empty())
    findings_.extents.insert(value, draft.extent);
  findings_.has_large_constants |= draft.extent.parts > Extent::kFreeParts;
  values_.set(number, value);
  return value;
}

void ConstantReader::add_operand(Draft& draft) {
  const Value value = draft.operands.emplace_back(finished(draft.record.next(), draft.record));
  const Extent* extent = nullptr;
  if (value.is_pooled()) {
    draft.record.require(module_.constants[value].kind != ConstantKind::kInlineAsm,
                         "inline assembly can only be called");
    extent = findings_.extents.find(value);
    if (extent == nullptr) extent = tables_.extents.find(value);
  } else {
    draft.record.require(value.is_constant(), "an argument cannot be part of a constant");
  }
  draft.extent.add_part(extent != nullptr ? *extent : Extent{}, draft.record);
}

// Each constant already knows its type.
void ConstantReader::add_typed_operand(Draft& draft) {
  tables_.type(draft.record);
  add_operand(draft);
}

Value ConstantReader::build(Draft& draft) {
  using enum ConstantCode;
  switch (const auto code = draft.record.code<ConstantCode>()) {
    case kAggregate: return build_aggregate(draft);
    case kPlainAddress:
    case kInBoundsAddress:
    case kOldRangedAddress:
    case kRangedAddress:
    case kAddress: return build_address(draft);
    case kPtrAuth:
    case kDeactivatedPtrAuth: return build_pointer_authentication(draft);
    case kLocalEquivalent:
    case kNoCfi:
      add_typed_operand(draft);
      draft.record.require(draft.operands[0].is_global(), "this constant needs a global");
      return module_.constants.intern(
          {.kind = code == kNoCfi ? ConstantKind::kNoCfi : ConstantKind::kDsoLocalEquivalent,
           .type = module_.type_of_constant(draft.operands[0]),
           .operands = draft.operands});
    default: return build_operation(draft);
  }
}

Value ConstantReader::build_aggregate(Draft& draft) {
  const Type& type = module_.types[draft.type];
  Record& record = draft.record;
  record.require((type.is_aggregate() || type.is_fixed_vector()) && type.element_count() == record.size(),
                 "these elements do not fit the type of their constant");
  for (uint64_t i = 0; !record.empty(); ++i) {
    add_operand(draft);
    record.require(module_.type_of_constant(draft.operands.back()) == type.element_at(i),
                   "an element of this constant has another type");
  }
  return module_.constants.aggregate(draft.type, draft.operands);
}

Value ConstantReader::build_address(Draft& draft) {
  using enum ConstantCode;
  Record& record = draft.record;
  const auto code = record.code<ConstantCode>();
  const TypeId element = tables_.type(record);
  uint64_t bits = code == kInBoundsAddress ? 1 : 0;
  if (code != kPlainAddress && code != kInBoundsAddress) bits = record.next();
  // The other bits are a hint that stood before an index until LLVM 19.
  if (code == kOldRangedAddress) bits &= 1;
  const std::optional<Flags> flags = flags_for_code(Opcode::kGetElementPtr, bits);
  if (!flags) record.fail_number("set of flags", bits);
  std::string range;
  if (code == kRangedAddress) {
    const auto [low, high] = read_range(tables_, record, record.next());
    range = fmt::format("inrange({}, {})", low.to_signed_string(), high.to_signed_string());
  }
  while (!record.empty()) add_typed_operand(draft);
  return expression(draft, {.op = Opcode::kGetElementPtr, .flags = *flags, .extra = element.index()}, range);
}

// Text leaves out the last operands if they are zero.
Value ConstantReader::build_pointer_authentication(Draft& draft) {
  constexpr size_t kRequired = 2;
  const size_t count = draft.record.code<ConstantCode>() == ConstantCode::kPtrAuth ? 4 : 5;
  for (size_t i = 0; i < count; ++i) add_operand(draft);
  while (draft.operands.size() > kRequired && module_.constants.is_zero(draft.operands.back()))
    draft.operands.pop_back();
  tables_.charge(draft.record, draft.extent.parts);
  const auto is_old = [&](Value operand) { return holds_old_expression(module_.constants, operand); };
  draft.record.require(std::ranges::none_of(draft.operands, is_old), kOldExpressionError);
  return module_.constants.intern({.kind = ConstantKind::kPtrAuth,
                                   .type = module_.type_of_constant(draft.operands[0]),
                                   .operands = draft.operands});
}

Value ConstantReader::build_operation(Draft& draft) {
  using enum ConstantCode;
  Record& record = draft.record;
  // One letter for each operand: 't' if its type comes first, and otherwise 'v'.
  const auto add_operands = [&](std::string_view forms) {
    for (const char form : forms) form == 't' ? add_typed_operand(draft) : add_operand(draft);
  };
  switch (record.code<ConstantCode>()) {
    case kBinary: {
      const Opcode op =
          binary_for_code(record.next(), module_.types[module_.types.scalar(draft.type)].is_float());
      add_operands("vv");
      const std::optional<Flags> flags = flags_for_code(op, record.next_or_zero());
      record.require(op != Opcode::kNone && flags, "this operation or one of its flags is not known");
      return expression(draft, {.op = op, .flags = *flags});
    }
    case kCast: {
      const Opcode op = record.next_of(kCasts, "cast");
      add_operands("t");
      return expression(draft, {op, draft.type});
    }
    case kCompare: {
      add_operands("tv");
      const std::optional<Predicate> predicate = predicate_for_code(record.next());
      record.require(predicate.has_value(), "this predicate is not known");
      return expression(draft, {.op = is_float_predicate(*predicate) ? Opcode::kFCmp : Opcode::kICmp,
                                .extra = static_cast<uint32_t>(*predicate)});
    }
    case kNegation:
      record.next_up_to(0, "unary operation");
      add_operands("v");
      return expression(draft, {Opcode::kFNeg});
    case kSelect: add_operands("vvv"); return expression(draft, {Opcode::kSelect});
    case kExtractElement: add_operands("tt"); return expression(draft, {Opcode::kExtractElement});
    case kInsertElement: add_operands("vvt"); return expression(draft, {Opcode::kInsertElement});
    case kShuffle: add_operands("vvv"); return expression(draft, {Opcode::kShuffleVector});
    case kResizingShuffle: add_operands("tvv"); return expression(draft, {Opcode::kShuffleVector});
    default: record.fail_code("constants");
  }
}

// A scalable splat has no record of its own: it is a shuffle of a vector that has the element in lane zero.
Value ConstantReader::as_splat(const Draft& shuffle) {
  ConstantPool& constants = module_.constants;
  const Value first = shuffle.operands[0];
  if (constants.kind(first) != ConstantKind::kExpression || constants[first].op != Opcode::kInsertElement)
    return {};
  const std::span<const Value> insertion = constants[first].operands;
  const bool is_splat = constants.is_zero(shuffle.operands[2]) && constants.is_zero(insertion[2]);
  return is_splat ? constants.splat(module_.types.with_shape_of(module_.type_of_constant(shuffle.operands[2]),
                                                                module_.type_of_constant(insertion[1])),
                                    insertion[1])
                  : Value{};
}

Value ConstantReader::expression(Draft& draft, const Operation& operation, std::string_view range) {
  const Typing typing = type_of_operation(module_, nullptr, operation, draft.operands);
  if (typing.error != nullptr)
    draft.record.fail(fmt::format("'{}' {}", opcode_name(operation.op), typing.error));
  // Casts between typed pointers have nothing left to do.
  if (operation.op == Opcode::kBitCast && typing.type == module_.type_of_constant(draft.operands[0]))
    return draft.operands[0];
  if (const Value splat = operation.op == Opcode::kShuffleVector ? as_splat(draft) : Value{}) return splat;
  const Value value = module_.constants.intern({.kind = ConstantKind::kExpression,
                                                .op = operation.op,
                                                .flags = operation.flags,
                                                .type = typing.type,
                                                .extra = operation.extra,
                                                .operands = draft.operands,
                                                .bytes = range});
  if (is_constant_opcode(operation.op)) return value;
  tables_.charge(draft.record, draft.extent.parts);
  if (const Value folded = fold_old_expression(module_, value)) return folded;
  findings_.has_old_expressions = true;
  return value;
}

}  // namespace theriac::bitcode
