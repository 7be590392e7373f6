#include "ir/metadata.h"

#include <charconv>

#include "base/check.h"
#include "base/small_vector.h"
#include "base/strings.h"

namespace theriac {

MetadataTable::MetadataTable() {
  for (const char* name : {"dbg",
                           "tbaa",
                           "prof",
                           "fpmath",
                           "range",
                           "tbaa.struct",
                           "invariant.load",
                           "alias.scope",
                           "noalias",
                           "nontemporal",
                           "nonnull",
                           "dereferenceable",
                           "dereferenceable_or_null",
                           "unpredictable",
                           "invariant.group",
                           "align",
                           "llvm.loop",
                           "llvm.access.group",
                           "noundef",
                           "annotation",
                           "nosanitize",
                           "DIAssignID"}) {
    kind_names_.intern(name);
  }
  check(attachment_kind("srcloc") == AttachmentKind::kSourceLocation,
        "the known attachments have their numbers");
}

std::span<const MetadataId> MetadataTable::tuple_operands(MetadataId id) const {
  const MetadataNode& node = nodes_[id];
  return node.kind == MetadataKind::kTuple ? node.body->operands : std::span<const MetadataId>();
}

std::string_view MetadataTable::text(MetadataId id) const {
  const MetadataNode& node = nodes_[id];
  return node.kind == MetadataKind::kString || node.kind >= MetadataKind::kExpression ? node.body->text : "";
}

std::string_view MetadataTable::specialized_name(MetadataId id) const {
  if (kind(id) != MetadataKind::kSpecialized) return {};
  return trimmed(text(id).substr(1, text(id).find('(') - 1));
}

std::string_view MetadataTable::field(MetadataId id, std::string_view name) const {
  if (kind(id) != MetadataKind::kSpecialized) return {};
  std::string_view rest = text(id).substr(text(id).find('('));
  while (rest.size() > 1) {
    const std::string_view entry = rest.substr(1, field_length(rest.substr(1)));
    const size_t colon = entry.find(':');
    if (trimmed(entry.substr(0, colon)) == name) return trimmed(entry.substr(colon + 1));
    rest.remove_prefix(1 + entry.size());
  }
  return {};
}

MetadataId MetadataTable::node_field(MetadataId id, std::string_view name) const {
  const std::string_view reference = field(id, name);
  uint32_t number = 0;
  if (!reference.starts_with('!') ||
      std::from_chars(reference.data() + 1, reference.data() + reference.size(), number).ec != std::errc()) {
    return {};
  }
  for (const MetadataId operand : nodes_[id].body->operands) {
    if (nodes_[operand].number == number) return operand;
  }
  return {};
}

const MetadataBody* MetadataTable::store(MetadataKind kind, MetadataBody body) {
  if (kind != MetadataKind::kSpecialized) body.text = arena_.copy(body.text);
  body.operands = arena_.copy(body.operands);
  body.splices = arena_.copy(body.splices);
  return arena_.copy<MetadataBody>({&body, 1}).data();
}

MetadataId MetadataTable::intern_body(MetadataKind kind, const MetadataBody& body) {
  const uint64_t hash = kind == MetadataKind::kTuple ? hash_span(body.operands) : hash_bytes(body.text);
  const auto matches = [&](const MetadataNode& node) {
    return node.kind == kind && node.body->text == body.text &&
           std::ranges::equal(node.body->operands, body.operands);
  };
  return nodes_.intern(hash, matches, [&] { return MetadataNode{.kind = kind, .body = store(kind, body)}; });
}

MetadataId MetadataTable::tuple(std::span<const MetadataId> operands) {
  return intern_body(MetadataKind::kTuple, {.operands = operands});
}

MetadataId MetadataTable::string(std::string_view text) {
  return intern_body(MetadataKind::kString, {.text = text});
}

MetadataId MetadataTable::expression(std::string_view text) {
  return intern_body(MetadataKind::kExpression, {.text = text});
}

MetadataId MetadataTable::constant(Value value) {
  const auto matches = [&](const MetadataNode& node) {
    return node.kind == MetadataKind::kValue && node.value == value;
  };
  return nodes_.intern(hash_words(value.bits()), matches,
                       [&] { return MetadataNode{.kind = MetadataKind::kValue, .value = value}; });
}

MetadataId MetadataTable::create_location(const Location& location, bool distinct) {
  return nodes_.add_distinct({.kind = MetadataKind::kLocation, .distinct = distinct, .location = location});
}

MetadataId MetadataTable::create_self_referring(std::span<const MetadataId> operands) {
  const MetadataId id = reserve();
  SmallVector<MetadataId> all(operands);
  all.insert(all.begin(), id);
  define(id, MetadataKind::kTuple, true, {.operands = all});
  return id;
}

MetadataId MetadataTable::reserve(uint32_t number) {
  if (number != MetadataNode::kNoNumber) number_limit_ = std::max(number_limit_, number + 1);
  return nodes_.add_distinct({.number = number});
}

void MetadataTable::define(MetadataId id, MetadataKind kind, bool distinct, const MetadataBody& body) {
  // The number is left alone: other threads may be reading it.
  MetadataNode& node = nodes_.edit(id);
  node.kind = kind;
  node.distinct = distinct;
  node.body = store(kind, body);
}

void MetadataTable::define(MetadataId id, const Location& location, bool distinct) {
  MetadataNode& node = nodes_.edit(id);
  node.kind = MetadataKind::kLocation;
  node.distinct = distinct;
  std::construct_at(&node.location, location);
}

MetadataId MetadataTable::find(AttachmentsId id, AttachmentKind kind) const {
  for (const Attachment attachment : attachments_[id]) {
    if (attachment.kind == kind) return attachment.node;
  }
  return {};
}

AttachmentsId MetadataTable::with(AttachmentsId id, AttachmentKind kind, MetadataId node) {
  if (find(id, kind) == node) return id;
  SmallVector<Attachment> attachments;
  for (const Attachment attachment : attachments_[id]) {
    if (attachment.kind != kind) attachments.push_back(attachment);
  }
  if (node) attachments.push_back({kind, node});
  return intern(attachments);
}

}  // namespace theriac
