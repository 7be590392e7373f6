// The entry point of every pass. The pass `loop-rotate` is `run_loop_rotate`, and is described at the top of
// loop_rotate.cpp. Passes that share their code are in the file of the most general one.
#pragma once

namespace theriac {

class PassContext;
struct ModuleContext;

// scalar/
void run_dce(PassContext& context);
void run_adce(PassContext& context);
void run_reassociate(PassContext& context);
void run_bit_idioms(PassContext& context);
void run_superoptimize(PassContext& context);
void run_lower_expect(PassContext& context);
void run_lower_constant_intrinsics(PassContext& context);
void run_drop_unnecessary_assumes(PassContext& context);
void run_partially_inline_libcalls(PassContext& context);
void run_jump_threading(PassContext& context);
void run_sink_common(PassContext& context);
void run_sccp(PassContext& context);
void run_tailcallelim(PassContext& context);
void run_switch_to_lookup(PassContext& context);
void run_kill_undef(PassContext& context);

// loop/
void run_loop_simplify(PassContext& context);
void run_lcssa(PassContext& context);
void run_loop_rotate(PassContext& context);
void run_licm(PassContext& context);
void run_indvars(PassContext& context);
void run_simple_loop_unswitch(PassContext& context);
void run_loop_idiom(PassContext& context);
void run_loop_deletion(PassContext& context);
void run_loop_unroll_full(PassContext& context);
void run_loop_unroll(PassContext& context);
void run_crc_to_lookup(PassContext& context);
void run_mark_unpredictable(PassContext& context);
void run_loop_load_elim(PassContext& context);

// memory/
void run_gvn(PassContext& context);
void run_load_pre(PassContext& context);
void run_dse(PassContext& context);
void run_memcpyopt(PassContext& context);

// vectorize/
void run_loop_vectorize(PassContext& context);
void run_slp_vectorizer(PassContext& context);

// sroa/
void run_mem2reg(PassContext& context);
void run_sroa(PassContext& context);

// simplify/
void run_instsimplify(PassContext& context);
void run_instcombine(PassContext& context);
void run_early_cse(PassContext& context);
void run_correlated_propagation(PassContext& context);
void run_simplify(PassContext& context);

// simplifycfg/
void run_simplifycfg(PassContext& context);

// inline/
void run_inline(PassContext& context);
void run_always_inline(PassContext& context);

// ipo/
void run_function_attrs(PassContext& context);
void run_inferattrs(ModuleContext& context);
void run_globaldce(ModuleContext& context);
void run_globalopt(ModuleContext& context);
void run_constmerge(ModuleContext& context);
void run_deadargelim(ModuleContext& context);
void run_ipsccp(ModuleContext& context);

}  // namespace theriac
