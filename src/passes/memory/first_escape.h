// Where the address of a stack slot gets out. Alias analysis knows only whether it ever does, but until then
// nothing can reach the slot except through the pointers that the function computes from it.
//
//   store i32 1, ptr %slot
//   call void @f()               ; cannot read the slot
//   call void @g(ptr %slot)
#pragma once

#include "passes/pass.h"

namespace theriac {

// The answers hold while instructions are only erased.
class FirstEscapes {
 public:
  explicit FirstEscapes(PassContext& context) : context_(context), fn_(context.fn) {}

  void forget() { is_ready_ = false; }
  // Whether the instruction neither is given a pointer into the slot, nor can come by one.
  bool is_hidden_from(InstId slot, InstId id);

 private:
  void prepare();
  InstId slot_of(Value pointer) const { return pointer.is_local() ? slots_.get(pointer.inst()) : InstId{}; }

  PassContext& context_;
  const Function& fn_;
  bool is_ready_ = false;
  // Instructions are numbered from one in reverse postorder, but all of a cycle get the number of its first.
  SparseTable<InstId, uint32_t> times_;
  SparseTable<InstId, InstId> slots_;  // for each pointer into one
  SparseTable<InstId, uint32_t> escape_times_;
};

}  // namespace theriac
