// Lets a sweep spare the rules an expression that an earlier sweep over the same body could not improve.
//
// Most of a body is as the last sweep left it. There are no use lists to say what a change has affected, so
// an instruction gets a fingerprint of all that the rules look at: its operation, its operands, whether they
// have one use, and their fingerprints in turn. A change then shows in everything that is computed from it,
// up to the next phi. A collision can only miss a rewrite.
#pragma once

#include "ir/function.h"

namespace theriac::simplify {

class SettledExpressions {
 public:
  void clear() { fingerprints_.clear(); }

  // The operands must have been visited in this sweep.
  uint64_t fingerprint(const Function& fn, InstId id) const;
  bool contains(InstId id, uint64_t fingerprint) const { return fingerprints_.get(id) == fingerprint; }
  void insert(InstId id, uint64_t fingerprint) { fingerprints_[id] = fingerprint; }

 private:
  SparseTable<InstId, uint64_t> fingerprints_;
};

}  // namespace theriac::simplify
