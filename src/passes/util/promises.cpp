#include "passes/util/promises.h"

#include "base/function_ref.h"
#include "base/small_vector.h"
#include "ir/call.h"
#include "ir/debug_info.h"

namespace theriac {
namespace {

bool makes_poison(AttachmentKind kind) {
  return kind == AttachmentKind::kRange || kind == AttachmentKind::kNonNull || kind == AttachmentKind::kAlign;
}

// Returns whether any was dropped.
bool keep_attachments(Editor& edit, InstId id, FunctionRef<bool(Attachment)> stays) {
  MetadataTable& metadata = edit.module().metadata;
  const std::span<const Attachment> all = metadata[edit.function().annotations(id).attachments];
  SmallVector<Attachment> kept;
  std::ranges::copy_if(all, std::back_inserter(kept), stays);
  if (kept.size() == all.size()) return false;
  edit.set_attachments(id, metadata.intern(kept));
  return true;
}

bool intersect_flags(Editor& edit, InstId kept, InstId removed) {
  const Function& fn = edit.function();
  const Flags before = fn[kept].flags;
  edit.set_flags(kept, before & fn[removed].flags);
  return fn[kept].flags != before;
}

void drop_undefined_behavior_attributes(Editor& edit, InstId id) {
  Module& module = edit.module();
  CallInfo info = edit.function()[id].call();
  CallSite site = module.call_sites[info.site];
  for (uint32_t slot = kResultSlot; slot < module.attributes[site.attributes].size(); ++slot) {
    AttributeSet set = module.attributes.at(site.attributes, slot);
    set.remove(Attribute::kNoUndef);
    set.dereferenceable = set.dereferenceable_or_null = 0;
    site.attributes = module.attributes.with(site.attributes, slot, set);
  }
  info.site = module.call_sites.intern(site);
  edit.set_extra(id, info.pack());
}

}  // namespace

bool prepare_to_reuse(Editor& edit, InstId kept, InstId removed) {
  const Function& fn = edit.function();
  const bool lost_flags = fn[kept].op == fn[removed].op && intersect_flags(edit, kept, removed);
  const AttachmentsId attachments = fn.annotations(kept).attachments;
  if (!attachments || attachments == fn.annotations(removed).attachments) return lost_flags;
  // With !noundef, poison would have ended the program at `kept`.
  const bool is_defined = static_cast<bool>(fn.attachment(kept, AttachmentKind::kNoUndef));
  const bool lost_metadata = keep_attachments(edit, kept, [&](Attachment attachment) {
    const bool affects_result =
        attachment.kind == AttachmentKind::kFpMath || (makes_poison(attachment.kind) && !is_defined);
    return !affects_result || fn.attachment(removed, attachment.kind) == attachment.node;
  });
  return lost_flags || lost_metadata;
}

void prepare_to_merge(Editor& edit, InstId kept, InstId removed) {
  const Function& fn = edit.function();
  intersect_flags(edit, kept, removed);
  keep_attachments(edit, kept, [&](Attachment attachment) {
    return fn.attachment(removed, attachment.kind) == attachment.node;
  });
  edit.set_location(kept, merged_location(edit.module().metadata, fn.location(kept), fn.location(removed)));
}

void prepare_to_speculate(Editor& edit, InstId id) {
  keep_attachments(edit, id, [](Attachment attachment) {
    return makes_poison(attachment.kind) || attachment.kind == AttachmentKind::kProf ||
           attachment.kind == AttachmentKind::kFpMath || attachment.kind == AttachmentKind::kUnpredictable;
  });
  if (edit.function()[id].op == Opcode::kCall) drop_undefined_behavior_attributes(edit, id);
  drop_source_line(edit, id);
}

void drop_source_line(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  // A call that may yet be inlined needs a scope.
  const bool needs_scope = is_call_like(fn[id].op) && intrinsic_of(fn, id) == Intrinsic::kNone;
  edit.set_location(id, needs_scope ? without_line(edit.module().metadata, fn.location(id)) : MetadataId{});
}

}  // namespace theriac
