// The standard pipelines.
#include "pipeline/pipeline.h"

namespace theriac {

std::vector<std::string_view> default_passes(unsigned level) {
  if (level == 0) return {"always-inline"};
  return {"lower-expect",
          "sroa",
          "simplify",
          "simplifycfg",
          "globalopt",
          "ipsccp",
          "inline",
          "sroa",
          "simplify",
          "simplifycfg",
          "inline",
          "jump-threading",
          "sroa",
          "simplify",
          "simplifycfg",
          "dce",
          "function-attrs",
          "globaldce",
          "globalopt",
          "deadargelim",
          "lower-constant-intrinsics",
          "tailcallelim",
          "drop-unnecessary-assumes",
          "switch-to-lookup",
          "simplify",
          "simplifycfg",
          "globaldce",
          "constmerge"};
}

}  // namespace theriac
