#include "passes/util/loop_form.h"

#include "analysis/use_index.h"
#include "passes/util/cloner.h"

namespace theriac {
namespace {

// Leads the block's edges from inside or from outside the loop through one new block.
BlockId gather_edges(Editor& edit, const LoopInfo& loops, LoopId loop, BlockId block, bool inside,
                     std::string_view name) {
  const Function& fn = edit.function();
  SmallVector<Edge> edges;
  for (const Edge edge : fn.predecessors(block)) {
    if (loops.contains(loop, edge.block) != inside) continue;
    if (!can_redirect_edge(fn, edge.block, edge.index)) return {};
    edges.push_back(edge);
  }
  return split_predecessors(edit, block, edges, fn.name(block).empty() ? "" : name);
}

void unify_latches(Editor& edit, const LoopInfo& loops, LoopId loop) {
  const Function& fn = edit.function();
  const MetadataId hints = loops.hints(loop);
  const BlockId latch = gather_edges(edit, loops, loop, loops.header(loop), true, "backedge");
  if (!latch) return;
  for (const Edge edge : fn.predecessors(latch)) {
    if (loops.loop_of(edge.block) == loop)
      edit.set_attachment(fn.terminator(edge.block), AttachmentKind::kLoop, {});
  }
  edit.set_attachment(fn.terminator(latch), AttachmentKind::kLoop, hints);
  edit.place_after(fn.predecessors(latch).back().block, latch);
}

class LoopPreparer {
 public:
  explicit LoopPreparer(PassContext& context) : context_(context), fn_(context.fn) {}

  // Outer loops come first, because the analysis knows nothing of new blocks: none of those that an
  // outer loop needs lies in an inner one.
  const LoopInfo& run() {
    if (prepared_version_ == fn_.versions().cfg) return context_.analyses.loops();
    context_.remove_unreachable_blocks();
    const LoopInfo& loops = context_.analyses.loops();
    for (const LoopId loop : loops.outermost_first()) {
      for (const BlockId exit : loops.exit_blocks(loop)) {
        if (!std::ranges::all_of(fn_.predecessors(exit),
                                 [&](Edge edge) { return loops.contains(loop, edge.block); }))
          gather_edges(context_.edit, loops, loop, exit, true, "loopexit");
      }
      if (!loops.preheader(loop))
        gather_edges(context_.edit, loops, loop, loops.header(loop), false, "preheader");
      if (!loops.latch(loop)) unify_latches(context_.edit, loops, loop);
    }
    prepared_version_ = fn_.versions().cfg;
    return context_.analyses.loops();
  }

 private:
  PassContext& context_;
  const Function& fn_;
  uint32_t prepared_version_ = 0;
};

}  // namespace

const LoopInfo& prepare_loops(PassContext& context) { return context.reuse<LoopPreparer>().run(); }

bool holds_irreducible_cycle(const Function& fn, const LoopInfo& loops, LoopId loop) {
  return std::ranges::any_of(loops.blocks(loop), [&](BlockId block) {
    return std::ranges::any_of(fn.successors(block), [&](Edge edge) {
      const bool is_back_edge =
          loops.is_header(edge.block) && loops.contains(loops.loop_of(edge.block), block);
      return !is_back_edge && loops.position(loop, edge.block) <= loops.position(loop, block);
    });
  });
}

std::vector<InstId> values_used_outside(const Function& fn, const LoopInfo& loops, LoopId loop) {
  HashMap<InstId, uint32_t> uses_inside;
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      for (const Value operand : fn.operands(id)) {
        if (!loops.is_invariant(loop, operand)) ++uses_inside[operand.inst()];
      }
    }
  }
  std::vector<InstId> values;
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].use_count != uses_inside.get(id)) values.push_back(id);
    }
  }
  return values;
}

void replace_uses_outside(PassContext& context, const LoopInfo& loops, std::span<const ExitValue> values) {
  if (values.empty()) return;
  const UseIndex& uses = context.analyses.uses();
  for (const auto& [loop, original, computed] : values) {
    for (const Use use : uses[original]) {
      if (!loops.contains(loop, context.fn[use.user].block))
        context.edit.set_operand(use.user, use.position, computed);
    }
  }
  context.edit.erase_dead();
}

uint32_t loop_size(const Function& fn, const LoopInfo& loops, LoopId loop, uint32_t limit) {
  uint32_t size = 0;
  for (const BlockId block : loops.blocks(loop)) {
    size += duplication_cost(fn, block, limit - size);
    if (size > limit) break;
  }
  return size;
}

std::optional<uint64_t> hinted_number(const Function& fn, const LoopInfo& loops, LoopId loop,
                                      std::string_view name) {
  const MetadataTable& metadata = fn.module().metadata;
  const std::span<const MetadataId> parts = metadata.tuple_operands(loops.find_hint(loop, name));
  return parts.size() == 2 ? fn.constants().unsigned_value(metadata.value(parts[1])) : std::nullopt;
}

void add_hint(Editor& edit, InstId branch, std::string_view name, Value number) {
  MetadataTable& metadata = edit.module().metadata;
  SmallVector<MetadataId> hints(
      metadata.tuple_operands(edit.function().attachment(branch, AttachmentKind::kLoop)));
  if (!hints.empty()) hints.erase(hints.begin());
  SmallVector<MetadataId, 2> hint = {metadata.string(name)};
  if (number) hint.push_back(metadata.constant(number));
  hints.push_back(metadata.tuple(hint));
  edit.set_attachment(branch, AttachmentKind::kLoop, metadata.create_self_referring(hints));
}

Place place_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const MetadataTable& metadata = fn.module().metadata;
  Place place = Place::of(fn, fn.terminator(loops.header(loop)));
  for (const MetadataId hint : metadata.tuple_operands(loops.hints(loop))) {
    if (metadata.kind(hint) == MetadataKind::kLocation) return {hint, place.source_offset};
  }
  return place;
}

}  // namespace theriac
