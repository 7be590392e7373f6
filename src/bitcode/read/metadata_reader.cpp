#include "bitcode/read/metadata_reader.h"

#include <fmt/format.h>

#include "compat/old_expressions.h"
#include "ir/limits.h"
#include "text/characters.h"

namespace theriac::bitcode {

using Kind = MetadataEntry::Kind;

std::string read_metadata_name(Record& record) {
  record.require(!record.empty(), "this needs a name");
  const std::string name = escaped(record.take_text(), kNameCharacter);
  return is_digit(name[0]) ? "\\3" + name : name;
}

void MetadataReader::read_block(const BlockPlace& place, bool is_of_function) {
  is_of_function_ = is_of_function;
  is_in_block_ = true;
  first_index_ = entries_.size();
  promised_.clear();
  promised_locations_.clear();
  for (cursor_.enter(place); cursor_.next_record();) read_record(cursor_.record());
  is_in_block_ = false;
  if (first_index_ + promised_.size() > entries_.size())
    cursor_.fail("this block ends without defining all the metadata that it refers to");
  for (const MetadataId id : promised_locations_) {
    if (metadata_.kind(id) != MetadataKind::kLocation)
      cursor_.fail("a location in this block is inlined at something that is no location");
  }
}

void MetadataReader::read_record(Record& record) {
  const DebugLayout* layout = layout_for_code(record.code());
  const auto code = record.code<MetadataCode>();
  // As `erase_debug_nodes` has done in the module.
  if (tables_.drops_debug_info && (layout != nullptr || code == MetadataCode::kLocation))
    return metadata_.define(claim_next(), MetadataKind::kTuple, false, {});
  if (layout != nullptr) return read_debug_node(*layout, record);
  switch (code) {
    case MetadataCode::kStrings: return read_strings(record);
    case MetadataCode::kValue: return read_value(record);
    case MetadataCode::kTuple:
    case MetadataCode::kDistinctTuple: return read_tuple(record);
    case MetadataCode::kExpression: return read_expression(record);
    case MetadataCode::kArgumentList: return read_argument_list(record);
    case MetadataCode::kLocation: {
      const MetadataId id = claim_next();
      const bool is_distinct = record.next_flag();
      return metadata_.define(id, read_location(record, 0), is_distinct);
    }
    case MetadataCode::kName: return read_named_list(record);
    case MetadataCode::kGlobalAttachment: return read_global_attachments(record);
    // These tell where the other records are.
    case MetadataCode::kIndexOffset:
    case MetadataCode::kIndex: return;
    default: record.fail_code("metadata");
  }
}

MetadataId MetadataReader::promised(const Record& record, uint64_t index) {
  // No record has fewer bits than the id of its abbreviation.
  if (!is_in_block_ || index - entries_.size() > cursor_.bits_left() / kTopLevelIdWidth)
    record.fail_number("index of metadata", index);
  const size_t position = index - first_index_;
  if (position >= promised_.size()) promised_.resize(position + 1);
  if (!promised_[position]) promised_[position] = metadata_.reserve();
  return promised_[position];
}

bool MetadataReader::is_next_promised() const {
  const size_t position = entries_.size() - first_index_;
  return position < promised_.size() && promised_[position];
}

MetadataId MetadataReader::claim_next() {
  const MetadataId id = is_next_promised() ? promised_[entries_.size() - first_index_] : metadata_.reserve();
  entries_.push_back({Kind::kId, id.index()});
  return id;
}

void MetadataReader::add_entry(const Record& record, MetadataEntry entry) {
  record.require(!is_next_promised(), "only a node can be used before it is defined");
  entries_.push_back(entry);
}

MetadataId MetadataReader::id_at(const Record& record, uint64_t index) {
  if (index >= entries_.size()) return promised(record, index);
  const MetadataEntry& entry = entries_[index];
  if (entry.kind == Kind::kId) {
    if (entry.second != 0) tables_.charge(record, entry.second);
    return MetadataId(entry.first);
  }
  record.require(entry.kind == Kind::kString, "a value of a function cannot be part of other metadata");
  // A few bits name a string of any size, which is hashed and printed for each use.
  tables_.charge(record, entry.second);
  return metadata_.string(module_.origin.source.text().substr(entry.first, entry.second));
}

MetadataId MetadataReader::node_at(const Record& record, uint64_t index) {
  const MetadataId id = id_at(record, index);
  const MetadataKind kind = metadata_.kind(id);
  record.require(kind != MetadataKind::kString && kind != MetadataKind::kValue, "expected a metadata node");
  return id;
}

MetadataId MetadataReader::location_at(const Record& record, uint64_t index) {
  const MetadataId id = id_at(record, index);
  if (metadata_.kind(id) == MetadataKind::kNull) {
    promised_locations_.push_back(id);
  } else {
    record.require(metadata_.kind(id) == MetadataKind::kLocation || tables_.drops_debug_info,
                   "expected a location");
  }
  return id;
}

Value MetadataReader::describable(const Record& record, Value constant) const {
  ConstantPool& constants = module_.constants;
  record.require(constant && constants.kind(constant) != ConstantKind::kInlineAsm,
                 "this value can only be called");
  if (constant.is_pooled()) tables_.charge_parts(record, constant);
  return holds_old_expression(constants, constant) ? constants.poison(module_.type_of_constant(constant))
                                                   : constant;
}

void MetadataReader::read_strings(Record& record) {
  constexpr unsigned kSizeWidth = 6;
  const uint64_t count = record.next();
  const std::string_view blob = cursor_.blob();
  const uint64_t sizes_end = record.next_up_to(blob.size(), "offset of the strings");
  record.require(!blob.empty(), "the strings are missing");
  const auto start = static_cast<uint64_t>(blob.data() - tables_.stream.bytes.data());
  Cursor sizes(tables_.stream,
               {.id_width = kTopLevelIdWidth, .start = 8 * start, .end = 8 * (start + sizes_end)});
  uint64_t at = sizes_end;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t size = record.checked(sizes.variable(kSizeWidth), blob.size() - at, "size of a string");
    add_entry(record, {Kind::kString, static_cast<uint32_t>(tables_.stream.file_offset + start + at),
                       static_cast<uint32_t>(size)});
    at += size;
  }
}

