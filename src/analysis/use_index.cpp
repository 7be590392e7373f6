#include "analysis/use_index.h"

namespace theriac {

void UseIndex::build(const Function& fn) {
  // Entry i + 1 starts as the beginning of value i's uses, and ends as their end.
  ends_.resize(fn.inst_id_limit() + 1);
  uint32_t total = 0;
  for (uint32_t i = 0; i < fn.inst_id_limit(); ++i) {
    ends_[i + 1] = total;
    total += fn[InstId(i)].use_count;
  }
  uses_.resize(total);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const std::span<const Value> operands = fn.operands(id);
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (operands[i].is_local()) uses_[ends_[operands[i].inst().index() + 1]++] = {id, i};
      }
    }
  }
}

}  // namespace theriac
