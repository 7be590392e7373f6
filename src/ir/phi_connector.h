// An input lists the entries of a phi in any order, while the IR keeps them in the order of the edges.
#pragma once

#include <span>
#include <vector>

#include "ir/editor.h"

namespace theriac {

struct PhiEntry {
  Value value;
  BlockId block;
};

// Keeps its tables from one phi to the next.
class PhiConnector {
 public:
  // Sets the operands, and remembers how they were listed. All edges must exist. Throws InputError if the
  // entries do not match the edges.
  void connect(Editor& edit, InstId phi, std::span<const PhiEntry> entries);

 private:
  SparseTable<BlockId, uint32_t>
      first_edge_;  // one more than the position of an unmatched edge from the block
  std::vector<uint32_t> next_edge_;
  SparseTable<BlockId, Value> value_from_;
  std::vector<Value> operands_;
  std::vector<Value> written_order_;
};

}  // namespace theriac
