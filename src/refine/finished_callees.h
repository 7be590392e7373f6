// Keeps a proof from waiting for the pass that it checks.
//
// While functions are optimized callees first, a look at a call waits until the callee has had its turn, if
// that comes before the caller's. A proof also looks into other bodies, and within a recursion their callees
// may be the function under test, or come after it. So for the time of the proof, every body sees just those
// callees as finished that the function under test does.
#pragma once

#include "ir/function.h"

namespace theriac::refine {

// No other thread may use the module meanwhile. A run that has observers is serial.
class FinishedCallees : public CalleeView {
 public:
  explicit FinishedCallees(const Function& tested)
      : module_(tested.module()), tested_(tested.id()), original_(module_.callee_view) {
    if (original_ != nullptr) module_.callee_view = this;
  }
  ~FinishedCallees() override {
    if (original_ != nullptr) module_.callee_view = original_;
  }
  FinishedCallees(const FinishedCallees&) = delete;
  FinishedCallees& operator=(const FinishedCallees&) = delete;

  const Function* finished_body(GlobalId callee, GlobalId /*caller*/) const override {
    return original_->finished_body(callee, tested_);
  }

 private:
  Module& module_;
  GlobalId tested_;
  const CalleeView* original_;
};

}  // namespace theriac::refine
