// Finds the step of an optimizer that is to blame, and the smallest pair of functions that shows it.
#pragma once

#include <optional>

#include "base/function_ref.h"
#include "blame/change.h"
#include "blame/optimizer.h"

namespace theriac::blame {

struct Culprit {
  size_t number;  // from one
  Change change;
};

// Bisects the steps. The module must behave before the first, and not after the last.
Culprit first_to_alter(const Optimizer& optimizer, const std::string& module, size_t steps,
                       FunctionRef<bool(const std::string&)> behaves);

struct Review {
  std::optional<Culprit> culprit;
  size_t undecided = 0;  // of the changes before it
};

// Looks for a step that the prover refutes. Trials come first for all changes, since they take little time
// and a hard proof would keep a later fault waiting. `announce` gets what is about to be done.
Review review(const Optimizer& optimizer, const std::string& module, std::vector<Step> steps,
              const refine::Options& options, FunctionRef<void(std::string_view)> announce);

// The options as a command line.
std::vector<std::string> flags_for(const refine::Options& options);

struct Exhibit {
  std::string function;
  std::string pair;  // a module with `@src` and `@tgt`
  bool is_reduced = false;
};

// Nothing if the change is not to the body of a function that both sides have.
std::optional<Exhibit> exhibit(const Optimizer& optimizer, const Change& change, const Step& step,
                               const refine::Options& options);

}  // namespace theriac::blame
