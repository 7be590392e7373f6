// The standard pipelines.
//
// Most functions are inlined and then deleted, so the bottom-up round does only what makes a function a
// better callee, and spends little on those that are too large to be one. The rest of the work waits for
// the functions that survive.
#include <initializer_list>

#include "analysis/references.h"
#include "cfg/loops.h"
#include "passes/inline/preparation.h"
#include "pipeline/pipeline.h"

namespace theriac {
namespace {

constexpr Condition kAlways = nullptr;
constexpr Condition kIfLoops = [](PassContext& context, LastStep) {
  return !context.analyses.loops().empty();
};
// An iterator's branches have often just become selects, which the loop's test decides. Rotation would copy
// them, and hide the induction variable behind phis.
constexpr Condition kIfHeaderSelects = [](PassContext& context, LastStep) {
  const LoopInfo& loops = context.analyses.loops();
  return std::ranges::any_of(loops.outermost_first(), [&](LoopId loop) {
    for (const InstId id : context.fn.insts(loops.header(loop))) {
      if (context.fn[id].op == Opcode::kSelect) return true;
    }
    return false;
  });
};
constexpr Condition kIfLastChanged = [](PassContext&, LastStep last) { return last >= LastStep::kChanged; };
// A few new instructions are worth another sweep only if that is a short one.
constexpr Condition kIfSmallAndExtended = [](PassContext& context, LastStep last) {
  constexpr uint32_t kMaxSize = 200;
  return last == LastStep::kMadeInstructions && context.fn.inst_count() <= kMaxSize;
};
// Searching every function would add a tenth to the time, which only -O3 is willing to spend. The search
// gains most in a short function, of which one instruction is a large part.
constexpr uint32_t kMaxShortSize = 24;
constexpr Condition kIfShort = [](PassContext& context, LastStep) {
  return context.fn.inst_count() <= kMaxShortSize;
};
constexpr Condition kIfLastSkipped = [](PassContext&, LastStep last) { return last == LastStep::kSkipped; };
constexpr Condition kIfLastRan = [](PassContext&, LastStep last) { return last != LastStep::kSkipped; };
// The bottom-up round skips the cleanup of a local function that it expects to be inlined into its only
// caller. If that did not happen, the cleanup is made up for.
constexpr Condition kIfLocal = [](PassContext& context, LastStep) {
  return context.fn.global().has_local_linkage();
};
// The next two conditions ask the call graph, so they work only in a bottom-up round.
constexpr Condition kIfSmallCallee = [](PassContext& context, LastStep) {
  return inlining::is_worth_shrinking(context);
};
constexpr Condition kIfSharedAndChanged = [](PassContext& context, LastStep) {
  return inlining::is_worth_cleaning_up(context);
};

bool has_forced_call(const Module& module, BodyReferences& bodies) {
  const auto is_forced = [&](Reference reference) {
    const Global& target = module[reference.target];
    return reference.call && target.body &&
           module.attributes.function(target.attributes).has(Attribute::kAlwaysInline);
  };
  return std::ranges::any_of(module.globals(), [&](GlobalId id) {
    return module[id].body && std::ranges::any_of(bodies[id].references, is_forced);
  });
}

}  // namespace

std::vector<Step> default_steps(const PassRegistry& registry, unsigned level) {
  std::vector<Step> steps;
  const auto add = [&](Condition condition, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      steps.push_back(
          {.pass = parse_step(registry, name).pass, .condition = condition, .skips_repeat = true});
  };
  const auto add_unless_tidy = [&](Condition condition, std::initializer_list<std::string_view> names) {
    add(condition, names);
    for (Step& step : std::span(steps).last(names.size())) step.skips_tidy = true;
  };
  const auto clean_up = [&](Condition condition) {
    add(condition, {"sroa", "simplify", "simplifycfg"});
    steps.back().tidies = true;
  };
  if (level == 0) {
    add(kAlways, {"always-inline"});
    return steps;
  }

  // As each body is read.
  add(kAlways, {"lower-expect"});
  clean_up(kAlways);
  add(kAlways, {"inferattrs", "globalopt", "ipsccp"});

  // Callees first. Simplifying may reveal the target of an indirect call.
  add(kAlways, {"inline"});
  // `alwaysinline` holds in a function that is not optimized too.
  add(kIfLastSkipped, {"always-inline"});
  clean_up(kIfSharedAndChanged);
  add(kIfSharedAndChanged, {"inline"});
  add(kIfSmallCallee, {"jump-threading", "memcpyopt"});
  clean_up(kIfSmallCallee);
  add(kAlways, {"function-attrs"});
  add(kAlways, {"globaldce", "globalopt", "deadargelim"});

  // The functions that have survived inlining.
  add(kAlways, {"partially-inline-libcalls"});
  add(kIfLocal, {"sroa"});
  add_unless_tidy(kIfLocal, {"simplify", "simplifycfg"});
  add(kAlways, {"jump-threading", "memcpyopt", "tailcallelim", "bit-idioms"});
  add(kIfHeaderSelects, {"simplify"});
  add(kIfLoops, {"reassociate", "loop-rotate", "licm", "crc-to-lookup", "loop-unroll-full"});
  add(kIfLastChanged, {"simplify"});
  add(kAlways, {"sroa", "load-pre"});
  add_unless_tidy(kAlways, {"simplify"});
  // All that can reveal a constant or an object has run by now.
  add(kAlways, {"lower-constant-intrinsics"});
  add(kIfLastChanged, {"simplify"});
  add(kAlways, {"simplifycfg", "jump-threading", "dse"});
  if (level > 1) add(level > 2 ? kAlways : kIfShort, {"superoptimize"});
  add(kIfLoops, {"loop-rotate", "licm", "simple-loop-unswitch", "indvars", "loop-idiom", "loop-deletion"});
  add(kIfLoops, {"loop-unroll-full"});
  // The copies of an inner loop may access fixed addresses, which the outer loop can keep in registers.
  add(kIfLastChanged, {"simplify"});
  add(kIfLastRan, {"licm", "dse"});
  add(kIfLoops, {"loop-vectorize"});
  if (level == 1) steps.back().options.set("only-requested", "1");
  add(kIfLoops, {"loop-load-elim", "loop-unroll"});
  add(kAlways, {"drop-unnecessary-assumes", "switch-to-lookup", "simplify"});
  add(kIfLoops, {"licm"});
  add(kAlways, {"dce", "merge-blocks", "sink-common", "simplifycfg"});
  add(kIfSmallAndExtended, {"simplify"});
  add(kIfLastChanged, {"simplifycfg"});
  if (level > 1) add(kAlways, {"slp-vectorizer", "mark-unpredictable"});
  add(kAlways, {"constmerge"});

  // Unrolling or a load's removal may have revealed a call of an `alwaysinline` function, which may have no
  // other definition.
  add(kAlways, {"always-inline"});
  steps.back().is_needed = has_forced_call;
  add(kAlways, {"globaldce"});
  return steps;
}

}  // namespace theriac
