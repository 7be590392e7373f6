#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/scalar/merge_blocks.h"
#include "pipeline/registry.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

void verify(PassContext& context) { verify_function(context.fn, VerifyLevel::kInternals); }

Pass idempotent(Pass pass) {
  pass.is_idempotent = true;
  return pass;
}

std::vector<Pass> list_passes() {
  return {
      Pass{.name = "verify", .on_function = verify, .is_required = true},

      Pass{"mem2reg", run_mem2reg},
      Pass{"sroa", run_sroa},
      Pass{"instsimplify", run_instsimplify},
      Pass{"instcombine", run_instcombine},
      Pass{"early-cse", run_early_cse},
      Pass{"correlated-propagation", run_correlated_propagation},
      Pass{"simplify", run_simplify},
      Pass{"simplifycfg", run_simplifycfg},
      idempotent({"dce", run_dce}),
      idempotent({"lower-expect", run_lower_expect}),
      Pass{"lower-constant-intrinsics", run_lower_constant_intrinsics},
      idempotent({"drop-unnecessary-assumes", run_drop_unnecessary_assumes}),
      Pass{"partially-inline-libcalls", run_partially_inline_libcalls},
      Pass{"jump-threading", run_jump_threading},
      Pass{"merge-blocks", run_merge_blocks},
      Pass{"sink-common", run_sink_common},
      Pass{"sccp", run_sccp},
      Pass{"tailcallelim", run_tailcallelim},
      Pass{"switch-to-lookup", run_switch_to_lookup},
      idempotent({"adce", run_adce}),
      Pass{"reassociate", run_reassociate},
      Pass{"bit-idioms", run_bit_idioms},
      Pass{"superoptimize", run_superoptimize},
      Pass{.name = "kill-undef", .on_function = run_kill_undef, .is_required = true},

      Pass{"gvn", run_gvn},
      Pass{"load-pre", run_load_pre},
      Pass{"dse", run_dse},
      Pass{"memcpyopt", run_memcpyopt},

      Pass{"loop-simplify", run_loop_simplify},
      idempotent({"lcssa", run_lcssa}),
      Pass{"loop-rotate", run_loop_rotate},
      Pass{"licm", run_licm},
      Pass{"indvars", run_indvars},
      Pass{"simple-loop-unswitch", run_simple_loop_unswitch},
      Pass{"loop-idiom", run_loop_idiom},
      Pass{"loop-deletion", run_loop_deletion},
      Pass{"loop-unroll-full", run_loop_unroll_full},
      Pass{"loop-unroll", run_loop_unroll},
      Pass{"mark-unpredictable", run_mark_unpredictable},
      Pass{"crc-to-lookup", run_crc_to_lookup},
      Pass{.name = "loop-vectorize", .on_function = run_loop_vectorize, .options = {"only-requested"}},
      Pass{"slp-vectorizer", run_slp_vectorizer},
      Pass{"loop-load-elim", run_loop_load_elim},

      Pass{.name = "inline", .on_function = run_inline, .is_bottom_up = true},
      Pass{.name = "always-inline",
           .on_function = run_always_inline,
           .is_bottom_up = true,
           .is_required = true},
      Pass{.name = "function-attrs", .on_function = run_function_attrs, .is_bottom_up = true},
      Pass{.name = "globaldce", .on_module = run_globaldce},
      Pass{.name = "inferattrs", .on_module = run_inferattrs},
      Pass{.name = "globalopt", .on_module = run_globalopt},
      Pass{.name = "constmerge", .on_module = run_constmerge},
      Pass{.name = "deadargelim", .on_module = run_deadargelim},
      Pass{.name = "ipsccp", .on_module = run_ipsccp},
  };
}

}  // namespace

PassRegistry standard_passes() {
  PassRegistry registry;
  for (Pass& pass : list_passes()) registry.add(std::move(pass));
  return registry;
}

}  // namespace theriac
