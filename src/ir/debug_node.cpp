#include "ir/debug_node.h"

#include <algorithm>
#include <cassert>

namespace theriac {
namespace {

template <typename T>
std::optional<T> field_of(const MetadataTable& metadata, MetadataId id, DebugKey key) {
  for (const DebugField& field : metadata.fields(id).value_or(std::span<const DebugField>())) {
    if (field.key == key && std::holds_alternative<T>(field.value)) return std::get<T>(field.value);
  }
  return std::nullopt;
}

}  // namespace

MetadataId node_field(const MetadataTable& metadata, MetadataId id, DebugKey key) {
  return field_of<MetadataId>(metadata, id, key).value_or(MetadataId{});
}

std::string_view string_field(const MetadataTable& metadata, MetadataId id, DebugKey key) {
  return field_of<std::string_view>(metadata, id, key).value_or("");
}

std::optional<uint64_t> number_field(const MetadataTable& metadata, MetadataId id, DebugKey key) {
  return field_of<uint64_t>(metadata, id, key);
}

std::optional<DebugNode> DebugNode::of(const MetadataTable& metadata, MetadataId id) {
  std::optional<DebugNode> node(metadata[id].debug_kind);
  if (!metadata.copy_fields(id, node->fields_)) node.reset();
  return node;
}

const DebugField* DebugNode::find(DebugKey key) const {
  for (const DebugField& field : fields()) {
    if (field.key == key) return &field;
  }
  return nullptr;
}

void DebugNode::set(DebugKey key, const DebugValue& value) {
  assert(std::ranges::count(schema_of(kind_).fields, key, &FieldSchema::key) == 1);
  const DebugField* field = find(key);
  if (field != nullptr && field->value == value) return;
  (field != nullptr ? fields_[field - fields_.data()] : fields_.emplace_back(DebugField{key})).value = value;
  is_edited_ = true;
}

void DebugNode::remove(DebugKey key) {
  const DebugField* field = find(key);
  if (field == nullptr) return;
  fields_.erase(fields_.begin() + (field - fields_.data()));
  is_edited_ = true;
}

void DebugNode::rename(DebugKey key, DebugKey new_key) {
  const DebugField* field = find(key);
  if (field == nullptr) return;
  fields_[field - fields_.data()].key = new_key;
  is_edited_ = true;
}

}  // namespace theriac
