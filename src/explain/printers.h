// The `print<...>` passes, in the formats of LLVM's `opt`, and `dot-cfg`.
#pragma once

#include "explain/explaining_passes.h"

namespace theriac {

class PassContext;
struct ModuleContext;

void print_loops(PassContext& context);
void print_cycles(PassContext& context);
void print_dominators(PassContext& context);
void print_post_dominators(PassContext& context);
void print_dominance_frontiers(PassContext& context);
void print_control_dependence(PassContext& context);
void print_memory_ssa(PassContext& context);
void print_clobbers(PassContext& context);
void print_scalar_evolution(ModuleContext& context);
void print_dependences(ModuleContext& context);

// Writes `.NAME.dot` for each function.
void write_cfg_graphs(ModuleContext& context, const FileWriter& write);

}  // namespace theriac
