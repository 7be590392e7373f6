// The standard pipelines. A pass is skipped if the function has not changed since it last ran, so a
// repetition costs only where there is something to clean up.
#include <initializer_list>

#include "pipeline/pipeline.h"

namespace theriac {

std::vector<std::string_view> default_passes(unsigned level) {
  if (level == 0) return {"always-inline"};
  std::vector<std::string_view> passes;
  const auto add = [&](std::initializer_list<std::string_view> names) { passes.insert(passes.end(), names); };

  // As each body is read.
  add({"lower-expect", "sroa", "simplify", "simplifycfg"});
  add({"inferattrs", "globalopt", "ipsccp"});

  // Bottom-up: what makes a function smaller, and so a better callee.
  add({"inline", "sroa", "simplify", "simplifycfg"});
  add({"inline", "jump-threading", "memcpyopt", "sroa", "simplify", "simplifycfg"});
  add({"loop-rotate", "licm", "indvars", "loop-idiom", "loop-deletion", "loop-unroll-full", "sroa"});
  add({"load-pre", "simplify", "simplifycfg", "jump-threading", "dse", "dce", "function-attrs"});
  add({"globaldce", "globalopt", "deadargelim"});

  // On the functions that are left.
  add({"lower-constant-intrinsics", "tailcallelim", "reassociate", "simplify", "loop-rotate", "licm",
       "simple-loop-unswitch", "indvars", "loop-idiom", "loop-deletion"});
  if (level > 1) add({"loop-vectorize"});
  add({"drop-unnecessary-assumes", "simplifycfg", "switch-to-lookup", "simplify", "dce", "simplifycfg"});
  add({"globaldce", "constmerge"});
  return passes;
}

}  // namespace theriac
