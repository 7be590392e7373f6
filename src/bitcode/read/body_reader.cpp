#include "bitcode/read/body_reader.h"

#include <fmt/format.h>

#include "base/error.h"
#include "compat/old_expressions.h"
#include "compat/strip_debug_info.h"

namespace theriac::bitcode {

void BodyReader::read(GlobalId id, Function& function) {
  start(id, function);
  for (Cursor::Entry entry = cursor_.advance(); entry != Cursor::Entry::kEnd; entry = cursor_.advance())
    entry == Cursor::Entry::kRecord ? read_record() : read_inner_block();
  finish(function);
}

void BodyReader::start(GlobalId id, Function& function) {
  if (fn_ != &function) edit_.emplace(function);
  fn_ = &function;
  edit_->start(module_, id);
  cursor_.enter(tables_.bodies[id]);
  values_.restart_after(tables_.values);
  for (uint32_t i = 0; i < fn_->argument_count(); ++i) values_.push_back(Function::argument(i));
  metadata_entries_.restart_after(tables_.metadata);
  metadata_.start_function();
  blocks_.clear();
  finished_blocks_ = 0;
  instructions_.clear();
  last_offset_ = 0;
  placeholders_.clear();
  has_old_expressions_ = tables_.has_old_expressions;
  has_large_constants_ = tables_.has_large_constants;
  has_lost_lifetime_start_ = false;
  bundles_.clear();
  bundle_operands_.clear();
  phis_.clear();
  phi_entries_.clear();
  phi_numbers_.clear();
  last_location_ = {};
  record_without_location_.reset();
}

void BodyReader::read_inner_block() {
  switch (cursor_.block().id) {
    case Block::kConstants:
      if (!instructions_.empty())
        cursor_.fail("the constants of a function must come before its instructions");
      // The reader knows the extents of only one block, so a second could double them again.
      if (values_.size() != tables_.values.size() + fn_->argument_count())
        cursor_.fail("the function already has a block of constants");
      constants_.read(cursor_.block());
      has_large_constants_ |= constants_.findings().has_large_constants;
      has_old_expressions_ |= constants_.findings().has_old_expressions;
      for (const BlockAddress& address : constants_.findings().block_addresses) {
        const std::vector<uint64_t>* known = tables_.address_taken_blocks.find(address.function);
        if (known == nullptr || !std::ranges::binary_search(*known, address.block))
          throw InputError(address.offset,
                           "only the first constants of a function can take the address of a block");
      }
      return;
    case Block::kMetadata: return metadata_.read_block_of_function(cursor_.block());
    case Block::kNames: return read_names();
    case Block::kAttachments: return read_attachments();
    case Block::kUseListOrder: return;  // which has no effect on what the program does
    default: cursor_.fail_block();
  }
}

void BodyReader::read_record() {
  using enum FunctionCode;
  switch (record_.code<FunctionCode>()) {
    case kBlockCount: return create_blocks();
    case kLocation:
      return set_location(module_.metadata.create_location(metadata_.read_location(record_, 1)));
    case kSameLocation: return set_location(last_location_);
    case kBundle: return read_bundle();
    case kBlockAddressUsers: return;  // which `address_taken_blocks` has made needless
    case kValueRecord:
    case kDeclareRecord:
    case kAssignRecord:
    case kSimpleValueRecord:
    case kLabelRecord:
    case kDeclareValueRecord: return read_debug_record();
    default: return read_instruction();
  }
}

void BodyReader::create_blocks() {
  record_.require(blocks_.empty(), "the function has already stated its number of blocks");
  // Each block needs a record, and no record has fewer bits than the id of its abbreviation.
  const uint64_t count =
      record_.next_up_to(cursor_.bits_left() / tables_.bodies[fn_->id()].id_width, "number of blocks here");
  for (uint64_t i = 0; i < count; ++i) {
    blocks_.push_back(edit_->create_block());
    edit_->place_after(fn_->last_block(), blocks_.back());
  }
}

void BodyReader::read_instruction() {
  record_.require(finished_blocks_ < blocks_.size(),
                  "this instruction lies outside of the blocks of its function");
  const BlockId block = blocks_[finished_blocks_];
  // Two short records can begin in one byte, but an offset should name one instruction.
  last_offset_ = std::max(record_.offset(), last_offset_ + 1);
  record_block_ = block;
  record_anchor_ = fn_->terminator(block);
  if (!record_anchor_) edit_->set_source_offset(block, last_offset_);
  record_without_location_.reset();
  operands_.clear();
  successors_.clear();

  const Operation operation = read_operation();
  record_.finish();
  record_.require(bundles_.empty(), "only a call can follow an operand bundle");
  if (operation.op == Opcode::kNone) return instructions_.push_back({});
  const InstId id = edit_->create(operation, operands_, {.source_offset = last_offset_});
  edit_->append(block, id);
  instructions_.push_back(id);
  if (operation.type != kVoid) define_value(id);
  if (operation.op == Opcode::kPhi) phis_.back().phi = id;
  for (const BlockId successor : successors_) edit_->add_edge(block, successor);
  if (is_terminator(operation.op)) ++finished_blocks_;
}

void BodyReader::define_value(InstId id) {
  if (const InstId placeholder = placeholders_.empty() ? InstId{} : placeholders_.get(values_.size())) {
    record_.require((*fn_)[placeholder].type == (*fn_)[id].type,
                    "this value was used earlier with another type");
    edit_->replace(placeholder, id);
    placeholders_.erase(values_.size());
  }
  values_.push_back(id);
}

Value BodyReader::value_at(uint64_t number, TypeId type) {
  Value value;
  if (number < values_.size()) [[likely]] {
    value = known_value(static_cast<uint32_t>(number));
  } else {
    InstId& placeholder = placeholders_[number];
    if (!placeholder) placeholder = edit_->create({.type = type}, {}, {.source_offset = record_.offset()});
    value = placeholder;
  }
  record_.require(fn_->type_of(value) == type,
                  "an operand does not have the type that this record calls for");
  return value;
}

TypeId BodyReader::add_typed_operand(uint32_t number) {
  const Value value =
      number < values_.size() ? known_value(number) : value_at(number, tables_.value_type(record_));
  operands_.push_back(value);
  return fn_->type_of(value);
}

void BodyReader::read_names() {
  for (inner_.enter(cursor_.block()); inner_.next_record();) {
    Record& record = inner_.record();
    if (record.code<MinorCode>() == MinorCode::kBlockName) {
      const BlockId block = record.next_of(blocks_, "block");
      edit_->set_name(block, module_.keep(record.take_name()));
    } else if (record.code<MinorCode>() == MinorCode::kValueName) {
      const Value value = record.next_of(values_, "value");
      record.require(value.is_local(), "a function can name only its own values");
      edit_->set_name(value.inst(), module_.keep(record.take_name()));
    } else {
      record.fail_code("names");
    }
  }
}

void BodyReader::read_attachments() {
  for (inner_.enter(cursor_.block()); inner_.next_record();) {
    Record& record = inner_.record();
    if (record.code<MetadataCode>() != MetadataCode::kAttachment) record.fail_code("attachments");
    if (record.size() % 2 == 0) {
      module_[fn_->id()].attachments = module_.metadata.intern(metadata_.read_attachments(record));
      continue;
    }
    const InstId id = record.next_of(instructions_, "instruction");
    const SmallVector<Attachment> attachments = metadata_.read_attachments(record);
    for (const Attachment& attachment : attachments) {
      record.require(attachment.kind != AttachmentKind::kDbg &&
                         std::ranges::count(attachments, attachment.kind, &Attachment::kind) == 1,
                     "an instruction cannot have this attachment here");
    }
    if (id) edit_->set_attachments(id, module_.metadata.intern(attachments));
  }
}

void BodyReader::connect_phis() {
  for (const PendingPhi& pending : phis_) {
    const Record phi(0, fn_->annotations(pending.phi).source_offset, {});
    for (size_t i = pending.first_entry; i < pending.first_entry + pending.count; ++i) {
      const Value value = phi_entries_[i].value = phi.pick(values_, phi_numbers_[i], "value");
      phi.require(value && fn_->type_of(value) == (*fn_)[pending.phi].type,
                  "an entry of this phi has another type");
    }
    phi_connector_.connect(*edit_, pending.phi,
                           std::span(phi_entries_).subspan(pending.first_entry, pending.count));
  }
}

void BodyReader::mark_address_taken_blocks() {
  const std::vector<uint64_t>* numbers = tables_.address_taken_blocks.find(fn_->id());
  if (numbers == nullptr) return;
  for (const uint64_t number : *numbers) {
    if (number >= blocks_.size())
      cursor_.fail(fmt::format("a 'blockaddress' names block {} of this function, which has {}", number,
                               blocks_.size()));
    edit_->set_address_label(blocks_[number], tables_.address_label(number));
  }
}

void BodyReader::charge_constants() {
  for (const BlockId block : blocks_) {
    for (const InstId id : fn_->insts(block)) {
      const Record record(0, fn_->annotations(id).source_offset, {});
      for (const Value operand : fn_->operands(id)) tables_.charge_parts(record, operand);
    }
  }
}

void BodyReader::finish(Function& function) {
  if (blocks_.empty() || finished_blocks_ != blocks_.size())
    cursor_.fail("the function ends before its last block does");
  if (!placeholders_.empty()) cursor_.fail("the function ends without defining all the values that it uses");
  connect_phis();
  mark_address_taken_blocks();
  if (has_large_constants_) charge_constants();
  if (has_old_expressions_) expand_old_expressions(*edit_);
  if (tables_.drops_debug_info) erase_debug_info(function);
  if (has_lost_lifetime_start_) erase_lifetime_markers(*edit_);
}

}  // namespace theriac::bitcode
