#include "analysis/block_frequency.h"

#include <ranges>

#include "cfg/edit.h"

namespace theriac {
namespace {

constexpr float kAssumedIterations = 32;
constexpr float kDetourWeight = 1.0F / 65536;
// Keeps a deep nest from reaching infinity.
constexpr float kMaxFrequency = 1e12F;

}  // namespace

// Whether the edge is taken only when something has gone wrong.
bool BlockFrequencies::is_detour(BlockId from, BlockId to) const {
  return (dead_ends_.contains(to) && !dead_ends_.contains(from)) ||
         (!ends_in_branch(*fn_, from) && fn_->is_exception_pad(to));
}

// The innermost loop of which the edge is a regular exit, or none.
LoopId BlockFrequencies::loop_left_by(BlockId from, BlockId to) const {
  const LoopId loop = loops_ != nullptr ? loops_->loop_of(from) : LoopId{};
  return loop && !loops_->contains(loop, to) && !is_detour(from, to) ? loop : LoopId{};
}

// A block in a cycle is no dead end, so the main loop of a program that ends in `exit` is none either.
void BlockFrequencies::find_dead_ends(const DominatorTree& dominators) {
  dead_ends_.clear();
  for (const BlockId block : std::views::reverse(dominators.reverse_postorder())) {
    const Opcode op = (*fn_)[fn_->terminator(block)].op;
    const std::span<const Edge> edges = fn_->successors(block);
    if (op != Opcode::kRet && std::ranges::all_of(op == Opcode::kInvoke ? edges.first(1) : edges,
                                                  [&](Edge edge) { return dead_ends_.contains(edge.block); }))
      dead_ends_.insert(block);
    if (loops_ == nullptr) continue;
    for (const Edge edge : edges) ++flows_[loop_left_by(block, edge.block)].exits;
  }
}

void BlockFrequencies::distribute(BlockId block, const DominatorTree& dominators) {
  const std::span<const Edge> edges = fn_->successors(block);
  const SmallVector<uint32_t> given =
      edges.size() > 1 ? branch_weights(*fn_, fn_->terminator(block)) : SmallVector<uint32_t>();
  const auto weight = [&](size_t i) {
    if (is_detour(block, edges[i].block)) return kDetourWeight;
    return given.size() == edges.size() ? static_cast<float>(given[i]) + kDetourWeight : 1;
  };
  float total = 0;
  for (size_t i = 0; i < edges.size(); ++i) total += loop_left_by(block, edges[i].block) ? 0 : weight(i);
  for (size_t i = 0; i < edges.size(); ++i) {
    const BlockId target = edges[i].block;
    if (dominators.goes_back(block, target)) continue;
    if (const LoopId loop = loop_left_by(block, target)) {
      frequencies_[target] += flows_[loop].entering / static_cast<float>(flows_[loop].exits);
    } else {
      frequencies_[target] += frequencies_[block] * weight(i) / total;
    }
  }
}

void BlockFrequencies::build(const Function& fn, const DominatorTree& dominators, const LoopInfo* loops) {
  fn_ = &fn;
  loops_ = loops;
  frequencies_.assign(fn.block_id_limit());
  flows_.assign(loops != nullptr ? loops->id_limit() + 1 : 0);
  find_dead_ends(dominators);
  frequencies_[fn.entry()] = 1;
  for (const BlockId block : dominators.reverse_postorder()) {
    // The entry of an irreducible cycle is no header, but is repeated all the same.
    if (std::ranges::any_of(fn.predecessors(block),
                            [&](Edge edge) { return dominators.goes_back(edge.block, block); })) {
      if (loops != nullptr && loops->is_header(block))
        flows_[loops->loop_of(block)].entering = frequencies_[block];
      frequencies_[block] = std::min(frequencies_[block] * kAssumedIterations, kMaxFrequency);
    }
    distribute(block, dominators);
  }
}

}  // namespace theriac
