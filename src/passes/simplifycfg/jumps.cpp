// Branches that decide nothing, and blocks that do nothing.
#include "cfg/dominators.h"
#include "ir/views.h"
#include "passes/simplifycfg/steps.h"

namespace theriac::simplifycfg {
namespace {

// Bypassing a block copies its phi operands once for each predecessor.
constexpr size_t kMaxCopiedOperands = 1000;

// Whether the block's phis serve only to give operands to those of its successor.
bool phis_only_feed_successor(const Function& fn, BlockId block) {
  const Edge exit = fn.successors(block)[0];
  uint32_t other_uses = 0;
  for (const InstId phi : fn.phis(block)) other_uses += fn[phi].use_count;
  for (const InstId phi : fn.phis(exit.block))
    other_uses -= fn.block_of(fn.operand(phi, exit.index)) == block ? 1 : 0;
  return other_uses == 0;
}

// What a phi of the successor gets through the block's predecessor edge.
Value passed_through(const Function& fn, BlockId block, uint32_t predecessor, InstId phi) {
  const Value value = fn.operand(phi, fn.successors(block)[0].index);
  return fn.block_of(value) == block ? fn.operand(value.inst(), predecessor) : value;
}

bool has_loop_hints(const Function& fn, BlockId block) {
  return static_cast<bool>(fn.attachment(fn.terminator(block), AttachmentKind::kLoop));
}

bool may_bypass(const Function& fn, BlockId block, uint32_t predecessor) {
  const Edge source = fn.predecessors(block)[predecessor];
  const BlockId target = fn.successor(block, 0);
  if (!can_redirect_edge(fn, source.block, source.index)) return false;
  if (!fn.has_phis(target)) return true;
  const bool scans_target = fn.predecessors(target).size() < fn.successors(source.block).size();
  const std::span<const Edge> edges = scans_target ? fn.predecessors(target) : fn.successors(source.block);
  const auto twin = std::ranges::find(edges, scans_target ? source.block : target, &Edge::block);
  if (twin == edges.end()) return true;
  const auto position = scans_target ? static_cast<uint32_t>(twin - edges.begin()) : twin->index;
  for (const InstId phi : fn.phis(target)) {
    if (fn.operand(phi, position) != passed_through(fn, block, predecessor, phi)) return false;
  }
  return true;
}

}  // namespace

bool CycleHeaders::contains(BlockId block) {
  if (context_.fn.predecessors(block).size() < 2) return false;
  if (!is_known_) {
    is_known_ = true;
    headers_.clear();
    const DominatorTree& order = context_.analyses.dominators();
    for (const BlockId source : order.reverse_postorder()) {
      for (const Edge edge : context_.fn.successors(source)) {
        if (order.goes_back(source, edge.block)) headers_.insert(edge.block);
      }
    }
  }
  return headers_.contains(block);
}

bool may_add_edge(const Function& fn, BlockId from, Edge like) {
  const auto twin = std::ranges::find(fn.successors(from), like.block, &Edge::block);
  return twin == fn.successors(from).end() || phis_agree(fn, like.block, twin->index, like.index);
}

bool fold_terminator(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const InstId last = fn.terminator(block);
  const Value condition = BranchRef(fn, last).condition();
  std::optional<uint32_t> taken = successor_taken(fn, block, condition);
  // A branch on undef is undefined behavior, but most often it tests a variable that was never set, and
  // either way would do. Going on costs nothing, while `unreachable` would erase the rest of the program.
  if (fn.constants().is_undef_or_poison(condition)) taken = fn[last].op == Opcode::kSwitch ? 0 : 1;
  if (std::ranges::all_of(fn.successors(block),
                          [&](Edge edge) { return edge.block == fn.successor(block, 0); }))
    taken = 0;
  if (taken) keep_only_successor(edit, block, *taken);
  return taken.has_value();
}

bool absorb_successor(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const BlockId next = fn.successor(block, 0);
  if (next == block || fn.predecessors(next).size() != 1 || fn.address_label(next)) return false;
  edit.merge_into_predecessor(next);
  return true;
}

bool bypass_empty_block(Editor& edit, CycleHeaders& headers, BlockId block) {
  const Function& fn = edit.function();
  const InstId jump = fn.terminator(block);
  const BlockId target = fn.successor(block, 0);
  const auto count = static_cast<uint32_t>(fn.predecessors(block).size());
  if (fn.first_non_phi(block) != jump || target == block || count == 0 || fn.address_label(block))
    return false;
  // A loop keeps its one latch, where its hints are. They may move to a predecessor that ends no other loop.
  const MetadataId hints = fn.attachment(jump, AttachmentKind::kLoop);
  const BlockId first_source = fn.predecessors(block)[0].block;
  const auto enters_header = [&](Edge edge) { return edge.block != block && headers.contains(edge.block); };
  if (hints && (count > 1 || has_loop_hints(fn, first_source) ||
                std::ranges::any_of(fn.successors(first_source), enters_header)))
    return false;
  size_t copied = 0;
  for ([[maybe_unused]] const InstId phi : fn.phis(target)) copied += count - 1;
  if (copied > kMaxCopiedOperands || !phis_only_feed_successor(fn, block)) return false;

  // Hints describe whichever loop their branch closes, so such a branch may not come to close another.
  const auto has_hints = [&](Edge source) { return has_loop_hints(fn, source.block); };
  const bool leads_to_other_loop = std::ranges::any_of(fn.predecessors(block), has_hints) &&
                                   headers.contains(target) && !headers.contains(block);

  bool has_changed = false;
  SmallVector<Value> values;
  for (uint32_t i = count; i-- > 0;) {
    if ((leads_to_other_loop && has_hints(fn.predecessors(block)[i])) || !may_bypass(fn, block, i)) continue;
    values.clear();
    for (const InstId phi : fn.phis(target)) values.push_back(passed_through(fn, block, i, phi));
    const Edge source = fn.predecessors(block)[i];
    const uint32_t position = edit.redirect_edge(source.block, source.index, target);
    size_t next = 0;
    for (const InstId phi : fn.phis(target)) edit.set_operand(phi, position, values[next++]);
    has_changed = true;
  }
  if (has_changed && hints) edit.set_attachment(fn.terminator(first_source), AttachmentKind::kLoop, hints);
  if (has_changed) headers.note_bypass(block, target);
  return has_changed;
}

}  // namespace theriac::simplifycfg
