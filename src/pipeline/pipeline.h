// A pipeline is a list of steps, each of which names a pass of a registry.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "passes/pass.h"
#include "pipeline/registry.h"

namespace theriac {

// What became of the step before this one, on the same function.
enum class LastStep : uint8_t { kSkipped, kChangedNothing, kChanged, kMadeInstructions };

// Whether a step with a function pass is worth its time on the function at hand.
using Condition = bool (*)(PassContext& context, LastStep last);

struct Step {
  const Pass* pass = nullptr;
  Condition condition = nullptr;  // null for always
  // Skips a body that is as this same pass left it, even if the pass is not idempotent. A pass with a limit
  // on its rounds might get further, but the standard pipelines do not spend time on that.
  bool skips_repeat = false;
  // A body is tidy while nothing has changed it since a step that tidies, even in an earlier round.
  bool tidies = false;
  bool skips_tidy = false;
  PassOptions options;
  // Whether the module needs the step at all, or null for always. A round without a needed step is not
  // started.
  bool (*is_needed)(const Module& module, BodyReferences& bodies) = nullptr;
};

// A pipeline points into its registry, so the registry must outlive it.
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

// The text of `-passes=`, flat or nested, in which "default<O2>" stands for all of -O2. Throws PipelineError.
Pipeline parse_pipeline(const PassRegistry& registry, std::string_view text);
Pipeline parse_pipeline(const PassRegistry&& temporary, std::string_view text) = delete;
// The same for a single name, which may have options.
Step parse_step(const PassRegistry& registry, std::string_view text);

// The steps of -O0 to -O3. The registry must hold the standard passes.
std::vector<Step> default_steps(const PassRegistry& registry, unsigned level);

}  // namespace theriac
