#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "pipeline/registry.h"

namespace theriac {

// The functions that a step of a standard pipeline is worth its time on.
enum class When : uint8_t {
  kAlways,
  kIfLoops,
  kIfLastChanged,  // the step before it has changed the function
  kIfLocal,        // only such a function can have waited in vain to vanish into its caller
  // These two need a bottom-up round.
  kIfSmallCallee,       // it may be inlined, depending on its size
  kIfSharedAndChanged,  // that, or it has changed and is not about to vanish into its only caller
};

struct Step {
  const Pass* pass = nullptr;
  When when = When::kAlways;
};

struct Pipeline {
  std::vector<Step> steps;
  unsigned level = 2;
  unsigned size_level = 0;  // 1 marks each function optsize, and 2 minsize too
  // Whether bodies that nothing needs may be dropped without being read.
  bool skips_unused_bodies = false;
};

class PipelineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The text of `-passes=`, flat or nested. Throws PipelineError.
Pipeline parse_pipeline(std::string_view text);
// The same check for a single name.
const Pass& pass_named(std::string_view name);

// Of -O0 to -O3.
std::vector<Step> default_steps(unsigned level);

}  // namespace theriac
