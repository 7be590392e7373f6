#include "ir/metadata.h"

#include "base/check.h"
#include "base/error.h"
#include "base/small_vector.h"

namespace theriac {

MetadataTable::MetadataTable(Module& module) : module_(module) {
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
                           "DIAssignID",
                           "nofpclass"}) {
    kind_names_.intern(name);
  }
  check(attachment_kind("srcloc") == AttachmentKind::kSourceLocation,
        "the known attachments have their numbers");
}

MetadataTable::MetadataTable(const MetadataTable& other, Module& module)
    : module_(module),
      nodes_(other.nodes_),
      arena_(other.arena_),
      kind_names_(other.kind_names_),
      attachments_(other.attachments_),
      decoder_(other.decoder_),
      decoded_(other.decoded_) {}

std::span<const MetadataId> MetadataTable::tuple_operands(MetadataId id) const {
  const MetadataNode& node = nodes_[id];
  return node.kind == MetadataKind::kTuple ? node.body->operands : std::span<const MetadataId>();
}

std::string_view MetadataTable::text(MetadataId id) const {
  const MetadataNode& node = nodes_[id];
  return node.kind == MetadataKind::kString ? node.body->text : "";
}

bool MetadataTable::copy_fields(MetadataId id, DebugFields& fields) const {
  const MetadataNode& node = nodes_[id];
  if (node.kind != MetadataKind::kDebugNode) return false;
  fields.assign(node.body->fields.begin(), node.body->fields.end());
  try {
    if (node.is_encoded()) decoder_(module_, node, fields);
    return true;
  } catch (const InputError&) {
    // Debug nodes are not verified, so a malformed one is passed on as it is.
    return false;
  }
}

std::optional<std::span<const DebugField>> MetadataTable::fields(MetadataId id) const {
  const MetadataNode& node = nodes_[id];
  if (node.kind != MetadataKind::kDebugNode) return std::nullopt;
  if (!node.is_encoded()) return node.body->fields;
  const std::scoped_lock lock(decoded_mutex_);
  const auto [entry, is_new] = decoded_.insert(id, std::nullopt);
  if (DebugFields fields; is_new && copy_fields(id, fields)) *entry = arena_.copy<DebugField>(fields);
  return *entry;
}

const MetadataBody* MetadataTable::store(MetadataKind kind, MetadataBody body) {
  if (kind != MetadataKind::kDebugNode) body.text = arena_.copy(body.text);
  body.operands = arena_.copy(body.operands);
  body.elements = arena_.copy(body.elements);
  body.fields = arena_.copy(body.fields);
  return arena_.copy<MetadataBody>({&body, 1}).data();
}

MetadataId MetadataTable::intern_body(MetadataKind kind, const MetadataBody& body) {
  const uint64_t hash = kind == MetadataKind::kTuple    ? hash_span(body.operands)
                        : kind == MetadataKind::kString ? hash_bytes(body.text)
                                                        : hash_span(body.elements);
  const auto matches = [&](const MetadataNode& node) {
    return node.kind == kind && node.body->text == body.text &&
           std::ranges::equal(node.body->operands, body.operands) &&
           std::ranges::equal(node.body->elements, body.elements);
  };
  return nodes_.intern(hash, matches, [&] { return MetadataNode{.kind = kind, .body = store(kind, body)}; });
}

MetadataId MetadataTable::tuple(std::span<const MetadataId> operands) {
  return intern_body(MetadataKind::kTuple, {.operands = operands});
}

MetadataId MetadataTable::string(std::string_view text) {
  return intern_body(MetadataKind::kString, {.text = text});
}

MetadataId MetadataTable::expression(std::span<const uint64_t> elements) {
  return intern_body(MetadataKind::kExpression, {.elements = elements});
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

void MetadataTable::define(MetadataId id, MetadataKind kind, bool distinct, const MetadataBody& body) {
  nodes_.edit(id) = {.kind = kind, .distinct = distinct, .body = store(kind, body)};
}

void MetadataTable::define(MetadataId id, DebugKind kind, bool distinct, std::span<const DebugField> fields) {
  SmallVector<MetadataId, 16> references;
  for (const DebugField& field : fields) {
    if (const MetadataId* node = std::get_if<MetadataId>(&field.value)) references.push_back(*node);
  }
  define(id, MetadataKind::kDebugNode, distinct, {.operands = references, .fields = fields});
  nodes_.edit(id).debug_kind = kind;
}

void MetadataTable::define_encoded(MetadataId id, DebugKind kind, bool distinct, std::string_view bytes,
                                   std::span<const MetadataId> references) {
  assert(decoder_ != nullptr && !bytes.empty());
  define(id, MetadataKind::kDebugNode, distinct, {.text = bytes, .operands = references});
  nodes_.edit(id).debug_kind = kind;
}

void MetadataTable::define(MetadataId id, const Location& location, bool distinct) {
  nodes_.edit(id) = {.kind = MetadataKind::kLocation, .distinct = distinct, .location = location};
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
