#include "passes/util/loop_requests.h"

#include "cfg/loop_hints.h"
#include "passes/util/loop_form.h"

namespace theriac {

VectorRequest VectorRequest::of(const Function& fn, const LoopInfo& loops, LoopId loop) {
  if (loops.find_hint(loop, loop_hint::kIsVectorized)) return {.is_forbidden = true};
  const std::optional<uint64_t> enabled = hinted_number(fn, loops, loop, loop_hint::kVectorizeEnable);
  const uint64_t lanes = hinted_number(fn, loops, loop, loop_hint::kVectorizeWidth).value_or(0);
  const bool is_forbidden = enabled == 0U || lanes == 1;
  return {.is_forbidden = is_forbidden,
          .is_forced = !is_forbidden && (enabled == 1U || lanes > 1),
          .lanes = lanes,
          .parts = hinted_number(fn, loops, loop, loop_hint::kInterleaveCount).value_or(0)};
}

bool awaits_restructuring(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const auto is_to_jam = [&](LoopId outer) {
    if (!outer || loops.find_hint(outer, loop_hint::kUnrollAndJamDisable)) return false;
    const std::optional<uint64_t> count = hinted_number(fn, loops, outer, loop_hint::kUnrollAndJamCount);
    return count ? *count > 1 : static_cast<bool>(loops.find_hint(outer, loop_hint::kUnrollAndJamEnable));
  };
  return hinted_number(fn, loops, loop, loop_hint::kDistributeEnable) == 1U || is_to_jam(loop) ||
         is_to_jam(loops.parent(loop));
}

bool awaits_vectorizer(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const VectorRequest request = VectorRequest::of(fn, loops, loop);
  // With a width of 1, the vectorizer is asked to choose an interleave count.
  return request.is_forced || (request.lanes == 1 && request.parts == 0 &&
                               hinted_number(fn, loops, loop, loop_hint::kVectorizeEnable) == 1U);
}

void mark_vectorized(Editor& edit, InstId branch, bool is_remainder) {
  MetadataTable& metadata = edit.module().metadata;
  const auto name_of = [&](MetadataId hint) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(hint);
    return parts.empty() ? std::string_view() : metadata.text(parts[0]);
  };
  const std::string_view own_followup =
      is_remainder ? "llvm.loop.vectorize.followup_epilogue" : "llvm.loop.vectorize.followup_vectorized";
  SmallVector<MetadataId> kept;
  const auto keep = [&](MetadataId hint) {
    const std::string_view name = name_of(hint);
    if (!name.starts_with("llvm.loop.vectorize.") && name != loop_hint::kInterleaveCount &&
        name != loop_hint::kIsVectorized && std::ranges::count(kept, hint) == 0)
      kept.push_back(hint);
  };
  const MetadataId hints = edit.function().attachment(branch, AttachmentKind::kLoop);
  for (const MetadataId hint : metadata.tuple_operands(hints)) {
    if (name_of(hint) == "llvm.loop.vectorize.followup_all" || name_of(hint) == own_followup)
      std::ranges::for_each(metadata.tuple_operands(hint).subspan(1), keep);
    if (hint != hints) keep(hint);
  }
  edit.set_attachment(branch, AttachmentKind::kLoop, metadata.create_self_referring(kept));
  add_hint(edit, branch, loop_hint::kIsVectorized, Value::small(32, 1));
}

void warn_of_unmet_request(PassContext& context, Remark missed, std::string_view name) {
  missed.pass = kTransformWarning;
  missed.name = name;
  context.remark(std::move(missed));
}

}  // namespace theriac
