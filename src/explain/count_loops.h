#pragma once

namespace theriac {

struct ModuleContext;

// Makes the program count each loop's entries, header runs and body runs, and print them to standard error
// when it exits. With the option `hook=NAME`, each body calls `void NAME(int number, const char* loop)`
// instead.
void count_loops(ModuleContext& context);

}  // namespace theriac
