#pragma once

#include <span>
#include <vector>

#include "ir/function.h"

namespace theriac {

struct Use {
  InstId user;
  uint32_t position = 0;  // among the user's operands
};

// The users of every value, in layout order, as they were when it was built. Building takes a scan
// of the function, so plan all edits first and make them afterwards.
class UseIndex {
 public:
  void build(const Function& fn);

  // Empty for a value that is newer than the index.
  std::span<const Use> operator[](InstId id) const {
    if (id.index() + 1 >= ends_.size()) return {};
    return {uses_.data() + ends_[id.index()], uses_.data() + ends_[id.index() + 1]};
  }

 private:
  std::vector<uint32_t> ends_;
  std::vector<Use> uses_;
};

// The block in which the value is needed: for a phi, the predecessor.
inline BlockId block_of_use(const Function& fn, Use use) {
  const Inst& user = fn[use.user];
  return user.op == Opcode::kPhi ? fn.predecessors(user.block)[use.position].block : user.block;
}

}  // namespace theriac
