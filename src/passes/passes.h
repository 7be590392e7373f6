// The entry point of every pass. Each is described at the top of its own file.
#pragma once

namespace theriac {

class PassContext;
struct ModuleContext;

// scalar/
void remove_dead_code(PassContext& context);
void remove_dead_code_aggressively(PassContext& context);
void reassociate(PassContext& context);
void lower_expectations(PassContext& context);
void lower_constant_intrinsics(PassContext& context);
void drop_assumptions(PassContext& context);
void inline_squares(PassContext& context);
void thread_jumps(PassContext& context);
void propagate_constants(PassContext& context);
void eliminate_tail_calls(PassContext& context);
void turn_switches_into_tables(PassContext& context);
void kill_undef(PassContext& context);

// loop/
void simplify_loops(PassContext& context);
void close_loops(PassContext& context);
void rotate_loops(PassContext& context);
void move_invariant_code(PassContext& context);
void simplify_inductions(PassContext& context);
void unswitch_loops(PassContext& context);
void recognize_loop_idioms(PassContext& context);
void delete_dead_loops(PassContext& context);
void unroll_loops_fully(PassContext& context);
void unroll_loops_partly(PassContext& context);
void turn_checksums_into_tables(PassContext& context);
void mark_search_selects(PassContext& context);
void remove_carried_loads(PassContext& context);

// memory/
void eliminate_loads(PassContext& context);
void remove_dead_stores(PassContext& context);
void optimize_copies(PassContext& context);

// vectorize/
void vectorize_loops(PassContext& context);
void vectorize_straight_code(PassContext& context);

// sroa/
void promote_allocas(PassContext& context);
void replace_aggregates(PassContext& context);

// simplify/
void fold_instructions(PassContext& context);
void combine_instructions(PassContext& context);
void reuse_common_values(PassContext& context);
void propagate_branch_facts(PassContext& context);
void simplify_all(PassContext& context);

// simplify_cfg/
void simplify_control_flow(PassContext& context);

// inline/
void inline_calls(PassContext& context);
void inline_forced_calls(PassContext& context);

// ipo/
void infer_function_attributes(PassContext& context);
void remove_dead_globals(ModuleContext& context);
void optimize_variables(ModuleContext& context);
void merge_constants(ModuleContext& context);
void remove_dead_arguments(ModuleContext& context);
void propagate_constants_across_calls(ModuleContext& context);

}  // namespace theriac
