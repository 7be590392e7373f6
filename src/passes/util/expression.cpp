#include "passes/util/expression.h"

#include <algorithm>

namespace theriac {

void Expression::add(Value instruction) {
  if (std::ranges::count(members_, instruction.inst()) == 0) members_.push_back(instruction.inst());
}

unsigned Expression::freed(std::initializer_list<Value> kept) const {
  SmallVector<InstId, 16> dying = {members_.back()};
  for (size_t i = members_.size() - 1; i-- > 0;) {
    const Value member = members_[i];
    ptrdiff_t uses = 0;
    for (const InstId user : dying) uses += std::ranges::count(fn_.operands(user), member);
    if (uses == fn_[members_[i]].use_count && std::ranges::count(kept, member) == 0)
      dying.push_back(members_[i]);
  }
  return static_cast<unsigned>(dying.size());
}

}  // namespace theriac
