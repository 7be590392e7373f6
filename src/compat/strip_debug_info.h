#pragma once

#include "ir/function.h"

namespace theriac {

// Takes debug information out of everything but the bodies. What still refers to it gets an empty tuple.
void erase_debug_nodes(Module& module);
// Takes the locations and records out of a body, and the function's own `!dbg`.
void erase_debug_info(Function& fn);

}  // namespace theriac
