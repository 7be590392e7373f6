// The Importer's work on metadata. Chains of nodes can be as long as the input makes them, so nothing here
// recurses along them.
#include "base/small_vector.h"
#include "link/importer.h"

namespace theriac::link {

bool Importer::is_uniqued_tuple(MetadataId id) const {
  return from_.metadata.kind(id) == MetadataKind::kTuple && !from_.metadata[id].distinct;
}

MetadataId Importer::metadata(MetadataId id) {
  if (const MetadataId known = nodes_.get(id)) return known;
  const MetadataTable& from = from_.metadata;
  MetadataId copy;
  if (is_uniqued_tuple(id) && !opened_tuples_.contains(id)) {
    unique_tuples(id);
    return nodes_[id];
  }
  switch (from.kind(id)) {
    case MetadataKind::kNull: return {};
    case MetadataKind::kString: copy = to_.metadata.string(from.text(id)); break;
    case MetadataKind::kExpression: copy = to_.metadata.expression(from.elements(id)); break;
    case MetadataKind::kValue:
      if (const Value value = constant(from.value(id))) copy = to_.metadata.constant(value);
      break;
    // The node may be on a cycle, so its id comes before its operands.
    default: copy = to_.metadata.reserve(); undefined_nodes_.push_back(id);
  }
  return nodes_.grow_to(id) = copy;
}

// Equal tuples must get equal ids, or the access types of two modules would be unrelated. So the operands of
// a tuple come before it.
void Importer::unique_tuples(MetadataId root) {
  SmallVector<MetadataId> stack = {root};
  while (!stack.empty()) {
    const MetadataId id = stack.back();
    const std::span<const MetadataId> operands = from_.metadata.tuple_operands(id);
    if (opened_tuples_.insert(id)) {
      for (const MetadataId operand : operands) {
        if (is_uniqued_tuple(operand) && !opened_tuples_.contains(operand)) stack.push_back(operand);
      }
      continue;
    }
    stack.pop_back();
    if (nodes_.get(id)) continue;
    SmallVector<MetadataId> copies;
    for (const MetadataId operand : operands) copies.push_back(metadata(operand));
    // A tuple that contains itself has just been given an id.
    if (!nodes_.get(id)) nodes_.grow_to(id) = to_.metadata.tuple(copies);
  }
}

void Importer::define(MetadataId original, MetadataId copy) {
  const MetadataNode& node = from_.metadata[original];
  if (node.kind == MetadataKind::kLocation) {
    Location location = node.location;
    location.scope = metadata(location.scope);
    location.inlined_at = metadata(location.inlined_at);
    return to_.metadata.define(copy, location, node.distinct);
  }
  if (node.kind == MetadataKind::kTuple) {
    SmallVector<MetadataId> operands;
    for (const MetadataId operand : node.body->operands) operands.push_back(metadata(operand));
    return to_.metadata.define(copy, MetadataKind::kTuple, node.distinct, {.operands = operands});
  }
  DebugFields fields;
  if (!from_.metadata.copy_fields(original, fields)) {
    throw InputError(from_.origin.source.first_mention(node.body->text),
                     "this debug information is malformed, so it cannot be linked");
  }
  for (DebugField& field : fields) {
    if (auto* id = std::get_if<MetadataId>(&field.value)) *id = metadata(*id);
    if (auto* text = std::get_if<std::string_view>(&field.value)) *text = to_.keep(*text);
    if (auto* literal = std::get_if<DebugLiteral>(&field.value)) literal->text = to_.keep(literal->text);
  }
  to_.metadata.define(copy, node.debug_kind, node.distinct, fields);
}

void Importer::finish_metadata() {
  while (!undefined_nodes_.empty()) {
    const MetadataId original = undefined_nodes_.back();
    undefined_nodes_.pop_back();
    define(original, nodes_[original]);
  }
}

AttachmentsId Importer::attachments(AttachmentsId id) {
  SmallVector<Attachment> copies;
  for (const Attachment attachment : from_.metadata[id])
    copies.push_back(
        {to_.metadata.attachment_kind(from_.metadata.name(attachment.kind)), metadata(attachment.node)});
  return to_.metadata.intern(copies);
}

}  // namespace theriac::link
