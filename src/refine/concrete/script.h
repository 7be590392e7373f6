// The unknown functions of a trial.
//
// A function that may do anything gets the input's next answer, and both sides must make the same calls of
// such functions in the same order. One whose declaration limits its effects may be moved, merged or dropped,
// so it does nothing here, and its result depends only on its arguments. A run that calls a function of which
// an optimizer may know more is given up.
#pragma once

#include "refine/concrete/runner.h"

namespace theriac::refine::concrete {

// Whether the instruction calls the C library for output and ignores the result. An optimizer exchanges such
// calls for one another, so a trial does not compare them.
bool only_prints(const Function& fn, InstId call);

class Script : public Environment {
 public:
  Sight sight(Runner& runner, const UnknownCall& call) override;
  Answer answer(Runner& runner, const UnknownCall& call) override;

 protected:
  // The answer to the call that is the run's event of this index.
  virtual Answer next_answer(Runner& runner, const UnknownCall& call, size_t index);

 private:
  bool is_event_ = false;  // the call in progress
};

}  // namespace theriac::refine::concrete
