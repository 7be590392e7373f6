#include "passes/util/flags_and_metadata.h"

#include "base/function_ref.h"
#include "base/small_vector.h"
#include "ir/call.h"
#include "ir/debug_info.h"

namespace theriac {
namespace {

bool makes_poison(AttachmentKind kind) {
  return kind == AttachmentKind::kRange || kind == AttachmentKind::kNonNull ||
         kind == AttachmentKind::kAlign || kind == AttachmentKind::kNoFpClass;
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
  CallSite site = CallRef(edit.function(), id).site();
  for (uint32_t slot = kResultSlot; slot < module.attributes[site.attributes].size(); ++slot) {
    AttributeSet set = module.attributes.at(site.attributes, slot);
    set.remove(Attribute::kNoUndef);
    set.dereferenceable = set.dereferenceable_or_null = 0;
    site.attributes = module.attributes.with(site.attributes, slot, set);
  }
  edit.set_call_site(id, site);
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

void distrust_callee_types(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  if (!is_call_like(fn[id].op)) return;
  const GlobalId callee = CallRef(fn, id).callee();
  if (callee && !fn.module()[callee].is_definition) return;
  edit.set_attachment(id, AttachmentKind::kTbaaStruct, edit.module().metadata.tuple({}));
}

bool distrusts_callee_types(const Function& fn, InstId call) {
  return static_cast<bool>(fn.attachment(call, AttachmentKind::kTbaaStruct));
}

// `!tbaa.struct` lists the offset, size and type of each field that a copy moves.
MetadataId type_tag_of_copy(const Function& fn, InstId copy, uint64_t offset, uint64_t size) {
  const MetadataTable& metadata = fn.module().metadata;
  const std::span<const MetadataId> fields =
      metadata.tuple_operands(fn.attachment(copy, AttachmentKind::kTbaaStruct));
  const auto number = [&](size_t i) { return fn.constants().unsigned_value(metadata.value(fields[i])); };
  enum : uint8_t { kOffset, kSize, kType, kPerField };
  for (size_t i = 0; i + kPerField <= fields.size(); i += kPerField) {
    if (number(i + kOffset) == offset && number(i + kSize) == size) return fields[i + kType];
  }
  return {};
}

void drop_source_line(Editor& edit, InstId id) {
  const Function& fn = edit.function();
  // A call that may yet be inlined needs a scope.
  const bool needs_scope = is_call_like(fn[id].op) && intrinsic_of(fn, id) == Intrinsic::kNone;
  edit.set_location(id, needs_scope ? without_line(edit.module().metadata, fn.location(id)) : MetadataId{});
}

}  // namespace theriac
