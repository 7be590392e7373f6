// What the program does about the signals that would end it.
#pragma once

namespace theriac {

// From now on such a signal first removes the output files that are incomplete.
void clean_up_on_signals();

// While this lives, a request to end is only noted, so that the work can stop in good order. The signal takes
// effect when this is destroyed.
class DeferredSignals {
 public:
  DeferredSignals();
  ~DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;

  static bool has_arrived();
};

}  // namespace theriac
