// What stands in for the rest of the program while one function runs alone, as it does for the prover.
#pragma once

#include "interp/call_stack.h"

namespace theriac::interp {

// These two end such a run, besides the stops of cell.h.
struct Unwound {
  Cell exception;
};
// The run has come back to an earlier state, and nothing promises that it ends.
struct Endless {};

class Harness {
 public:
  virtual ~Harness() = default;

  // Gives the address of a global that the run is about to need for the first time.
  virtual Cell create_global(GlobalId id) = 0;
  // Null if the calls of the function go to `answer`.
  virtual const Function* body_of(GlobalId id) = 0;
  // Sets the result of the caller's call, or throws. Returns false to leave the call to the library. The
  // callee is none if the pointer is to no function of the module.
  virtual bool answer(Frame& caller, GlobalId callee, const Site& site, const Cell* arguments) = 0;
  // Whether a clause of the landing pad that names a type takes the exception.
  virtual bool catches(Place pad) = 0;
  // Called before each op of the frame, if `sees_steps` is set.
  virtual void will_step(Frame& frame) = 0;

  bool sees_steps = false;
};

}  // namespace theriac::interp
