#pragma once

#include "analysis/call_graph.h"
#include "base/task_pool.h"

namespace theriac {

// Calls `task` for each defined function, with the result of doing so one by one in the graph's
// bottom-up order. Meanwhile the module has a CalleeView.
void run_bottom_up(Module& module, const CallGraph& graph, TaskPool& pool,
                   FunctionRef<void(GlobalId id, unsigned worker)> task);

}  // namespace theriac
