// The local rewrites of simplifycfg. Each looks at one block and returns whether it changed anything.
#pragma once

#include "passes/pass.h"

namespace theriac::simplifycfg {

// The blocks that an edge may go back to. They are found at the first question, since only a function with
// loop hints asks any. No rewrite but a bypass makes another block the header of a cycle.
class CycleHeaders {
 public:
  explicit CycleHeaders(PassContext& context) : context_(context) {}

  void forget() { is_known_ = false; }
  bool contains(BlockId block);
  void note_bypass(BlockId block, BlockId target) {
    if (is_known_ && headers_.contains(block)) headers_.insert(target);
  }

 private:
  PassContext& context_;
  bool is_known_ = false;
  IdSet<BlockId> headers_;
};

// dead_ends.cpp
bool cut_after_dead_end(Editor& edit, BlockId block);
bool avoid_unreachable(Editor& edit, BlockId block);
bool remove_empty_cleanup(Editor& edit, BlockId block);

// jumps.cpp
bool fold_terminator(Editor& edit, BlockId block);
bool absorb_successor(Editor& edit, BlockId block);
bool bypass_empty_block(Editor& edit, CycleHeaders& headers, BlockId block);

// speculation.cpp
bool hoist_common_code(Editor& edit, BlockId block);
bool sink_common_store(Editor& edit, BlockId block);
bool join_short_returns(Editor& edit, BlockId block);
bool turn_into_selects(PassContext& context, BlockId block);
bool merge_conditions(PassContext& context, CycleHeaders& headers, BlockId block);

// switches.cpp
bool simplify_switch(Editor& edit, BlockId block);
bool gather_into_switch(PassContext& context, BlockId block);

// Whether an edge from `from` may join the target of `like`, with the phi operands of that edge. All
// edges between two blocks must have the same operands.
bool may_add_edge(const Function& fn, BlockId from, Edge like);

}  // namespace theriac::simplifycfg
