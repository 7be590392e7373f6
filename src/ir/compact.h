#pragma once

#include <vector>

#include "ir/function.h"

namespace theriac {

// Copies functions without their forwarders and erased parts, numbering the rest in layout order.
// Threads may share the copy. Debug records that name an erased instruction are salvaged on the way.
class Compactor {
 public:
  void copy(const Function& from, Function& to);

 private:
  void number(const Function& from, Function& to);
  void copy_block(const Function& from, BlockId block, Function& to);
  void copy_inst(const Function& from, InstId id, Function& to);
  PooledList copy_edges(std::span<const Edge> edges, Function& to) const;
  RecordId copy_records(const Function& from, Function::RecordRange records, Function& to);
  Value renumbered(Value value) const { return value.is_local() ? Value(insts_[value.inst()]) : value; }

  IdVector<InstId, InstId> insts_;
  IdVector<BlockId, BlockId> blocks_;
  std::vector<RecordId> records_;
};

}  // namespace theriac
