// The standard pipelines.
//
// Most functions are inlined and then deleted, so the bottom-up round does only what makes a function a
// better callee, and spends little on those that are too large to be one. The rest of the work waits for
// the functions that survive.
#include <initializer_list>

#include "pipeline/pipeline.h"

namespace theriac {

std::vector<Step> default_steps(unsigned level) {
  std::vector<Step> steps;
  const auto add = [&](When when, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) steps.push_back({&pass_named(name), when});
  };
  using enum When;
  if (level == 0) {
    add(kAlways, {"always-inline"});
    return steps;
  }

  // As each body is read.
  add(kAlways, {"lower-expect", "sroa", "simplify", "simplifycfg"});
  add(kAlways, {"inferattrs", "globalopt", "ipsccp"});

  // Callees first. Simplifying may reveal the target of an indirect call.
  add(kAlways, {"inline"});
  add(kIfSharedAndChanged, {"sroa", "simplify", "simplifycfg", "inline"});
  add(kIfSmallCallee, {"jump-threading", "memcpyopt", "sroa", "simplify", "simplifycfg"});
  add(kAlways, {"function-attrs"});
  add(kAlways, {"globaldce", "globalopt", "deadargelim"});

  // The survivors.
  add(kAlways, {"lower-constant-intrinsics", "partially-inline-libcalls"});
  add(kIfLocal, {"sroa", "simplify", "simplifycfg"});
  add(kAlways, {"jump-threading", "memcpyopt", "tailcallelim"});
  add(kIfLoops, {"reassociate", "loop-rotate", "licm", "crc-to-lookup", "loop-unroll-full"});
  add(kIfLastChanged, {"simplify"});
  add(kAlways, {"sroa", "load-pre", "simplify", "simplifycfg", "jump-threading", "dse"});
  add(kIfLoops, {"loop-rotate", "licm", "simple-loop-unswitch", "indvars", "loop-idiom", "loop-deletion"});
  add(kIfLoops, {"loop-unroll-full"});
  add(kIfLastChanged, {"simplify"});
  if (level > 1) add(kIfLoops, {"loop-vectorize"});
  add(kIfLoops, {"loop-load-elim"});
  if (level > 1) add(kIfLoops, {"loop-unroll"});
  add(kAlways, {"drop-unnecessary-assumes", "switch-to-lookup", "simplify"});
  add(kIfLoops, {"licm"});
  add(kAlways, {"dce", "simplifycfg"});
  if (level > 1) add(kAlways, {"mark-unpredictable", "slp-vectorizer"});
  add(kAlways, {"globaldce", "constmerge"});
  return steps;
}

}  // namespace theriac
