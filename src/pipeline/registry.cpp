#include "pipeline/registry.h"

#include <algorithm>
#include <array>

#include "analysis/library.h"
#include "explain/count_loops.h"
#include "explain/printers.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

void verify(PassContext& context) { verify_function(context.fn, Scrutiny::kInternals); }

void number_values(PassContext& context) {
  reuse_common_values(context);
  eliminate_loads(context);
  reuse_common_values(context);
}

void infer_attributes(ModuleContext& context) { infer_library_attributes(context.module); }

constexpr Pass printer(std::string_view name, void (*print)(PassContext&)) {
  return {.name = name, .on_function = print, .is_required = true};
}

constexpr std::array kPasses = {
    Pass{.name = "verify", .on_function = verify, .is_required = true},
    printer("print<loops>", print_loops),
    printer("print<cycles>", print_cycles),
    printer("print<domtree>", print_dominators),
    printer("print<postdomtree>", print_post_dominators),
    printer("print<domfrontier>", print_dominance_frontiers),
    printer("print<control-deps>", print_control_dependence),
    printer("print<memoryssa>", print_memory_ssa),
    printer("print<memoryssa-walker>", print_clobbers),
    Pass{.name = "dot-cfg", .on_module = write_cfg_graphs, .is_required = true},
    Pass{.name = "count-loops", .on_module = count_loops, .is_required = true},

    Pass{"mem2reg", promote_allocas},
    Pass{"sroa", replace_aggregates},
    Pass{"instsimplify", fold_instructions},
    Pass{"instcombine", combine_instructions},
    Pass{"early-cse", reuse_common_values},
    Pass{"correlated-propagation", propagate_branch_facts},
    Pass{"simplify", simplify_all},
    Pass{"simplifycfg", simplify_control_flow},
    Pass{"dce", remove_dead_code},
    Pass{"lower-expect", lower_expectations},
    Pass{"lower-constant-intrinsics", lower_constant_intrinsics},
    Pass{"drop-unnecessary-assumes", drop_assumptions},
    Pass{"partially-inline-libcalls", inline_squares},
    Pass{"jump-threading", thread_jumps},
    Pass{"sccp", propagate_constants},
    Pass{"tailcallelim", eliminate_tail_calls},
    Pass{"switch-to-lookup", turn_switches_into_tables},
    Pass{"adce", remove_dead_code_aggressively},
    Pass{"reassociate", reassociate},
    Pass{.name = "kill-undef", .on_function = kill_undef, .is_required = true},

    Pass{"gvn", number_values},
    Pass{"load-pre", eliminate_loads},
    Pass{"dse", remove_dead_stores},
    Pass{"memcpyopt", optimize_copies},

    Pass{"loop-simplify", simplify_loops},
    Pass{"lcssa", close_loops},
    Pass{"loop-rotate", rotate_loops},
    Pass{"licm", move_invariant_code},
    Pass{"indvars", simplify_inductions},
    Pass{"simple-loop-unswitch", unswitch_loops},
    Pass{"loop-idiom", recognize_loop_idioms},
    Pass{"loop-deletion", delete_dead_loops},
    Pass{"loop-unroll-full", unroll_loops_fully},
    Pass{"loop-unroll", unroll_loops_partly},
    Pass{"mark-unpredictable", mark_search_selects},
    Pass{"crc-to-lookup", turn_checksums_into_tables},
    Pass{"loop-vectorize", vectorize_loops},
    Pass{"slp-vectorizer", vectorize_straight_code},
    Pass{"loop-load-elim", remove_carried_loads},

    Pass{.name = "inline", .on_function = inline_calls, .is_bottom_up = true},
    Pass{.name = "always-inline",
         .on_function = inline_forced_calls,
         .is_bottom_up = true,
         .is_required = true},
    Pass{.name = "function-attrs", .on_function = infer_function_attributes, .is_bottom_up = true},
    Pass{.name = "globaldce", .on_module = remove_dead_globals},
    Pass{.name = "inferattrs", .on_module = infer_attributes},
    Pass{.name = "globalopt", .on_module = optimize_variables},
    Pass{.name = "constmerge", .on_module = merge_constants},
    Pass{.name = "deadargelim", .on_module = remove_dead_arguments},
    Pass{.name = "ipsccp", .on_module = propagate_constants_across_calls},
};

}  // namespace

std::span<const Pass> all_passes() { return kPasses; }

const Pass* find_pass(std::string_view name) {
  const auto* const found = std::ranges::find(kPasses, name, &Pass::name);
  return found == kPasses.end() ? nullptr : found;
}

}  // namespace theriac
