// Restores SSA form after code was duplicated. An instruction and its copies are definitions of one
// variable, and uses of the original get whichever reaches them.
//
// There are no use lists, so a pass reports all its copies and then repairs once, in one scan. Until
// then, a use outside a copy's own region must name the original.
#pragma once

#include <vector>

#include "analysis/use_index.h"
#include "passes/util/ssa_builder.h"

namespace theriac {

class SsaRepair {
 public:
  explicit SsaRepair(PassContext& context) : context_(context), fn_(context.fn), builder_(context) {}

  // The original may itself be a copy. Neither may be replaced or erased before `run`, unless its
  // block has become unreachable.
  void add_copy(InstId original, InstId copy);
  void run();

 private:
  struct Variable {
    InstId original;
    std::vector<InstId> copies;
    std::vector<Use> uses;
  };

  void find_uses();
  void repair(const Variable& variable);
  void repair_records();

  PassContext& context_;
  const Function& fn_;
  SsaBuilder builder_;
  std::vector<Variable> variables_;
  SparseTable<InstId, uint32_t> variable_of_;  // one more than the index
};

}  // namespace theriac
