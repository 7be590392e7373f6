// Calls, and the debug records that are calls in older versions.
#include "bitcode/write/body_writer.h"
#include "ir/spellings.h"

namespace theriac::bitcode {

uint32_t BodyWriter::as_metadata(Value value) {
  if (module_.constants.kind(value) == ConstantKind::kMetadata)
    return numbers_.metadata.index(MetadataId(module_.constants[value].extra));
  local_metadata_.push_back({value});
  return numbers_.metadata.count() + static_cast<uint32_t>(local_metadata_.size()) - 1;
}

void BodyWriter::write_bundles(std::span<const Bundle> bundles, std::span<const Value> operands) {
  for (const Bundle bundle : bundles) {
    add(numbers_.bundle_tags[bundle.tag]);
    for (const Value operand : operands.first(bundle.operand_count)) {
      if (fn_->type_of(operand) == kMetadataType) {
        add(kMetadataOperand);
        add_relative(as_metadata(operand));
      } else {
        add_typed_value(operand);
      }
    }
    operands = operands.subspan(bundle.operand_count);
    flush(FunctionCode::kBundle);
  }
}

FunctionCode BodyWriter::encode_call(const Inst& inst, std::span<const Value> operands) {
  constexpr std::array<uint64_t, 4> kTailBits = {0, CallBits::kTail, CallBits::kTail | CallBits::kMustTail,
                                                 CallBits::kNoTail};
  const CallSite& site = module_.call_sites[inst.call().site];
  size_t end_of_arguments = operands.size();
  if (site.bundles) {
    for (const Bundle bundle : module_.bundles[site.bundles]) end_of_arguments -= bundle.operand_count;
    write_bundles(module_.bundles[site.bundles], operands.subspan(end_of_arguments));
  }

  const uint64_t convention = site.calling_convention ? numbers_.convention(site.calling_convention) : 0;
  add(numbers_.attribute_lists.code(site.attributes));
  add(inst.op == Opcode::kInvoke ? convention | CallBits::kInvokeHasType
                                 : convention << CallBits::kConventionShift | CallBits::kHasType |
                                       kTailBits[static_cast<size_t>(inst.call().tail)] |
                                       (inst.flags != Flags::kNone ? CallBits::kHasFlags : 0));
  add_flags(inst);
  if (inst.op != Opcode::kCall) {
    const std::span<const Edge> successors = fn_->successors(inst.block);
    add_block(successors[0]);
    if (inst.op == Opcode::kCallBr) add(successors.size() - 1);
    for (const Edge edge : successors.subspan(1)) add_block(edge);
  }
  add_type(site.function_type);
  module_.constants.kind(operands[0]) == ConstantKind::kInlineAsm
      ? add_relative(numbers_.assembly(operands[0], site.function_type))
      : add_typed_value(operands[0]);
  const std::span<const TypeId> parameters = module_.types[site.function_type].members;
  for (size_t i = 1; i < end_of_arguments; ++i) {
    if (i > parameters.size()) {
      add_typed_value(operands[i]);
    } else {
      add_relative(parameters[i - 1] == kMetadataType ? as_metadata(operands[i]) : number_of(operands[i]));
    }
  }
  return inst.op == Opcode::kCall     ? FunctionCode::kCall
         : inst.op == Opcode::kInvoke ? FunctionCode::kInvoke
                                      : FunctionCode::kCallBr;
}

void BodyWriter::write_records(InstId before, bool ends_preamble) {
  const auto write_all = [&](Function::RecordRange records) {
    for (const RecordId id : records)
      numbers_.version < kDebugRecordsSince ? write_record_as_call(id) : write_record(id);
  };
  if (!ends_preamble) return write_all(fn_->records_after(fn_->previous(before)));
  const BlockId block = (*fn_)[before].block;
  write_all(fn_->leading_records(block));
  for (InstId id = fn_->first(block); id != before; id = fn_->next(id)) write_all(fn_->records_after(id));
}

uint32_t BodyWriter::described_values(RecordId id) {
  const DebugRecord& record = (*fn_)[id];
  std::span<const Value> values = fn_->operands(id);
  if (record.kind == DebugRecord::Kind::kAssign) values = values.first(values.size() - 1);
  if (!record.is_list)
    return values.empty() ? numbers_.metadata.index(module_.metadata.tuple({}))
                          : as_metadata(described_value(*fn_, values[0]));
  for (const Value value : values) as_metadata(described_value(*fn_, value));
  local_metadata_.push_back({.list_size = static_cast<uint32_t>(values.size())});
  return numbers_.metadata.count() + static_cast<uint32_t>(local_metadata_.size()) - 1;
}

void BodyWriter::write_record(RecordId id) {
  using enum DebugRecord::Kind;
  const DebugRecord& record = (*fn_)[id];
  const std::span<const Value> values = fn_->operands(id);
  const auto add_node = [&](MetadataId node) { add(numbers_.metadata.index(node)); };
  add_node(record.location);
  add_node(record.variable);
  if (record.kind == kLabel) return flush(FunctionCode::kLabelRecord);
  add_node(record.expression);
  if (record.kind == kValue && !record.is_list && !values.empty() &&
      fn_->type_of(values[0]) != kMetadataType) {
    // The short form has no room for the type of a later value.
    if (const uint32_t number = number_of(described_value(*fn_, values[0])); number < next_value_) {
      add_relative(number);
      return flush(FunctionCode::kSimpleValueRecord);
    }
  }
  add(described_values(id));
  if (record.kind == kAssign) {
    add_node(record.assign_id);
    add_node(record.address_expression);
    add(as_metadata(described_value(*fn_, values.back())));
  }
  flush(record.kind == kValue     ? FunctionCode::kValueRecord
        : record.kind == kDeclare ? FunctionCode::kDeclareRecord
        : record.kind == kAssign  ? FunctionCode::kAssignRecord
                                  : FunctionCode::kDeclareValueRecord);
}

// Downgrading has declared the function.
void BodyWriter::write_record_as_call(RecordId id) {
  const DebugRecord& record = (*fn_)[id];
  GlobalId& callee = debug_intrinsics_[static_cast<size_t>(record.kind)];
  if (!callee) callee = module_.find_global("llvm.dbg." + std::string(spelling(kRecordWords, record.kind)));
  const auto add_node = [&](MetadataId node) { add_relative(numbers_.metadata.index(node)); };
  add(0);
  add(CallBits::kHasType);
  add_type(module_[callee].value_type);
  add_value(callee);
  if (record.kind != DebugRecord::Kind::kLabel) add_relative(described_values(id));
  add_node(record.variable);
  if (record.kind != DebugRecord::Kind::kLabel) add_node(record.expression);
  if (record.kind == DebugRecord::Kind::kAssign) {
    add_node(record.assign_id);
    add_relative(as_metadata(described_value(*fn_, fn_->operands(id).back())));
    add_node(record.address_expression);
  }
  flush(FunctionCode::kCall);
  write_location(record.location);
  ++next_instruction_;
}

}  // namespace theriac::bitcode
