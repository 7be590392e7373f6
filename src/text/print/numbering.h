// The numbers of attribute groups and of new metadata nodes, in the order of first mention. Pool ids
// would depend on the timing of threads.
#pragma once

#include <span>
#include <vector>

#include "base/hash_map.h"
#include "ir/function.h"

namespace theriac {

class Numbering {
 public:
  explicit Numbering(const Module& module) : module_(module) {}

  // Numbers everything, and finds the nodes that the module's text needs.
  void add_module();
  // Numbers only what the function's own text mentions.
  void add_function(const Function& fn);

  uint32_t group(AttributeSetId id) const { return group_numbers_.get(id) - 1; }
  std::span<const AttributeSetId> groups() const { return groups_; }
  // Whether the node is written where it is used, and so has no number.
  bool is_inline(MetadataId id) const {
    const MetadataKind kind = module_.metadata.kind(id);
    return kind != MetadataKind::kTuple && kind != MetadataKind::kLocation &&
           kind != MetadataKind::kDebugNode && !source_number(id);
  }
  uint32_t node(MetadataId id) const {
    const std::optional<uint32_t> number = source_number(id);
    return number ? *number : new_numbers_.get(id);
  }
  // Whether the references in the text of an encoded debug node are still right.
  bool keeps_source_numbers() const { return module_.origin.node_numbers.size() != 0; }
  // The nodes that need a definition: those from the source in their order, then the new ones.
  std::vector<MetadataId> nodes() const;

 private:
  std::optional<uint32_t> source_number(MetadataId id) const { return module_.origin.node_numbers.get(id); }
  void add_header(const Global& global);
  void add_metadata_operands(std::span<const Value> operands);
  void add_records(const Function& fn, Function::RecordRange records);
  void add_group(AttributeListId attributes);
  void add_attachments(AttachmentsId attachments);
  void add_node(MetadataId id) {
    if (id && !(is_whole_module_ && reached_.contains(id))) add_unseen_node(id);
  }
  void add_unseen_node(MetadataId id);
  void add_referenced_nodes();

  const Module& module_;
  bool is_whole_module_ = false;
  IdVector<AttributeSetId, uint32_t> group_numbers_;  // one more than the number
  std::vector<AttributeSetId> groups_;
  HashMap<MetadataId, uint32_t> new_numbers_;
  std::vector<MetadataId> new_nodes_;
  IdSet<MetadataId> reached_;
  std::vector<MetadataId> unexplored_;
};

}  // namespace theriac
