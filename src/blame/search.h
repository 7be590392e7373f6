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

// The first step that the prover refutes. `flags` are the options as a command line.
std::optional<Culprit> first_refuted(const Optimizer& optimizer, const std::string& module,
                                     std::span<const Step> steps, const refine::Options& options,
                                     const std::vector<std::string>& flags);

struct Exhibit {
  std::string function;
  std::string pair;  // a module with `@src` and `@tgt`
  bool is_reduced = false;
};

// Nothing if the change is not to the body of a function that both sides have.
std::optional<Exhibit> exhibit(const Optimizer& optimizer, const Change& change, const Step& step,
                               const refine::Options& options);

}  // namespace theriac::blame
