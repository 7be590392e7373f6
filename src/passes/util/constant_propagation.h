// Sparse conditional constant propagation, after Wegman and Zadeck. It starts from the hope that every
// value is constant and every edge dead, so it finds constants that go around loops.
#pragma once

#include <vector>

#include "analysis/use_index.h"
#include "passes/pass.h"

namespace theriac {

class ConstantPropagation {
 public:
  explicit ConstantPropagation(PassContext& context) : context_(context), fn_(context.fn) {}

  // Replaces the constants, and removes the branches and blocks that they make dead.
  void run();

 private:
  struct Cell {
    Value constant;  // none while nothing is known
    bool varies = false;
  };

  Cell cell(Value value) const { return value.is_local() ? cells_[value.inst()] : Cell{value}; }
  void lower(InstId id, Cell to);
  void take_edge(BlockId from, uint32_t successor);
  void visit(InstId id);
  void visit_terminator(InstId id);
  void visit_computation(InstId id);
  void rewrite();

  PassContext& context_;
  const Function& fn_;
  IdVector<InstId, Cell> cells_;
  IdSet<BlockId> reached_;
  // For each block whose terminator has been visited, the only successor taken, or kAllSuccessors.
  SparseTable<BlockId, uint32_t> taken_;
  std::vector<InstId> changed_;
  std::vector<BlockId> new_blocks_;
};

}  // namespace theriac
