// The entry point of every pass. Each is described at the top of its own file.
#pragma once

namespace theriac {

class PassContext;
struct ModuleContext;

// scalar/
void remove_dead_code(PassContext& context);
void lower_expectations(PassContext& context);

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

}  // namespace theriac
