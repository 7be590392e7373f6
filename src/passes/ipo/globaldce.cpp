// Erases the globals that the linker may discard and nothing needs, by marking from the others.
#include "analysis/live_globals.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {

void run_globaldce(ModuleContext& context) {
  Module& module = context.module;
  LiveGlobals live(module);
  for (std::vector<GlobalId> wave = live.take_functions(); !wave.empty(); wave = live.take_functions()) {
    for (const GlobalId id : wave) live.mark(context.bodies[id].references);
  }
  for (const GlobalId id : module.globals()) {
    if (live.is_live(id)) continue;
    context.edit.erase(id);
    context.report.count({"globaldce", "globals erased"});
  }
}

}  // namespace theriac
