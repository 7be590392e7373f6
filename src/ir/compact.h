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
  // A quicker copy for one thread, which keeps the numbers if there is nothing to leave out.
  void copy_for_editing(const Function& from, Function& to);

 private:
  static void copy_counts(const Function& from, Function& to);
  void number(const Function& from, Function& to);
  void copy_block(const Function& from, BlockId block, Function& to);
  void copy_inst(const Function& from, InstId id, Function& to);
  PooledList copy_edges(std::span<const Edge> edges, Function& to) const;
  RecordId copy_records(const Function& from, BlockId block, InstId after, Function& to);
  Value renumbered(const Function& from, Value value) const;

  IdVector<InstId, InstId> insts_;
  IdVector<BlockId, BlockId> blocks_;
  RecordPruner pruner_;
  std::span<const RecordPruner::Entry> records_;  // those that are not copied yet
};

}  // namespace theriac
