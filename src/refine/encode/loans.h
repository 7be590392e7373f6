// What a callee cannot tell of the memory that it is given, which lets a rewrite give it other memory.
//
// A callee that cannot capture an argument cannot see its address. If the source passes a slot that nothing
// else reaches, the callee depends only on the bytes in it, and what it leaves there depends only on the
// call. So the slot is *lent*: its bytes are compared and written back, and the pointer is no input of the
// event. The target may pass any memory that
//  - is as large and as aligned, alive, and writable if the callee may write,
//  - holds bytes that refine the slot's, and
//  - the callee does not also reach in another way, unless both ways only read. Another way is no fault if it
//    makes the source undefined, because the source accesses these bytes through a `noalias` parameter.
// That covers the forwarding of a call's slot, the merging of two slots, and the removal of a copy that is
// only read.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

// All of this is about the current call.
class Lender {
 public:
  Lender(Context& context, PromiseChecker& promises, AccessEncoder& accesses, const Callee& callee)
      : context_(context), promises_(promises), accesses_(accesses), callee_(callee) {}

  // The source picks what it lends, and the target's nth call of a function follows the source's nth.
  std::vector<Loan> arrange(State& state);
  // Makes the target undefined unless it may lend this memory. The other arguments must have escaped by now.
  void check(const State& state, const Loan& loan);
  // Stores what the callee has left in the loan. The call must have written to the object number zero.
  void take_back(State& state, const Loan& loan);
  // Makes the source's bytes poison where the callee only overwrites or frees them, so that any others match.
  void hide_dead_bytes(State& state);

 private:
  std::optional<Loan> loan_of_slot(const State& state, uint32_t position);
  Term reaches_otherwise(const State& state, size_t position, ModRef access);
  Term is_restricted(const Loan& loan);

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  const Callee& callee_;
};

}  // namespace theriac::refine
