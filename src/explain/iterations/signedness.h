#pragma once

#include "ir/function.h"

namespace theriac::iterations {

// Whether an integer is better read as signed, going by how the function treats it and what is computed from
// it. Either reading gives right formulas, but the wrong one fills them with wraps.
class SignGuesses {
 public:
  void build(const Function& fn);
  bool is_signed(Value value) const { return !value.is_local() || families_[root(value.inst())].votes >= 0; }

 private:
  struct Member {
    mutable InstId parent;  // none for a root
    int votes = 0;          // for signed
  };

  InstId root(InstId id) const;
  void unite(Value a, Value b);
  void vote(Value value, bool is_signed);

  IdVector<InstId, Member> families_;
};

}  // namespace theriac::iterations
