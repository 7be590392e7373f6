#include "explain/explaining_passes.h"

#include "explain/count_loops.h"
#include "explain/printers.h"
#include "passes/pass.h"

namespace theriac {

void add_explaining_passes(PassRegistry& registry, FileWriter write) {
  const auto add_printer = [&](const char* name, void (*print)(PassContext&)) {
    registry.add({.name = name, .on_function = print, .is_required = true});
  };
  add_printer("print<loops>", print_loops);
  add_printer("print<cycles>", print_cycles);
  add_printer("print<domtree>", print_dominators);
  add_printer("print<postdomtree>", print_post_dominators);
  add_printer("print<domfrontier>", print_dominance_frontiers);
  add_printer("print<control-deps>", print_control_dependence);
  add_printer("print<memoryssa>", print_memory_ssa);
  add_printer("print<memoryssa-walker>", print_clobbers);
  registry.add({.name = "print<scalar-evolution>", .on_module = print_scalar_evolution, .is_required = true});
  for (const char* name : {"print<da>", "print<access-info>"})
    registry.add({.name = name, .on_module = print_dependences, .is_required = true});
  registry.add(
      {.name = "dot-cfg",
       .on_module = [write = std::move(write)](ModuleContext& context) { write_cfg_graphs(context, write); },
       .is_required = true});
  registry.add({.name = "count-loops", .on_module = count_loops, .is_required = true, .options = {"hook"}});
}

}  // namespace theriac
