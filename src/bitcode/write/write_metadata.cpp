#include "bitcode/write/blocks.h"
#include "text/characters.h"

namespace theriac::bitcode {
namespace {

StringId name_of(AttachmentKind kind) { return StringId(static_cast<uint32_t>(kind)); }

void write_attachment_kinds(BitWriter& out, const Enumeration& numbers) {
  if (numbers.attachment_kinds.items().empty()) return;
  out.enter(Block::kAttachmentKinds);
  for (const StringId kind : numbers.attachment_kinds.items()) {
    out.text_record(MetadataCode::kAttachmentKind,
                    unescaped(numbers.module.metadata.name(AttachmentKind(kind.index()))),
                    {numbers.attachment_kinds[kind]});
  }
  out.leave();
}

void write_strings(BitWriter& out, std::span<const std::string_view> strings) {
  if (strings.empty()) return;
  BitWriter blob;
  for (const std::string_view text : strings) blob.variable(text.size(), 6);
  blob.align();
  const std::array<uint64_t, 2> operands = {strings.size(), blob.bytes().size()};
  std::vector<std::string_view> parts = {blob.bytes()};
  parts.insert(parts.end(), strings.begin(), strings.end());
  out.blob_record(static_cast<uint32_t>(MetadataCode::kStrings), operands, parts);
}

uint32_t encode_node(Operands& operands, const Enumeration& numbers,
                     const MetadataEnumeration::Node& listed) {
  if (listed.debug_kind != DebugKind::kNone) {
    const std::span<const uint64_t> draft = numbers.metadata.operands(listed);
    operands.assign(draft.begin(), draft.end());
    for (size_t i = 0; i < draft.size(); ++i) {
      if (listed.refers_at(i))
        operands[i] = numbers.metadata.code(MetadataId(static_cast<uint32_t>(draft[i])));
    }
    return layout_of(listed.debug_kind).code;
  }
  const MetadataNode& node = numbers.module.metadata[listed.id];
  const auto number = [](MetadataCode code) { return static_cast<uint32_t>(code); };
  operands.clear();
  switch (node.kind) {
    case MetadataKind::kLocation:
      operands.push_back(node.distinct);
      append_location(operands, numbers, node.location, 0);
      return number(MetadataCode::kLocation);
    case MetadataKind::kExpression:
      operands.push_back(kExpressionHeader);
      operands.insert(operands.end(), node.body->elements.begin(), node.body->elements.end());
      return number(MetadataCode::kExpression);
    default:
      for (const MetadataId operand : node.body->operands) operands.push_back(numbers.metadata.code(operand));
      return number(node.distinct ? MetadataCode::kDistinctTuple : MetadataCode::kTuple);
  }
}

}  // namespace

void append_attachments(Operands& operands, const Enumeration& numbers, AttachmentsId attachments) {
  for (const Attachment attachment : numbers.module.metadata[attachments]) {
    operands.push_back(numbers.attachment_kinds[name_of(attachment.kind)]);
    operands.push_back(numbers.metadata.index(attachment.node));
  }
}

void append_location(Operands& operands, const Enumeration& numbers, const Location& location,
                     uint64_t scope_bias) {
  operands.push_back(location.line);
  operands.push_back(location.column);
  operands.push_back(numbers.metadata.index(location.scope) + scope_bias);
  operands.push_back(numbers.metadata.code(location.inlined_at));
  operands.push_back(location.implicit_code);
  if ((location.atom_group != 0 || location.atom_rank != 0) && numbers.version >= kLocationGroupsSince)
    operands.insert(operands.end(), {location.atom_group, location.atom_rank});
}

void write_metadata(BitWriter& out, const Enumeration& numbers) {
  const Module& module = numbers.module;
  write_attachment_kinds(out, numbers);
  if (numbers.metadata.count() == 0 && module.named_metadata.empty()) return;
  out.enter(Block::kMetadata);
  write_strings(out, numbers.metadata.strings());
  for (const MetadataId id : numbers.metadata.values()) {
    const Value value = module.metadata.value(id);
    out.record(MetadataCode::kValue, {numbers.types[module.type_of_constant(value)], numbers.value(value)});
  }
  Operands operands;
  for (const std::span<const MetadataEnumeration::Node> nodes : numbers.metadata.nodes()) {
    for (const MetadataEnumeration::Node& node : nodes) {
      const uint32_t code = encode_node(operands, numbers, node);
      out.record(code, operands);
    }
  }
  for (const NamedMetadata& list : module.named_metadata) {
    out.text_record(MetadataCode::kName, unescaped(list.name));
    operands.clear();
    for (const MetadataId node : list.operands) operands.push_back(numbers.metadata.index(node));
    out.record(MetadataCode::kNamedList, operands);
  }
  for (const GlobalId id : numbers.globals.items()) {
    if (!module[id].attachments || module[id].body) continue;
    operands = {numbers.globals[id]};
    append_attachments(operands, numbers, module[id].attachments);
    out.record(MetadataCode::kGlobalAttachment, operands);
  }
  out.leave();
}

}  // namespace theriac::bitcode
