// Calls, and the debug records that used to be calls.
#include "bitcode/read/body_reader.h"

namespace theriac::bitcode {
namespace {

TailKind tail_kind(uint64_t bits) {
  if ((bits & CallBits::kMustTail) != 0) return TailKind::kMustTail;
  if ((bits & CallBits::kNoTail) != 0) return TailKind::kNoTail;
  return (bits & CallBits::kTail) != 0 ? TailKind::kTail : TailKind::kNone;
}

}  // namespace

void BodyReader::read_bundle() {
  const StringId tag = record_.next_of(tables_.bundle_tags, "tag of a bundle");
  record_without_location_.reset();
  operands_.clear();
  while (!record_.empty()) {
    if (record_.rest().front() == kMetadataOperand) {
      record_.next();
      operands_.push_back(metadata_operand(next_number()));
    } else {
      read_typed_operand();
    }
  }
  bundles_.push_back({tag, static_cast<uint32_t>(operands_.size())});
  bundle_operands_.insert(bundle_operands_.end(), operands_.begin(), operands_.end());
}

Operation BodyReader::read_call(Opcode op) {
  constexpr uint64_t kKnownBits = CallBits::kTail | CallBits::kMaxConvention << CallBits::kConventionShift |
                                  CallBits::kMustTail | CallBits::kNoTail | CallBits::kHasFlags;
  CallSite site{.attributes = tables_.attribute_list(record_, record_.next())};
  const uint64_t bits = record_.next();
  Flags flags = Flags::kNone;
  if (op == Opcode::kInvoke) {
    site.calling_convention = tables_.convention(record_, bits ^ CallBits::kInvokeHasType);
    read_successor();
    read_successor();
  } else {
    if ((bits & ~kKnownBits) != CallBits::kHasType) record_.fail_number("set of flags for a call", bits);
    site.calling_convention =
        tables_.convention(record_, bits >> CallBits::kConventionShift & CallBits::kMaxConvention);
    if ((bits & CallBits::kHasFlags) != 0) flags = flags_of(op, record_.next());
  }
  if (op == Opcode::kCallBr) {
    read_successor();
    for (uint64_t left = record_.next(); left > 0; --left) read_successor();
  }
  const uint64_t type_number = record_.next();
  site.function_type = record_.pick(tables_.types, type_number, "type");
  const Type& type = types_[site.function_type];
  record_.require(type.kind == TypeKind::kFunction, "a call needs the type of a function");

  const uint32_t callee = next_number();
  if (callee < values_.size() && !values_[callee] && op == Opcode::kCall && type.element == kVoid) {
    read_debug_intrinsic(tables_.debug_intrinsics.get(callee));
    return {};
  }
  record_.require(types_.is_pointer(add_typed_operand(callee)), "the callee must be a pointer");
  read_arguments(type);
  record_.require(module_.attributes[site.attributes].size() <= parameter_slot(operands_.size() - 1),
                  "there are attributes for more arguments than exist");
  const bool is_kept = upgrade_call(op, type_number, site);
  if (!bundles_.empty()) {
    site.bundles = module_.bundles.intern(bundles_);
    operands_.insert(operands_.end(), bundle_operands_.begin(), bundle_operands_.end());
    bundles_.clear();
    bundle_operands_.clear();
  }
  const TailKind tail = op == Opcode::kCall ? tail_kind(bits) : TailKind::kNone;
  return {is_kept ? op : Opcode::kNone, type.element, flags,
          CallInfo{module_.call_sites.intern(site), tail}.pack()};
}

void BodyReader::read_arguments(const Type& type) {
  for (const TypeId parameter : type.members)
    parameter == kMetadataType ? operands_.push_back(metadata_operand(next_number()))
                               : read_operand(parameter);
  record_.require(type.variadic || record_.empty(), "this call has more arguments than its type");
  while (!record_.empty()) read_typed_operand();
}

// Returns false if the call is to be dropped.
bool BodyReader::upgrade_call(Opcode op, uint64_t type_number, CallSite& site) {
  const Global& callee = module_[operands_[0].is_global() ? operands_[0].global() : GlobalId{}];
  const bool is_assembly = module_.constants.kind(operands_[0]) == ConstantKind::kInlineAsm;
  const bool has_old_type = callee.intrinsic != Intrinsic::kNone && callee.value_type != site.function_type &&
                            tables_.upgrades_intrinsics;
  const bool may_be_old =
      tables_.version.value_or(kOldestRead) < kOldestLlvm && (is_assembly || callee.is_intrinsic());
  if (!has_old_type && !may_be_old) return true;

  const Type& type = types_[site.function_type];
  if (std::ranges::count(type.members, kMetadataType) != 0) return true;
  const std::vector<TypeId>* pointees = tables_.pointees.find(type_number);
  CallArguments arguments;
  for (uint32_t i = 0; i + 1 < operands_.size(); ++i) {
    arguments.push_back({fn_->type_of(operands_[i + 1]), operands_[i + 1],
                         module_.attributes.id_at(site.attributes, parameter_slot(i)),
                         pointees != nullptr && i < pointees->size() ? (*pointees)[i] : TypeId{}});
  }
  const CallFate fate = has_old_type ? upgrade_arguments(*fn_, callee.intrinsic, arguments) : CallFate::kKept;
  add_element_type_of_intrinsic(module_, callee.name, arguments);
  if (is_assembly) add_element_types_of_assembly(module_, operands_[0], arguments);
  if (is_assembly && op == Opcode::kCallBr) {
    std::vector<StringId> labels;
    for (const BlockId block : std::span(successors_).subspan(1))
      labels.push_back(tables_.address_label(block.index() - blocks_[0].index()));
    upgrade_label_arguments(*fn_, labels, operands_[0], arguments);
  }

  const bool has_new_count = arguments.size() + 1 != operands_.size();
  SmallVector<AttributeSetId> slots = {module_.attributes.id_at(site.attributes, kFunctionSlot),
                                       module_.attributes.id_at(site.attributes, kResultSlot)};
  SmallVector<TypeId> parameters;
  operands_.resize(1);
  for (const CallArgument& argument : arguments) {
    operands_.push_back(argument.value);
    slots.push_back(argument.attributes);
    parameters.push_back(argument.type);
  }
  site.attributes = module_.attributes.intern(std::span<const AttributeSetId>(slots));
  if (has_new_count) site.function_type = types_.function(type.element, parameters);
  has_lost_lifetime_start_ |= fate == CallFate::kLostLifetimeStart;
  return fate == CallFate::kKept || op != Opcode::kCall || type.element != kVoid;
}

Value BodyReader::described_value(MetadataEntry entry) {
  if (entry.kind == MetadataEntry::Kind::kLocal) return value_at(entry.first, TypeId(entry.second));
  tables_.charge(record_, entry.second);
  return module_.metadata.value(MetadataId(entry.first));
}

// As in text, a value that is passed as metadata is an ordinary operand.
Value BodyReader::metadata_operand(uint64_t index) {
  const MetadataEntry entry = record_.pick(metadata_entries_, index, "index of metadata");
  const bool may_be_value =
      entry.kind == MetadataEntry::Kind::kLocal || entry.kind == MetadataEntry::Kind::kId;
  if (const Value value = may_be_value ? described_value(entry) : Value{}) return value;
  return module_.constants.metadata(metadata_.id_at(record_, index));
}

void BodyReader::add_record_operands(DebugRecord& record, uint64_t index) {
  const MetadataEntry entry = record_.pick(metadata_entries_, index, "index of metadata");
  if (entry.kind != MetadataEntry::Kind::kList) {
    record_.require(entry.kind != MetadataEntry::Kind::kString, "a string cannot describe a variable");
    return operands_.push_back(metadata_operand(index));
  }
  record_.require(operands_.empty() && !record.is_list, "a list of arguments cannot be an address");
  record.is_list = true;
  tables_.charge(record_, entry.second * sizeof(Value));
  for (const MetadataEntry item : metadata_.items_of(entry)) operands_.push_back(described_value(item));
}

void BodyReader::read_debug_intrinsic(DebugRecord::Kind kind) {
  const auto node = [&] { return metadata_.node_at(record_, next_number()); };
  DebugRecord record{.kind = kind};
  if (kind != DebugRecord::Kind::kLabel) add_record_operands(record, next_number());
  record.variable = node();
  if (kind != DebugRecord::Kind::kLabel) record.expression = node();
  if (kind == DebugRecord::Kind::kAssign) {
    record.assign_id = node();
    add_record_operands(record, next_number());
    record.address_expression = node();
  }
  record_without_location_ = record;
}

void BodyReader::read_debug_record() {
  using enum DebugRecord::Kind;
  const auto code = record_.code<FunctionCode>();
  const auto node = [&] { return metadata_.node_at(record_, record_.next()); };
  record_.require(!instructions_.empty(), "a debug record must follow its instruction");
  record_without_location_.reset();
  operands_.clear();
  DebugRecord record{.kind = code == FunctionCode::kDeclareRecord        ? kDeclare
                             : code == FunctionCode::kAssignRecord       ? kAssign
                             : code == FunctionCode::kLabelRecord        ? kLabel
                             : code == FunctionCode::kDeclareValueRecord ? kDeclareValue
                                                                         : kValue};
  record.location = metadata_.location_at(record_, record_.next());
  record.variable = node();
  if (record.kind != kLabel) record.expression = node();
  if (code == FunctionCode::kSimpleValueRecord) {
    // The value is counted from after the instruction that the record stands before.
    read_typed_operand();
    if (operands_[0].is_constant()) operands_[0] = metadata_.describable(record_, operands_[0]);
  } else if (record.kind != kLabel) {
    add_record_operands(record, record_.next());
  }
  if (record.kind == kAssign) {
    record.assign_id = node();
    record.address_expression = node();
    add_record_operands(record, record_.next());
  }
  record_.finish();
  insert_record(record);
}

void BodyReader::set_location(MetadataId location) {
  record_.require(!instructions_.empty(), "a location must follow its instruction");
  last_location_ = location;
  if (instructions_.back()) return edit_->set_location(instructions_.back(), location);
  if (!record_without_location_ || !location) return;
  record_without_location_->location = location;
  insert_record(*std::exchange(record_without_location_, std::nullopt));
}

void BodyReader::insert_record(const DebugRecord& record) {
  edit_->insert_record(record_block_, record_anchor_, edit_->create_record(record, operands_));
}

}  // namespace theriac::bitcode
