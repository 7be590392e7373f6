#pragma once

#include "ir/function.h"

namespace theriac {

// Visits the debug records of a block in order, each with the instruction that it hangs after, if any.
template <typename Visit>
void for_each_record(const Function& fn, BlockId block, const Visit& visit) {
  for (const RecordId id : fn.leading_records(block)) visit(InstId{}, id);
  for (InstId after = fn.first(block); after; after = fn.next(after)) {
    for (const RecordId id : fn.records_after(after)) visit(after, id);
  }
}

}  // namespace theriac