void MetadataReader::read_value(Record& record) {
  const TypeId type = tables_.value_type(record);
  const uint64_t number = record.next_up_to(is_of_function_ ? UINT32_MAX : values_.size() - 1, "value");
  record.finish();
  if (is_of_function_ && (number >= values_.size() || values_[number].is_local()))
    return add_entry(record, {Kind::kLocal, static_cast<uint32_t>(number), type.index()});
  const Value constant = describable(record, record.pick(values_, number, "value"));
  add_entry(record,
            {Kind::kId, metadata_.constant(constant).index(), tables_.charge_parts(record, constant)});
}

void MetadataReader::read_tuple(Record& record) {
  const MetadataId id = claim_next();
  operands_.clear();
  for (const uint64_t code : record.rest()) operands_.push_back(nullable(record, code));
  metadata_.define(id, MetadataKind::kTuple, record.code<MetadataCode>() == MetadataCode::kDistinctTuple,
                   {.operands = operands_});
}

void MetadataReader::read_expression(Record& record) {
  record.require((record.next() & ~uint64_t{1}) == kExpressionHeader,
                 "this form of an expression is not known");
  if (is_next_promised())
    return metadata_.define(claim_next(), MetadataKind::kExpression, false, {.elements = record.rest()});
  entries_.push_back(
      {Kind::kId, metadata_.expression(record.rest()).index(), static_cast<uint32_t>(record.size())});
}

void MetadataReader::read_argument_list(Record& record) {
  const MetadataEntry list{Kind::kList, static_cast<uint32_t>(list_items_.size()),
                           static_cast<uint32_t>(record.size())};
  record.require(is_of_function_, "only a function can have a list of arguments");
  while (!record.empty()) {
    const MetadataEntry& item = list_items_.emplace_back(record.next_of(entries_, "index of metadata"));
    record.require(
        item.kind == Kind::kLocal || (item.kind == Kind::kId && metadata_.value(MetadataId(item.first))),
        "a list of arguments can hold only values");
  }
  add_entry(record, list);
}

Location MetadataReader::read_location(Record& record, uint64_t scope_bias) {
  Location location;
  location.line = static_cast<uint32_t>(record.next_up_to(UINT32_MAX, "line"));
  location.column = static_cast<uint16_t>(record.next_up_to(UINT16_MAX, "column"));
  location.scope = node_at(record, record.next() - scope_bias);
  if (const uint64_t call = record.next(); call != 0) location.inlined_at = location_at(record, call - 1);
  location.implicit_code = record.next_or_zero() != 0;
  location.atom_group =
      static_cast<uint32_t>(record.checked(record.next_or_zero(), UINT32_MAX, "group of instructions"));
  location.atom_rank =
      static_cast<uint8_t>(record.checked(record.next_or_zero(), UINT8_MAX, "rank of an instruction"));
  record.finish();
  return location;
}

// The record that follows holds the nodes.
void MetadataReader::read_named_list(Record& record) {
  record.require(!is_of_function_, "only a module can have named metadata");
  const std::string name = read_metadata_name(record);
  if (!cursor_.next_record() || cursor_.record().code<MetadataCode>() != MetadataCode::kNamedList)
    cursor_.fail("expected the nodes of '!" + name + "'");
  const auto [position, is_new] = named_lists_.insert(name, module_.named_metadata.size());
  if (is_new) module_.named_metadata.push_back({name});
  for (const uint64_t index : cursor_.record().rest())
    module_.named_metadata[*position].operands.push_back(node_at(cursor_.record(), index));
}

SmallVector<Attachment> MetadataReader::read_attachments(Record& record) {
  SmallVector<Attachment> attachments;
  record.require(record.size() <= 2 * kMaxAnnotations, "there are too many attachments in this record");
  while (!record.empty()) {
    const uint64_t code = record.next();
    const AttachmentKind* kind = tables_.attachment_kinds.find(code);
    if (kind == nullptr) record.fail_number("kind of attachment", code);
    attachments.push_back({*kind, node_at(record, record.next())});
  }
  return attachments;
}

void MetadataReader::read_global_attachments(Record& record) {
  const Value global = record.next_of(values_, "global");
  record.require(!is_of_function_ && (global.is_global() || !global), "these attachments need a global");
  const SmallVector<Attachment> attachments = read_attachments(record);
  // A function such as `llvm.dbg.value` is gone.
  if (global) module_[global.global()].attachments = metadata_.intern(attachments);
}

}  // namespace theriac::bitcode
