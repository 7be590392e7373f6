// Changes to the control flow that keep terminators, phis and branch weights in step with the edges.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "ir/editor.h"
#include "ir/views.h"

namespace theriac {

// The condition of a two-way branch, or none.
inline Value branch_condition(const Function& fn, BlockId block) {
  const std::optional<BranchRef> branch = as<BranchRef>(fn, fn.terminator(block));
  return branch && !branch->is_switch() ? branch->condition() : Value{};
}
inline bool ends_in_jump(const Function& fn, BlockId block) {
  return fn[fn.terminator(block)].op == Opcode::kBr && fn.successors(block).size() == 1;
}
// Whether the block ends in `br` or `switch`, which do nothing but choose.
inline bool ends_in_branch(const Function& fn, BlockId block) {
  const Opcode op = fn[fn.terminator(block)].op;
  return op == Opcode::kBr || op == Opcode::kSwitch;
}
// The position of the successor that a branch or switch takes for this value, if that is known.
std::optional<uint32_t> successor_taken(const Function& fn, BlockId block, Value condition);

// Whether the phis of a block have the same operands on two of its edges.
bool phis_agree(const Function& fn, BlockId block, uint32_t first, uint32_t second);

// One weight per successor, or per arm of a select. Empty if the instruction has none.
SmallVector<uint32_t> branch_weights(const Function& fn, InstId id);
void set_branch_weights(Editor& edit, InstId id, std::span<const uint32_t> weights);

// Whether an edge, given by its source and successor position, may lead to another block instead.
bool can_redirect_edge(const Function& fn, BlockId from, uint32_t successor);
// Puts a new block on the edge.
BlockId split_edge(Editor& edit, BlockId from, uint32_t successor, std::string_view name = {});
// Puts one new block on several edges into `block`, with phis where their values differ.
BlockId split_predecessors(Editor& edit, BlockId block, std::span<const Edge> edges,
                           std::string_view name = {});

// Replaces the terminator by a jump along one of its edges.
void keep_only_successor(Editor& edit, BlockId block, uint32_t successor);
void swap_branch_targets(Editor& edit, BlockId block);
// The last case takes the position of the removed one.
void remove_switch_case(Editor& edit, BlockId block, uint32_t successor);
// Replaces the instruction and the rest of its block by `unreachable`.
void make_unreachable(Editor& edit, InstId first);
// The instruction keeps its id in both of these.
void invoke_to_call(Editor& edit, InstId invoke);
// Returns the position of the new edge among the pad's predecessors.
uint32_t call_to_invoke(Editor& edit, InstId call, BlockId pad);

// Erases a block that no path reaches, once it has no predecessors. If its address is taken it stays,
// holding only `unreachable`.
void discard_block(Editor& edit, BlockId block);

class UnreachableBlockRemover {
 public:
  // Returns at once if the CFG is as it left it.
  void run(Editor& edit);

 private:
  IdSet<BlockId> reached_;
  std::vector<BlockId> pending_;
  uint32_t clean_version_ = 0;
};

}  // namespace theriac
