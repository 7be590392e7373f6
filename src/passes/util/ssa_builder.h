// Puts one variable at a time into SSA form. A phi may be needed in the iterated dominance frontier of
// the definitions (Cytron et al.), but is created only when a query reaches it, so none is dead.
#pragma once

#include <span>
#include <vector>

#include "passes/pass.h"

namespace theriac {

class SsaBuilder {
 public:
  explicit SsaBuilder(PassContext& context) : context_(context), fn_(context.fn) {}

  // Begins a variable, which has the value `initial` where no definition reaches. The CFG must not
  // change while it is in use.
  void start(Value initial, std::string_view name);
  // The value at the end of the block. All definitions come before the first query.
  void define(BlockId block, Value value);
  Value value_on_entry(BlockId block);
  Value value_on_exit(BlockId block);
  std::span<const InstId> new_phis() const { return phis_; }

 private:
  struct State {
    Value on_entry;
    Value on_exit;  // only if the block has a definition
    bool may_need_phi = false;
  };

  void mark_phi_blocks();
  Value look_up(BlockId block);

  PassContext& context_;
  const Function& fn_;
  const DominatorTree* dominators_ = nullptr;
  Value initial_;
  std::string_view name_;
  SparseTable<BlockId, State> states_;
  std::vector<BlockId> defining_blocks_;
  bool has_marked_ = false;
  std::vector<InstId> phis_;
  size_t completed_phis_ = 0;
  std::vector<BlockId> scratch_;
};

}  // namespace theriac
