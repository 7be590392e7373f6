#pragma once

namespace theriac {

struct ModuleContext;

// Makes the program count each loop's entries, header runs and body runs, and print them to standard error
// when it exits. With `ModuleContext::loop_hook`, each body calls `void hook(int number, const char* loop)`
// instead.
void count_loops(ModuleContext& context);

}  // namespace theriac
