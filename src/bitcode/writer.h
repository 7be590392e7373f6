// Writes a module as LLVM bitcode.
#pragma once

#include <string_view>

#include "base/function_ref.h"
#include "base/task_pool.h"
#include "compat/version.h"
#include "ir/module.h"

namespace theriac::bitcode {

// The module must have its bodies, and be downgraded to the version. It gains the declarations and constants
// that bitcode needs and text does not. The bytes are the same for any number of threads. Throws InputError,
// before the sink is called, for what text passes on unread and bitcode has no code for.
void write_module(Module& module, TaskPool& pool, FunctionRef<void(std::string_view)> sink,
                  LlvmVersion version);

}  // namespace theriac::bitcode
