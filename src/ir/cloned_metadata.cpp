#include "ir/cloned_metadata.h"

#include "ir/debug_node.h"
#include "ir/editor.h"

namespace theriac {
namespace {

// Maps each node that belongs to the original function to a copy, and every other node to itself. Chains of
// scopes can be as long as the input makes them, so this works from a list and does not recurse.
class Separator {
 public:
  Separator(MetadataTable& metadata, MetadataId subprogram) : metadata_(metadata), subprogram_(subprogram) {}

  // The copy is defined only by `finish`.
  MetadataId map(MetadataId id) {
    if (const MetadataId known = copies_.get(id)) return known;
    if (!id || !needs_copy(id)) return id;
    pending_.push_back(id);
    return copies_[id] = metadata_.reserve();
  }

  AttachmentsId map(AttachmentsId id) {
    SmallVector<Attachment> attachments(metadata_[id]);
    for (Attachment& attachment : attachments) {
      if (attachment.kind == AttachmentKind::kDbg || attachment.kind == AttachmentKind::kLoop ||
          attachment.kind == AttachmentKind::kAssignId)
        attachment.node = map(attachment.node);
    }
    return metadata_.intern(attachments);
  }

  void finish() {
    while (!pending_.empty()) {
      const MetadataId id = pending_.back();
      pending_.pop_back();
      define_copy(id, copies_.get(id));
    }
  }

 private:
  bool is_in_subprogram(MetadataId id) {
    SmallVector<MetadataId> path;
    // Marking each node as outside first also ends a malformed cycle.
    while (id && id != subprogram_ && is_inside_.insert(id, false).second) {
      path.push_back(id);
      id = node_field(metadata_, id, DebugKey::kScope);
    }
    const bool is_inside = id && (id == subprogram_ || is_inside_.get(id));
    for (const MetadataId node : path) is_inside_[node] = is_inside;
    return is_inside;
  }

  bool needs_copy(MetadataId id) {
    const std::span<const MetadataId> operands = metadata_.tuple_operands(id);
    if (metadata_.kind(id) == MetadataKind::kLocation || (!operands.empty() && operands[0] == id))
      return true;
    if (!metadata_.fields(id)) return false;
    switch (metadata_[id].debug_kind) {
      case DebugKind::kAssignID: return true;
      case DebugKind::kSubprogram: return id == subprogram_;
      case DebugKind::kLexicalBlock:
      case DebugKind::kLexicalBlockFile:
      case DebugKind::kLocalVariable:
      case DebugKind::kLabel: return is_in_subprogram(id);
      default: return false;
    }
  }

  void define_copy(MetadataId id, MetadataId copy) {
    const bool distinct = metadata_[id].distinct;
    if (metadata_.kind(id) == MetadataKind::kLocation) {
      Location location = metadata_.location(id);
      location.scope = map(location.scope);
      location.inlined_at = map(location.inlined_at);
      return metadata_.define(copy, location, distinct);
    }
    if (metadata_.kind(id) == MetadataKind::kTuple) {
      SmallVector<MetadataId> operands(metadata_.tuple_operands(id));
      for (MetadataId& operand : operands) operand = map(operand);
      return metadata_.define(copy, MetadataKind::kTuple, distinct, {.operands = operands});
    }
    std::optional<DebugNode> node = DebugNode::of(metadata_, id);
    if (!node) return;
    if (const std::optional<MetadataId> scope = node->get<MetadataId>(DebugKey::kScope))
      node->set(DebugKey::kScope, map(*scope));
    if (const std::optional<MetadataId> retained = node->get<MetadataId>(DebugKey::kRetainedNodes))
      node->set(DebugKey::kRetainedNodes, copies_among(*retained));
    node->store(metadata_, copy, distinct);
  }

  // The types and imports inside a subprogram stay with the original.
  MetadataId copies_among(MetadataId list) {
    SmallVector<MetadataId> copies;
    for (const MetadataId id : metadata_.tuple_operands(list)) {
      if (const MetadataId copy = map(id); copy != id) copies.push_back(copy);
    }
    return metadata_.tuple(copies);
  }

  MetadataTable& metadata_;
  MetadataId subprogram_;
  HashMap<MetadataId, MetadataId> copies_;
  HashMap<MetadataId, bool> is_inside_;
  std::vector<MetadataId> pending_;
};

}  // namespace

void separate_metadata_of_clone(Function& clone) {
  Global& global = clone.module()[clone.id()];
  MetadataTable& metadata = clone.module().metadata;
  Separator separator(metadata, metadata.find(global.attachments, AttachmentKind::kDbg));
  Editor edit(clone);
  const auto map_records = [&](Function::RecordRange records) {
    for (const RecordId id : records) {
      DebugRecord record = clone[id];
      for (MetadataId* node : {&record.variable, &record.location, &record.assign_id})
        *node = separator.map(*node);
      edit.set_record(id, record, SmallVector<Value>(clone.operands(id)));
    }
  };
  global.attachments = separator.map(global.attachments);
  for (const BlockId block : clone.blocks()) {
    map_records(clone.leading_records(block));
    for (const InstId id : clone.insts(block)) {
      edit.set_location(id, separator.map(clone.location(id)));
      edit.set_attachments(id, separator.map(clone.annotations(id).attachments));
      map_records(clone.records_after(id));
    }
  }
  separator.finish();
}

}  // namespace theriac
