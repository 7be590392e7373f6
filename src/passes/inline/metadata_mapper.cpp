#include "passes/inline/metadata_mapper.h"

#include <ranges>

#include "base/small_vector.h"

namespace theriac::inlining {
namespace {

// Only a cycle, which is malformed, makes a longer chain of inlined-at frames.
constexpr size_t kMaxFrames = 1 << 16;

MetadataId subprogram_of(const Function& fn) {
  return fn.module().metadata.find(fn.global().attachments, AttachmentKind::kDbg);
}

}  // namespace

void MetadataMapper::start(const Function& caller, InstId call, const Function& callee) {
  metadata_ = &caller.module().metadata;
  copies_.clear();
  call_location_ = caller.location(call);
  if (!call_location_ && subprogram_of(caller))
    call_location_ = metadata_->create_location({.scope = subprogram_of(caller)});
  // Distinct, so that two calls on one line make two frames.
  const bool adds_frame = call_location_ && subprogram_of(callee);
  inlined_at_ =
      adds_frame ? metadata_->create_location(metadata_->location(call_location_), true) : MetadataId{};
}

MetadataId MetadataMapper::location(MetadataId original) {
  if (!inlined_at_) return call_location_;
  if (!original) return {};
  if (const MetadataId known = copies_.get(original)) return known;
  SmallVector<MetadataId> frames;
  MetadataId mapped = inlined_at_;
  for (MetadataId frame = original; frame && frames.size() < kMaxFrames;
       frame = metadata_->location(frame).inlined_at) {
    if (const MetadataId known = copies_.get(frame)) {
      mapped = known;
      break;
    }
    frames.push_back(frame);
  }
  for (const MetadataId frame : std::views::reverse(frames)) {
    Location place = metadata_->location(frame);
    place.inlined_at = mapped;
    copies_[frame] = mapped = metadata_->create_location(place, (*metadata_)[frame].distinct);
  }
  return mapped;
}

MetadataId MetadataMapper::fresh_scope(MetadataId original, bool is_domain) {
  if (const MetadataId known = copies_.get(original)) return known;
  const std::span<const MetadataId> parts = metadata_->tuple_operands(original);
  SmallVector<MetadataId, 1> domain;
  if (!is_domain && parts.size() > 1) domain.push_back(fresh_scope(parts[1], true));
  return copies_[original] = metadata_->create_self_referring(domain);
}

MetadataId MetadataMapper::scopes(MetadataId list) {
  SmallVector<MetadataId> copies;
  for (const MetadataId scope : metadata_->tuple_operands(list)) copies.push_back(fresh_scope(scope, false));
  return metadata_->tuple(copies);
}

// A loop's hints include the source range that it spans.
MetadataId MetadataMapper::loop_hints(MetadataId original) {
  if (const MetadataId known = copies_.get(original)) return known;
  const std::span<const MetadataId> parts = metadata_->tuple_operands(original);
  SmallVector<MetadataId> hints;
  for (const MetadataId part : parts.subspan(std::min<size_t>(1, parts.size()))) {
    const bool is_location = metadata_->kind(part) == MetadataKind::kLocation;
    if (!is_location || inlined_at_) hints.push_back(is_location ? location(part) : part);
  }
  return copies_[original] = metadata_->create_self_referring(hints);
}

Annotations MetadataMapper::annotations(const Function& callee, InstId id) {
  Annotations result = callee.annotations(id);
  if (call_location_ || result.location) result.location = location(result.location);
  if (!result.location && is_call_like(callee[id].op)) result.location = call_location_;
  for (const auto [kind, node] : (*metadata_)[result.attachments]) {
    MetadataId mapped = node;
    if (kind == AttachmentKind::kAliasScope || kind == AttachmentKind::kNoAlias) mapped = scopes(node);
    if (kind == AttachmentKind::kLoop) mapped = loop_hints(node);
    if (kind == AttachmentKind::kAssignId) mapped = {};
    if (mapped != node) result.attachments = metadata_->with(result.attachments, kind, mapped);
  }
  return result;
}

}  // namespace theriac::inlining
