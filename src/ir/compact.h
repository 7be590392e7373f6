#pragma once

#include <span>

#include "ir/function.h"
#include "ir/record_pruner.h"

namespace theriac {

// Copies functions without their forwarders and erased parts, numbering the rest in layout order.
// Threads may share the copy. The debug records of erased values are salvaged on the way.
class Compactor {
 public:
  void copy(const Function& from, Function& to, RedundantRecords redundant = RedundantRecords::kKeep);

 private:
  void number(const Function& from, Function& to);
  void copy_block(const Function& from, BlockId block, Function& to);
  void copy_inst(const Function& from, InstId id, Function& to);
  PooledList copy_edges(std::span<const Edge> edges, Function& to) const;
  RecordId copy_records(BlockId block, InstId after, Function& to);
  Value renumbered(Value value) const { return value.is_local() ? Value(insts_[value.inst()]) : value; }

  IdVector<InstId, InstId> insts_;
  IdVector<BlockId, BlockId> blocks_;
  RecordPruner pruner_;
  std::span<const RecordPruner::Entry> records_;  // those that are not copied yet
};

}  // namespace theriac
