// Copies blocks within a function. The copies of a region use each other's values; whatever uses the
// originals from outside is the caller's to repair.
#pragma once

#include <span>

#include "passes/pass.h"

namespace theriac {

// The size of the block's instructions, or `limit + 1` if that exceeds the limit or they may not be copied.
uint32_t duplication_cost(const Function& fn, BlockId block, uint32_t limit);

// Leads an edge to a block that has the same phis as its target, with the operands that it gave those.
void move_edge_to_twin(Editor& edit, BlockId from, uint32_t successor, BlockId twin);

class Cloner {
 public:
  explicit Cloner(PassContext& context) : edit_(context.edit), fn_(context.fn) {}

  // Forgets the earlier copies.
  void start() {
    values_.clear();
    blocks_.clear();
  }
  // Makes the copies use another value in place of this one.
  void map(InstId original, Value copy) { values_[original] = copy; }
  Value operator[](Value original) const {
    return original.is_local() && values_.contains(original.inst())
               ? fn_.resolve(values_.get(original.inst()))
               : original;
  }
  // None if the block has not been copied.
  BlockId operator[](BlockId original) const { return blocks_.get(original); }

  // Appends copies of all but the phis and the terminator to a block, before its terminator if it has one.
  void copy_middle(BlockId original, BlockId block);
  // Copies blocks, given with each after those that dominate it, and places them after `place`. Edges
  // between them lead between the copies. An edge that leaves gets a twin with the copied phi operands;
  // an edge that enters gets none, so the first block's copy has only the back edges at first.
  void copy_region(std::span<const BlockId> region, BlockId place);

 private:
  InstId copy_inst(InstId original);
  void copy_records(Function::RecordRange records, BlockId block, InstId after);

  Editor& edit_;
  const Function& fn_;
  SparseTable<InstId, Value> values_;
  SparseTable<BlockId, BlockId> blocks_;
  std::vector<Value> operands_;
};

}  // namespace theriac
