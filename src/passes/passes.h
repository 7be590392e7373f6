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

// ipo/
void remove_dead_globals(ModuleContext& context);

}  // namespace theriac
