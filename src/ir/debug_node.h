// The nodes that describe the source program, such as a DISubprogram, as lists of fields.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/small_vector.h"
#include "ir/debug_schema.h"
#include "ir/metadata.h"

namespace theriac {

// Each of these is empty if the node lacks the field, if the field holds something else, or if the node is no
// debug node or is malformed.
MetadataId node_field(const MetadataTable& metadata, MetadataId id, DebugKey key);
std::string_view string_field(const MetadataTable& metadata, MetadataId id, DebugKey key);
std::optional<uint64_t> number_field(const MetadataTable& metadata, MetadataId id, DebugKey key);

// A copy of a node's fields, to be edited and then stored.
class DebugNode {
 public:
  explicit DebugNode(DebugKind kind) : kind_(kind) {}
  // Nothing unless it is a debug node that can be decoded.
  static std::optional<DebugNode> of(const MetadataTable& metadata, MetadataId id);

  DebugKind kind() const { return kind_; }
  std::span<const DebugField> fields() const { return fields_; }
  bool has(DebugKey key) const { return find(key) != nullptr; }
  // Nothing if the field is absent, or holds another of DebugValue's types.
  template <typename T>
  std::optional<T> get(DebugKey key) const {
    const DebugField* field = find(key);
    const T* value = field != nullptr ? std::get_if<T>(&field->value) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
  }

  // A string must live as long as the module: see Module::keep.
  void set(DebugKey key, const DebugValue& value);
  void remove(DebugKey key);
  // The field keeps its place and value.
  void rename(DebugKey key, DebugKey new_key);
  bool is_edited() const { return is_edited_; }

  // Makes this the definition of a node, which may be one from MetadataTable::reserve.
  void store(MetadataTable& metadata, MetadataId id, bool distinct) const {
    metadata.define(id, kind_, distinct, fields_);
  }

 private:
  const DebugField* find(DebugKey key) const;

  DebugKind kind_;
  DebugFields fields_;
  bool is_edited_ = false;
};

}  // namespace theriac
