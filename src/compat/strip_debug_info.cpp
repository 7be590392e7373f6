#include "compat/strip_debug_info.h"

#include <algorithm>

#include "ir/editor.h"

namespace theriac {

void erase_debug_nodes(Module& module) {
  MetadataTable& metadata = module.metadata;
  std::erase_if(module.named_metadata,
                [](const NamedMetadata& list) { return list.name.starts_with("llvm.dbg."); });
  for (const GlobalId id : module.globals())
    module[id].attachments = metadata.with(module[id].attachments, AttachmentKind::kDbg, {});

  const auto is_debug_node = [&](MetadataId id) {
    return metadata.kind(id) == MetadataKind::kLocation || metadata.kind(id) == MetadataKind::kDebugNode;
  };
  // The id of a loop lists the locations of its start and end.
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    const MetadataId id(i);
    const std::span<const MetadataId> operands = metadata.tuple_operands(id);
    if (operands.empty() || operands[0] != id) continue;
    std::vector<MetadataId> kept(operands.begin(), operands.end());
    if (std::erase_if(kept, is_debug_node) != 0)
      metadata.define(id, MetadataKind::kTuple, metadata[id].distinct, {.operands = kept});
  }
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    if (is_debug_node(MetadataId(i))) metadata.define(MetadataId(i), MetadataKind::kTuple, false, {});
  }
}

void erase_debug_info(Function& fn) {
  Editor edit(fn);
  Global& global = fn.module()[fn.id()];
  if (fn.module().metadata.find(global.attachments, AttachmentKind::kDbg))
    global.attachments = fn.module().metadata.with(global.attachments, AttachmentKind::kDbg, {});
  for (const BlockId block : fn.blocks()) {
    edit.detach_records(block, {});
    for (const InstId id : fn.insts(block)) {
      edit.detach_records(block, id);
      edit.set_location(id, {});
      if (fn.attachment(id, AttachmentKind::kAssignId))
        edit.set_attachment(id, AttachmentKind::kAssignId, {});
    }
  }
}

}  // namespace theriac
