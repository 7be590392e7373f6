#include "bitcode/write/body_writer.h"

#include "bitcode/write/blocks.h"

namespace theriac::bitcode {

void BodyWriter::write(BitWriter& out, const Function& fn) {
  fn_ = &fn;
  records_.clear();
  attachments_.clear();
  local_metadata_.clear();
  last_location_ = {};
  next_instruction_ = 0;
  number_locals();

  records_.record(FunctionCode::kBlockCount, {fn.block_count()});
  for (const BlockId block : fn.blocks()) write_block(block);
  for (const GlobalId user : numbers_.block_address_users(fn.id())) add(numbers_.globals[user]);
  if (!operands_.empty()) flush(FunctionCode::kBlockAddressUsers);
  if (has_names_) write_names();
  write_attachments();
  records_.end_parent();

  out.enter(Block::kFunction);
  write_local_metadata(out);
  out.leave_with(records_.bytes());
}

void BodyWriter::number_locals() {
  value_numbers_.resize(fn_->inst_id_limit());
  block_numbers_.resize(fn_->block_id_limit());
  uint32_t values = numbers_.value_count();
  uint32_t blocks = 0;
  has_names_ = false;
  const auto number = [&](InstId id) {
    value_numbers_[id] = values++;
    has_names_ |= !fn_->name(id).empty();
  };
  for (uint32_t i = 0; i < fn_->argument_count(); ++i) number(Function::argument(i));
  next_value_ = values;
  for (const BlockId block : fn_->blocks()) {
    block_numbers_[block] = blocks++;
    has_names_ |= !fn_->name(block).empty();
    for (const InstId id : fn_->insts(block)) {
      if ((*fn_)[id].type != kVoid) number(id);
    }
  }
}

// A debug record follows the instruction that it stands before, unless it is written as a call.
void BodyWriter::write_block(BlockId block) {
  const bool as_calls = numbers_.version < kDebugRecordsSince;
  // No record may stand before a phi or a pad.
  bool in_preamble = true;
  for (const InstId id : fn_->insts(block)) {
    const Opcode op = (*fn_)[id].op;
    const bool has_records = fn_->has_records() && op != Opcode::kPhi && !is_exception_pad(op);
    if (has_records && as_calls) write_records(id, in_preamble);
    write_instruction(id);
    if (has_records && !as_calls) write_records(id, in_preamble);
    in_preamble &= !has_records;
  }
}

void BodyWriter::write_instruction(InstId id) {
  flush(encode(id));
  const Annotations& annotations = fn_->annotations(id);
  if (annotations.location) write_location(annotations.location);
  if (annotations.attachments) attachments_.emplace_back(next_instruction_, annotations.attachments);
  ++next_instruction_;
  if ((*fn_)[id].type != kVoid) ++next_value_;
}

void BodyWriter::write_location(MetadataId location) {
  if (location == std::exchange(last_location_, location)) return flush(FunctionCode::kSameLocation);
  append_location(operands_, numbers_, module_.metadata.location(location), 1);
  flush(FunctionCode::kLocation);
}

// Names need not be unique: LLVM makes them so.
void BodyWriter::write_names() {
  const auto write_name = [&](MinorCode code, uint32_t number, std::string_view name) {
    if (name.empty()) return;
    add(number);
    append_text(operands_, name);
    records_.record(code, operands_);
    operands_.clear();
  };
  const auto write_value = [&](InstId id) {
    write_name(MinorCode::kValueName, value_numbers_[id], fn_->name(id));
  };
  records_.enter(Block::kNames);
  for (uint32_t i = 0; i < fn_->argument_count(); ++i) write_value(Function::argument(i));
  for (const BlockId block : fn_->blocks()) {
    write_name(MinorCode::kBlockName, block_numbers_[block], fn_->name(block));
    for (const InstId id : fn_->insts(block)) {
      if ((*fn_)[id].type != kVoid) write_value(id);
    }
  }
  records_.leave();
}

void BodyWriter::write_attachments() {
  const AttachmentsId own = fn_->global().attachments;
  if (!own && attachments_.empty()) return;
  const auto write = [&](AttachmentsId attachments) {
    append_attachments(operands_, numbers_, attachments);
    records_.record(MetadataCode::kAttachment, operands_);
    operands_.clear();
  };
  records_.enter(Block::kAttachments);
  if (own) write(own);
  for (const auto& [instruction, attachments] : attachments_) {
    add(instruction);
    write(attachments);
  }
  records_.leave();
}

void BodyWriter::write_local_metadata(BitWriter& out) {
  if (local_metadata_.empty()) return;
  out.enter(Block::kMetadata);
  uint32_t index = numbers_.metadata.count();
  for (const auto& [value, list_size] : local_metadata_) {
    if (value) {
      out.record(MetadataCode::kValue, {numbers_.types[fn_->type_of(value)], number_of(value)});
    } else {
      for (uint32_t item = index - list_size; item < index; ++item) add(item);
      out.record(MetadataCode::kArgumentList, operands_);
      operands_.clear();
    }
    ++index;
  }
  out.leave();
}

}  // namespace theriac::bitcode
