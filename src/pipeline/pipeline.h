#pragma once

#include <stdexcept>
#include <string_view>
#include <vector>

#include "pipeline/registry.h"

namespace theriac {

struct Pipeline {
  std::vector<const Pass*> passes;
  unsigned level = 2;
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

// The names of the passes of -O0 to -O3.
std::vector<std::string_view> default_passes(unsigned level);

}  // namespace theriac
