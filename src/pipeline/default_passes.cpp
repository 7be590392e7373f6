// The standard pipelines.
#include "pipeline/pipeline.h"

namespace theriac {

std::vector<std::string_view> default_passes(unsigned level) {
  if (level == 0) return {"always-inline"};
  return {"lower-expect", "sroa",        "simplify",    "simplifycfg",    "inline",
          "sroa",         "simplify",    "simplifycfg", "inline",         "sroa",
          "simplify",     "simplifycfg", "dce",         "function-attrs", "globaldce"};
}

}  // namespace theriac
